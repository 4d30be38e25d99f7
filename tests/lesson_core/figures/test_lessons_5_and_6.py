"""The figures of lessons 5 and 6 show what their text says."""

import math
from functools import partial

import numpy as np
import pytest

from lesson_core.experiments.optimisers import adam, momentum, plain
from lesson_core.figures.deep import batches, normalise, stack, valley
from lesson_core.figures.differentiating import faults, graph, local
from lesson_core.figures.differentiating.expression import UnreadableError, read_graph
from lesson_core.kit import Readout


def view_of(figure, **state):
    return figure(**figure.read({name: str(value) for name, value in state.items()}))


@pytest.mark.parametrize(
    ("figure", "state", "expected"),
    [
        (
            graph.graph_figure,
            {"step": 12},
            {"result": "0,03125", "dw": "−0,5", "db": "−0,25", "dx": "−0,125"},
        ),
        (graph.graph_figure, {"step": 6}, {"result": "0,03125", "dw": "?"}),
        (graph.graph_figure, {"step": 5}, {"result": "?"}),
        (graph.graph_figure, {"step": 16, "text": "x*x+x", "x": 3}, {"result": "12", "dx": "7"}),
        (graph.graph_figure, {"text": "x"}, {"result": "2", "dx": "1"}),
        (local.local_figure, {}, {"slope_a": "0,5", "slope_b": "3"}),
        (local.local_figure, {"operation": "relu", "a": -1}, {"slope_a": "0"}),
        (faults.paths_figure, {}, {"found": "7", "true": "7"}),
        (faults.paths_figure, {"rule": "overwrite"}, {"found": "3", "true": "7"}),
        (faults.order_figure, {"step": 3}, {"found": "20", "true": "36"}),
        (faults.order_figure, {"step": 3, "order": "late"}, {"found": "36"}),
        (valley.valley_figure, {}, {"along": "0,93", "across": "−0,75"}),
        (valley.race_figure, {}, {"plain": "87", "momentum": "26", "adam": "plus de 120"}),
        (normalise.normalise_figure, {}, {"mean": "3", "variance": "3,5"}),
        (normalise.normalise_figure, {"scale": 2, "shift": 4}, {"result": "(−1,07 ; −0,53 ; 0 ; 1,6)"}),
    ],
)
def test_readouts(figure, state, expected):
    parts = view_of(figure, **state).parts
    shown = {part.name: " ".join(part.value.split()) for part in parts if isinstance(part, Readout)}
    assert {name: shown[name] for name in expected} == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2wx + 1", 13),
        ("L = x - w - 1", 0),
        ("-x^2", -9),
        ("x**-1", 1 / 3),
        ("w^2^2", 16),
        ("x/w/2", 0.75),
        ("1/2x", 1.5),
        ("0,5 × X² – 0.5", 4),
        ("(x+1)[w+1]", 12),
        ("RELU(w-x) + sigmoïde(0x)", 0.5),
        ("x exp(w)", 3 * math.exp(2)),
        ("ln(x)^2", math.log(3) ** 2),
    ],
)
def test_an_expression_is_read_as_in_a_textbook(text, expected):
    assert read_graph(text, {"w": 2.0, "x": 3.0}).root.data == pytest.approx(expected)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "inachevé"),
        ("x +", "inachevé"),
        ("(x", "parenthèse à fermer"),
        ("x)", "« ) » n’est pas attendu"),
        ("x2", "manque une opération"),
        ("x + 1e3", "« e » est inconnu"),
        ("sqrt(x)", "« sqrt » est inconnu"),
        ("relu x", "parenthèses après ReLU"),
        ("x^w", "exposant doit être un entier"),
        ("x^0,5", "exposant doit être un entier"),
        ("x/(w-2)", "divise par zéro"),
        ("ln(-x)", "« ln » est impossible"),
        ("exp(999x)", "« exp » est trop grand"),
        ("9^9^9", "ne tiendrait pas"),
        ("x" + "+w" * 9, "8 opérations"),
        ("1 + 2", "aucune variable"),
        ("__import__('os')", "« _ » n’est pas attendu"),
    ],
)
def test_a_bad_expression_gets_its_message(text, said):
    with pytest.raises(UnreadableError) as error:
        read_graph(text, {"w": 2.0, "x": 3.0})
    assert said in str(error.value)


def test_no_start_of_an_expression_breaks_the_figure():
    for text in (
        "½(ReLU(wx + b) − y)²",
        "tanh(wx) + b²",
        "(" * 60,
        "-" * 59 + "x",
        "y/(x/9999/9999/9999)",
        "<b>",
    ):
        for end in range(len(text) + 1):
            assert view_of(graph.graph_figure, text=text[:end], step=16).summary


def test_without_zeroing_the_loss_falls_sooner_and_always_comes_back():
    for rate in (0.02, 0.1):
        right, wrong = (faults.losses(rate, resets=resets) for resets in (True, False))
        assert right == pytest.approx([(1 - rate) ** (2 * step) / 2 for step in range(41)])
        assert wrong[3] < right[3] < 0.49 < max(wrong[20:])


def test_four_times_the_batch_halves_the_spread():
    of_one = np.sqrt(np.var(batches.gradients(), axis=0).sum())
    for size in (1, 4, 16, 64):
        assert batches.spread(batches.estimates(size)) == pytest.approx(of_one / size**0.5, rel=0.1)


def test_only_adam_ignores_the_scale_of_the_loss():
    def path(optimiser, rate, scale):
        def scaled(at, slopes, *others):
            return optimiser(at, [scale * slope for slope in slopes], *others)

        return np.array(valley.descent(scaled, rate, (1.0, 1.0), 30))

    assert path(adam, 0.1, 1)[1] == pytest.approx([0.9, 0.9])
    assert path(adam, 0.1, 1000) == pytest.approx(path(adam, 0.1, 1), abs=1e-6)
    assert (
        abs(path(plain, 1 / 13, 1000)[-1, 1])
        > 1e9
        < abs(path(partial(momentum, kept=4 / 9), 1 / 9, 1000)[-1, 1])
    )


@pytest.mark.parametrize("normalises", [False, True])
@pytest.mark.parametrize("residual", [False, True])
def test_the_stack_against_numpy_and_its_finite_differences(normalises, residual):
    x, g, weights = map(np.array, stack.draws())

    def forward(x):
        for w in weights * np.sqrt(2 / 24):
            z = (x - x.mean()) / np.sqrt(x.var() + 1e-5) if normalises else x
            x = w @ np.maximum(z, 0) + residual * x
        return x

    design = stack.Design(2, normalises, residual)
    signals = stack.forward(design, list(x))
    slopes = [g @ (forward(x + step) - forward(x - step)) / 2e-7 for step in 1e-7 * np.eye(24)]
    assert signals[-1] == pytest.approx(forward(x))
    assert stack.backward(design, signals, list(g))[0] == pytest.approx(slopes, rel=1e-4, abs=1e-3)


@pytest.mark.parametrize(
    ("design", "low", "high"),
    [
        ((1,), 2**-32, 2**-28),
        ((2,), 0.3, 3),
        ((4,), 2**28, 2**32),
        ((1, True), 0.1, 1),
        ((0.5,), 0, 1e-17),
        ((0.5, False, True), 1, 1000),
        ((2, False, True), 1e8, 1e11),
        ((2, True, True), 1, 100),
    ],
)
def test_what_vanishes_and_what_explodes(design, low, high):
    signals, gradients = stack.mean_squares(stack.Design(*design))
    assert low < min(signals[-1], gradients[0]) <= max(signals[-1], gradients[0]) < high
