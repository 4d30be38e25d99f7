import ast
import re
from pkgutil import resolve_name

import numpy as np
import pytest

from lesson_core import plane_regions
from lesson_core.figures.workshop import current_run, exported, workshop_figure
from lesson_core.figures.workshop.export import exported_for_pytorch
from lesson_core.figures.workshop.network_map import dead_neurons
from lesson_core.figures.workshop.readouts import confusion, weight_tables

OWN = "taille;masse;espèce\n" + "".join(f"{150 + i};0,{i % 7};{'ab'[i > 14]}\n" for i in range(30))


def run_of(**state):
    setup = workshop_figure.read(state)
    del setup["epoch"]
    return current_run(**setup), setup


def exported_names(epoch, setup):
    exec(exported(epoch=epoch, **setup), names := {})
    return names


def exported_network(epoch, setup):
    return exported_names(epoch, setup)["network"]


@pytest.mark.parametrize("data", ["xor", "circle", "clusters"])
def test_the_defaults_solve_it_in_forty_epochs(data):
    assert run_of(data=data)[0].score(40, "test").right >= 0.97


def test_without_activation_xor_stays_unsolved():
    assert run_of(activation="none", layer2="8", layer3="8")[0].score(20, "train").right < 0.75


@pytest.mark.parametrize("state", [{}, {"activation": "tanh"}, {"data": "own", "points": OWN}])
def test_the_export_is_the_network_that_was_scored(state):
    run, setup = run_of(**state)
    network = exported_network(5, setup)
    assert network == run.network(5)
    errors = [network([x, y])[0] - label for x, y, label in run.data.train]
    assert sum(e * e / 2 for e in errors) / len(errors) == pytest.approx(run.score(5, "train").loss)


def test_bad_points_give_a_message_under_empty_plots():
    view = workshop_figure(data="own", points="1;2;a\n3;x;b")
    assert (view.halted, len(view.plots)) == (True, 3)
    assert view.summary == "Ligne 2 : « x » n’est pas un nombre."


@pytest.mark.parametrize("state", [{"noise": "0.5"}, {"data": "own", "points": OWN}])
def test_each_score_is_measured_on_its_own_points(state):
    run, setup = run_of(**state, activation="sigmoid", layer1="3", layer2="0")
    network, view = exported_network(2, setup), workshop_figure(epoch=2, **setup)
    for part, samples in (("train", run.data.train), ("test", run.data.test)):
        answers = [(network([x, y])[0], label) for x, y, label in samples]
        loss = sum((answer - label) ** 2 / 2 for answer, label in answers) / len(answers)
        right = sum(answer * label > 0 for answer, label in answers) / len(answers)
        assert run.score(2, part) == pytest.approx((loss, right))
        (readout,) = [found for found in view.parts if getattr(found, "name", "") == part]
        assert float(readout.value.replace(",", ".")) == pytest.approx(loss, abs=5.1e-4)
        assert int(re.search("[0-9]+", readout.remark)[0]) == pytest.approx(100 * right, abs=0.51)


@pytest.mark.parametrize("state", [{"data": "circle"}, {"data": "own", "points": OWN}])
def test_the_training_sees_no_test_point(state):
    run, _ = run_of(**state)
    assert not set(run.data.train) & set(run.data.test)
    # The output bias's derivative is the mean error on the examples that the descent was given.
    network = run.network(0)
    squares = [(network([x, y])[0] - label) ** 2 / 2 for x, y, label in run.data.train]
    assert run.score(0, "train").loss == pytest.approx(sum(squares) / len(squares))
    errors = [network([x, y])[0] - label for x, y, label in run.data.train]
    assert run.training.gradient(0)[-1] == pytest.approx(sum(errors) / len(errors))


SPOTS = np.random.default_rng(3).uniform(-1.99, 1.99, (300, 2))


def coats(markup, tone):
    """For each path of that colour, which of the SPOTS it covers, by SVG's non-zero rule."""
    for data in re.findall(f'class="area {tone}"[^>]* d="(.*?)"', markup):
        winding = np.zeros(len(SPOTS))
        for polygon in re.findall("M([^z]+)z", data):
            corners = np.array([vertex.split() for vertex in polygon.split("L")], dtype=float) * [
                1,
                -1,
            ] / 140 + [-2, 2]
            angles = np.angle((corners @ [1, 1j])[:, None] - SPOTS @ [1, 1j])
            winding += ((np.roll(angles, -1, axis=0) - angles + np.pi) % (2 * np.pi) - np.pi).sum(axis=0)
        yield np.abs(winding) > 1


@pytest.mark.parametrize(
    "state",
    [
        {},
        {"layer3": "8", "data": "spiral"},
        {"activation": "tanh"},
        {"x2": "0"},
        {"square1": "1", "layer1": "0", "layer2": "0", "data": "circle"},
    ],
)
def test_the_shading_has_the_sign_of_the_output(state):
    _, setup = run_of(**state)
    names, plane = exported_names(9, setup), workshop_figure(epoch=9, **setup).plots[0].content()
    outputs = np.array([names["network"](names["features"](*spot))[0] for spot in SPOTS.tolist()])
    for tone, sign, level in (("blue", 1, 0), ("orange", -1, 0), ("blue", 1, 0.6)):
        clear = np.abs(sign * outputs - level) > 0.03
        assert (list(coats(plane, tone))[level > 0] == (sign * outputs > level))[clear].all()


@pytest.mark.parametrize(
    ("state", "epoch"),
    [({"data": "five"}, 0), ({"data": "five"}, 9), ({"data": "three", "activation": "none"}, 3)],
)
def test_each_class_is_coloured_exactly_where_its_score_is_highest(state, epoch):
    run, setup = run_of(**state)
    scores = np.array([run.network(epoch)(spot) for spot in SPOTS.tolist()])
    plane, clear = (
        workshop_figure(epoch=epoch, **setup).plots[0].content(),
        np.diff(np.sort(scores))[:, -1] > 0.005,
    )
    for rank, tone in enumerate(["blue", "orange", "green", "purple", "ink"][: scores.shape[1]]):
        assert (next(coats(plane, tone)) == (scores.argmax(axis=1) == rank))[clear].all()


def test_a_neuron_that_is_pointed_at_is_shaded_exactly_where_it_is_on():
    for unit in range(4):
        run, setup = run_of(pointed=f"2.{unit}")
        z = np.array([run.network(9).forward(spot)[1].z[unit] for spot in SPOTS.tolist()])
        on = next(coats(workshop_figure(epoch=9, **setup).plots[0].content(), "blue"))
        assert (on == (z > 0))[np.abs(z) > 0.005].all()
        is_dead = not any(run.network(9).forward([x, y])[1].h[unit] for x, y, _ in run.data.train)
        assert is_dead == ((2, unit) in dead_neurons(run, 9))


@pytest.mark.parametrize("state", [{"seed": "2"}, {"layer3": "8", "layer4": "5"}, {"start": "zero"}])
def test_the_regions_are_those_of_the_careful_code(state):
    run, setup = run_of(**state)
    assert (
        f"compte {len(plane_regions(run.network(3), (-2, 2), (-2, 2)))}\u00a0"
        in workshop_figure(epoch=3, **setup).summary
    )


def test_the_export_names_classes_and_features_and_predicts_in_her_units():
    points = 'âge;poids;"x\'"""\n' + "".join(
        f"{20 + i};{50 + 7 * i % 31};{['Bas', 'Moyen', 'Haut'][i // 10]}\n" for i in range(30)
    )
    run, setup = run_of(data="own", points=points, sine2="1", square1="1", rate="0.1")
    names = exported_names(60, setup)
    assert (names["COLUMNS"], names["CLASSES"], len(names["FEATURES"])) == (
        ["âge", "poids"],
        ["Bas", "Moyen", "Haut"],
        4,
    )
    pairs = [(names["CLASSES"][label], names["predict"](x, y)) for x, y, label in run.data.train]
    assert sum(a == b for a, b in pairs) / len(pairs) == run.score(60, "train").right > 0.8
    rows = [
        [name, *(str(pairs.count((name, said))) for said in names["CLASSES"])] for name in names["CLASSES"]
    ]
    assert confusion(run, 60)[1].rows == rows


def test_a_value_is_predicted_in_her_units_and_small_weights_keep_their_digits():
    points = "".join(f"{100_000 + 25_000 * i};{i % 4};{3 + i / 2}\n" for i in range(21))
    run, setup = run_of(data="own", points=points, reading="guess", layer1="0", layer2="0")
    assert exported_names(200, setup)["predict"](300_000, 1) == pytest.approx(7, abs=1e-3)
    assert " ".join(weight_tables(run, 200)[0].rows[0][1].split()) == "4 × 10⁻⁶"  # (1/50 000) / 5


def test_the_pytorch_export_has_the_same_layers():
    run, setup = run_of(activation="tanh")
    source = exported_for_pytorch(epoch=2, **setup)
    assert re.findall(r"nn\.(\w+\(.*?\)),", source) == [
        "Linear(2, 8)",
        "Tanh()",
        "Linear(8, 4)",
        "Tanh()",
        "Linear(4, 1)",
    ]
    tensors = dict(re.findall(r'"(\d\.\w+)": torch.tensor\((.*), dtype', source))
    h = np.array([0.5, -1])
    for rank in (0, 2, 4):
        h = np.tanh(
            z := np.array(ast.literal_eval(tensors[f"{rank}.weight"])) @ h
            + ast.literal_eval(tensors[f"{rank}.bias"])
        )
    assert z == pytest.approx(run.network(2)([0.5, -1]))


def test_a_change_that_does_not_fit_the_network_is_refused():
    assert "ne convient pas" in workshop_figure(**workshop_figure.read({"changes": "3:w9.0.0:1;"})).summary


def test_points_that_differ_by_their_last_digits_are_drawn():
    close = "".join(f"999999999,{i:03};{i % 3};{'ab'[i > 4]}\n" for i in range(10))
    assert "région" in workshop_figure(data="own", points=close, epoch=1).summary


@pytest.mark.parametrize(
    "name", ["activations:exp_minus", "figures.own_points:read_points", "figures.workshop_run:Run"]
)
def test_names_that_lessons_may_import(name):
    assert callable(resolve_name(f"lesson_core.{name}"))
