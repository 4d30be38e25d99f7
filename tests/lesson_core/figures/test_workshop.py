import re
from pkgutil import resolve_name

import pytest

from lesson_core.figures.workshop import current_run, exported, workshop_figure

OWN = "taille;masse;espèce\n" + "".join(f"{150 + i};0,{i % 7};{'ab'[i > 14]}\n" for i in range(30))


def run_of(**state):
    setup = workshop_figure.read(state)
    del setup["epoch"]
    return current_run(**setup), setup


def exported_network(epoch, setup):
    names = {}
    exec(exported(epoch=epoch, **setup), names)
    return names["network"]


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
    assert (view.halted, len(view.plots)) == (True, 2)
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
    # The descent's own loss is the mean over the examples that it was given.
    network = run.network(0)
    squares = [(network([x, y])[0] - label) ** 2 / 2 for x, y, label in run.data.train]
    assert run.training.loss(0) == pytest.approx(sum(squares) / len(squares))


@pytest.mark.parametrize("activation", ["relu", "sigmoid", "tanh"])
@pytest.mark.parametrize("state", [{"data": "clusters"}, {"data": "own", "points": OWN}])
def test_the_shading_has_the_sign_of_the_output(state, activation):
    run, setup = run_of(**state, activation=activation, layer1="3", layer2="0", rate="0.3")
    network, plane = exported_network(4, setup), workshop_figure(epoch=4, **setup).plots[0]
    (left, right), (bottom, top) = run.data.xs, run.data.ys
    for tone, label, sign in (("blue", "ŷ > 0", 1), ("orange", "ŷ < 0", -1)):
        assert f"area {tone}" in plane.legend[label]
        outputs = []
        for polygon in re.findall("M([^z]+)z", re.search(f'"area {tone}"[^>]+', plane.content())[0]):
            vertices = [[float(pixels) / 560 for pixels in vertex.split()] for vertex in polygon.split("L")]
            across, down = (sum(shares) / len(shares) for shares in zip(*vertices, strict=True))
            outputs += network([left + across * (right - left), top - down * (top - bottom)])
        assert min(sign * output for output in outputs) > -0.01
        assert max(sign * output for output in outputs) > 0.1


def test_points_that_differ_by_their_last_digits_are_drawn():
    close = "".join(f"999999999,{i:03};{i % 3};{'ab'[i > 4]}\n" for i in range(10))
    assert "région" in workshop_figure(data="own", points=close, epoch=1).summary


@pytest.mark.parametrize(
    "name", ["activations:exp_minus", "figures.own_points:read_points", "figures.workshop_run:Run"]
)
def test_names_that_lessons_may_import(name):
    assert callable(resolve_name(f"lesson_core.{name}"))
