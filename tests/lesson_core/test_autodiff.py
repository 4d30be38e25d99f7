"""Value and layer_norm, against hand calculation, finite differences and numpy."""

from fractions import Fraction as F
from operator import add, mul, sub
from random import Random

import numpy as np
import pytest

from lesson_core import Value, layer_norm


def test_the_neuron_of_lesson_5_is_exact():
    w, x, b = Value(F(1, 2)), Value(2), Value(F(-1, 4))
    loss = ((w * x + b).relu() - 1) ** 2 / 2
    loss.backward()
    results = [loss.data, w.grad, b.grad, x.grad]
    assert results == [F(1, 32), F(-1, 2), F(-1, 4), F(-1, 8)]
    assert {type(result) for result in results} == {F}


@pytest.mark.parametrize(
    ("f", "at", "expected"),
    [
        (lambda x: x * x + x, 3, (12, 7)),
        (lambda x: (u := x * x) * (u + 1), 2, (20, 36)),
        (lambda x: 1 / x - (2 - x), 3, (F(4, 3), F(8, 9))),
        (lambda x: x**-2, 3, (F(1, 9), F(-2, 27))),
        (lambda x: x**0, 0, (1, 0)),
        (lambda x: (-x).relu(), 0, (0, 0)),
        (lambda x: x, 5, (5, 1)),
    ],
)
def test_by_hand(f, at, expected):
    y = f(x := Value(at))
    y.backward()
    assert (y.data, x.grad) == expected


def test_a_second_pass_adds_the_same_again():
    y = (x := Value(3)) * x * x
    y.backward()
    y.backward()
    assert x.grad == 2 * 27


def random_graph(random, inputs, functions):
    """Each operation takes any earlier nodes, so that many are used twice."""
    nodes = list(inputs)
    for _ in range(12):
        a, b, name = random.choice(nodes), random.choice(nodes), random.choice(list(functions))
        nodes.append(functions[name](random.choice([add, sub, mul, lambda a, b: a / (2 + b * b)])(a, b)))
    return sum(nodes)


@pytest.mark.parametrize("seed", range(30))
def test_against_finite_differences_of_numpy(seed):
    ours = {
        "tanh": Value.tanh,
        "sigmoid": Value.sigmoid,
        "relu": lambda v: (v + 0.123).relu(),
        "bell": lambda v: (-(v**2)).exp(),
        "log": lambda v: (1 + v * v).log(),
    }
    numpys = {
        "tanh": np.tanh,
        "sigmoid": lambda v: 1 / (1 + np.exp(-v)),
        "relu": lambda v: np.maximum(v + 0.123, 0),
        "bell": lambda v: np.exp(-(v**2)),
        "log": lambda v: np.log1p(v * v),
    }
    at = np.random.default_rng(seed).normal(size=3)
    inputs = [Value(x) for x in at]
    (output := random_graph(Random(seed), inputs, ours)).backward()

    def f(point):
        return random_graph(Random(seed), point, numpys)

    slopes = [(f(at + step) - f(at - step)) / 2e-6 for step in 1e-6 * np.eye(3)]
    assert [output.data, *(x.grad for x in inputs)] == pytest.approx([f(at), *slopes], abs=1e-6)


@pytest.mark.parametrize("make", [lambda: Value("3"), lambda: Value(2) ** Value(2), lambda: Value(1) + None])
def test_what_is_no_number_is_refused(make):
    with pytest.raises(TypeError, match="expected a number"):
        make()


def test_layer_norm():
    assert layer_norm([1, 2, 3, 6]) == pytest.approx([-1.069, -0.535, 0, 1.604], abs=5e-4)
    assert layer_norm([7, 7]) == (0, 0)
    for scale in (1e-3, 1, 1e4):
        x = scale * np.random.default_rng(1).normal(3, size=9)
        assert layer_norm(x) == pytest.approx((x - x.mean()) / np.sqrt(x.var() + 1e-5), rel=1e-12)


@pytest.mark.parametrize(("arguments", "said"), [([[]], "at least one number"), ([[1], -1], "0 or more")])
def test_layer_norm_refuses(arguments, said):
    with pytest.raises(ValueError, match=said):
        layer_norm(*arguments)
