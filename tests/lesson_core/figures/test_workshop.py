import pytest

from lesson_core.figures.workshop import current_run, exported, workshop_figure

OWN = "taille;masse;espèce\n" + "".join(f"{150 + i};0,{i % 7};{'ab'[i > 14]}\n" for i in range(30))


def run_of(**state):
    setup = workshop_figure.read(state)
    del setup["epoch"]
    return current_run(**setup), setup


@pytest.mark.parametrize("data", ["xor", "circle", "clusters"])
def test_the_defaults_solve_it_in_forty_epochs(data):
    assert run_of(data=data)[0].score(40, "test").right >= 0.97


def test_without_activation_xor_stays_unsolved():
    assert run_of(activation="none", layer2="8", layer3="8")[0].score(20, "train").right < 0.75


@pytest.mark.parametrize("state", [{}, {"activation": "tanh"}, {"data": "own", "points": OWN}])
def test_the_export_is_the_network_that_was_scored(state):
    run, setup = run_of(**state)
    names = {}
    exec(exported(epoch=5, **setup), names)
    assert names["network"] == run.network(5)
    errors = [names["network"]([x, y])[0] - label for x, y, label in run.data.train]
    assert sum(e * e / 2 for e in errors) / len(errors) == pytest.approx(run.score(5, "train").loss)


def test_bad_points_give_a_message_under_empty_plots():
    view = workshop_figure(data="own", points="1;2;a\n3;x;b")
    assert (view.halted, len(view.plots)) == (True, 2)
    assert view.summary == "Ligne 2 : « x » n’est pas un nombre."
