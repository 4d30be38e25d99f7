"""Each experiment of the workshop's page shows what its answer says. The links are the page's own."""

import re
from urllib.parse import parse_qsl

import numpy as np

from harness.sites import ROOT
from lesson_core.figures.workshop import current_run, workshop_figure
from lesson_core.figures.workshop.network_map import dead_neurons

LINKS = dict(re.findall(r"\[([^]]+)\]\(#workshop\?(.*?)\)", (ROOT / "docs/atelier.md").read_text("utf-8")))


def run(words):
    setup = workshop_figure.read(dict(parse_qsl(LINKS[words])))
    del setup["epoch"]
    return current_run(**setup)


def right(words, epoch):
    return run(words).score(epoch, "test").right


def loss(words, epoch, part="train"):
    return run(words).score(epoch, part).loss


def test_without_activation():
    assert right("Trois couches", 40) < 0.75 < 0.98 < right("des deux amas", 20)


def test_three_neurons_ring_the_disc_from_a_good_start():
    assert max(right("Commencez avec deux", 300), right("avec une autre graine", 300)) < 0.9
    assert len(dead_neurons(run("avec une autre graine"), 300)) == 1
    assert right("Trois suffisent", 100) == 1
    assert LINKS["Commencez avec deux"].replace("layer1=2", "layer1=3") == LINKS["Trois suffisent"]


def test_good_inputs_need_no_hidden_layer():
    assert right("sans aucune couche cachée", 50) < 0.7
    assert right("avec les deux carrés", 20) == right("le produit résout XOR", 20) == 1


def test_adam_is_ten_times_lower():
    assert loss("La spirale", 300) > 10 * loss("Avec Adam", 300)


def test_overfitting_and_its_penalty():
    (early, late), penalised = (
        [
            [loss("Avec peu de points et beaucoup de bruit", e, part) for part in ("train", "test")]
            for e in (100, 500)
        ],
        [loss("Une pénalité L2", 500, part) for part in ("train", "test")],
    )
    assert late[0] < min(early[0], penalised[0])
    assert late[1] > 1.2 * max(early[1], penalised[1])


def test_from_zero_only_the_output_bias_moves():
    *others, bias = run("Mettez-les tous à zéro").training.parameters(5)
    assert (any(others), bias != 0) == (False, True)


def test_the_gradient_vanishes_through_sigmoids():
    deep = run("six couches de sigmoïdes")
    layers, gradient = np.array(deep.shape.places())[:, 0], np.array(deep.training.gradient(0))
    sizes = [np.linalg.norm(gradient[layers == layer]) for layer in range(1, 8)]
    assert min(sizes) == sizes[0] < sizes[-1] / 2000
    for epoch in range(301):  # Wherever the text lets her stop.
        assert np.linalg.norm(np.array(deep.training.gradient(epoch))[layers == 1]) < 0.001
        assert deep.score(epoch, "train").loss > 0.49
    assert right("Avec ReLU", 99) > 0.97


def test_a_plane_is_affine_and_bumps_are_not():
    assert loss("le plan", 40) < 1e-4
    flat = loss("les bosses", 400)
    assert 3 * loss("Deux couches cachées", 400) < flat > 0.97 * loss("les bosses", 10)


def linked_from(lesson, words):
    links = re.findall(r"\[([^]]+)\]\(\.\./atelier.md#workshop\?(.*?)\)", lesson.read_text("utf-8"))
    setup = workshop_figure.read(dict(parse_qsl(dict(links)[words])))
    del setup["epoch"]
    return current_run(**setup)


def test_what_lessons_3_and_6_send_her_to_see():
    def after(epoch, words, lesson="entrainer-un-reseau-profond"):
        return linked_from(ROOT / f"docs/lecons/{lesson}.md", words).score(epoch, "train").loss

    assert after(10, "lots de 5") < after(10, "lots de 50") / 1.5
    assert max(after(300, "l’élan"), after(300, "Adam")) < after(300, "la descente simple") / 3
    assert after(100, "habituels") < after(100, "trop petits") / 5
    assert (
        after(20, "habituel", "classer-et-generaliser")
        < after(20, "trop petit", "classer-et-generaliser") / 2
    )
