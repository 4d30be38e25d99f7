from dataclasses import FrozenInstanceError
from fractions import Fraction as F
from math import exp, inf, nan, tanh

import pytest

import lesson_core
from lesson_core import (
    WORKED_NETWORK,
    Dense,
    Network,
    folded_tent,
    parameter_count,
    relu,
    sigmoid,
    three_layers,
)


def test_the_worked_forward_pass():
    hidden, last = WORKED_NETWORK.forward([1, 2])
    assert hidden.z == hidden.h == (F("0.7"), 1)
    assert last.h == WORKED_NETWORK([1, 2]) == (F("-0.15"),)


@pytest.mark.parametrize(
    ("x", "output", "collapsed"),
    [(("2", "-1.5"), "0", "-0.025"), (("-5", "2"), "0.05", "0.15"), (("1.5", "-0.5"), "-0.05", "-0.05")],
)
def test_across_a_boundary(x, output, collapsed):
    assert WORKED_NETWORK(map(F, x)) == (F(output),)
    assert WORKED_NETWORK.collapse()(map(F, x)) == (F(collapsed),)


def test_collapse_carries_the_biases():
    assert WORKED_NETWORK.collapse() == Dense([[F("-0.05"), F("-0.05")]], [0])
    chain = Network([Dense([[2]], [1], "relu"), Dense([[3]], [-4], "tanh"), Dense([[5]], [7])])
    assert chain.collapse() == Dense([[30]], [5 * (3 * 1 - 4) + 7])


def test_a_bottleneck_leaves_a_singular_matrix():
    (a, b), (c, d) = three_layers(middle=1).collapse().weights
    assert a * d == b * c
    (a, b), (c, d) = three_layers().collapse().weights
    assert a * d != b * c


def test_both_hidden_layers_of_three_have_a_relu():
    # z = (−1 ; 2.5), then (0.75 ; 3). From the other side, z = (1.5 ; −1), then (1 ; −0.25).
    assert three_layers()([-2, 1]) == (F("-0.25"), F("2.375"))
    assert three_layers()([2, -2]) == (F("1.5"), F("-0.5"))


def test_a_sum_of_floats_is_rounded_once():
    assert Dense([[1e20, 1.0, -1e20]], [0])([1, 1, 1]) == (1,)


def test_goodfellow_xor():
    xor = Network([Dense([[1, 1], [1, 1]], [0, -1], "relu"), Dense([[1, -2]], [0])])
    assert [xor(x) for x in ([0, 0], [0, 1], [1, 0], [1, 1])] == [(0,), (1,), (1,), (0,)]


@pytest.mark.parametrize(
    ("sizes", "count"),
    [([4, 3], 15), ([2, 2, 1], 9), ([784, 512, 10], 407_050), ([1, 95, 1], 286), ([1, *[5] * 10, 1], 286)],
)
def test_parameter_count(sizes, count):
    assert parameter_count(sizes) == count


def test_fractions_stay_exact_and_floats_stay_floats():
    assert type(WORKED_NETWORK([-9, -9])[0] / 2) is F
    assert type(WORKED_NETWORK([-9.0, -9])[0]) is float
    assert type(relu(F(-1))) is F


@pytest.mark.parametrize("z", [-800, -30, -3.3, -0.2, 0, 1e-4, 0.35, 1, 7.5, 40, 800])
def test_smooth_activations_match_the_standard_library(z):
    assert sigmoid(z) == pytest.approx(1 / (1 + exp(min(-z, 700))), rel=1e-13, abs=1e-300)
    assert lesson_core.tanh(z) == pytest.approx(tanh(z), rel=1e-13, abs=1e-15)


def test_values_are_immutable():
    rows = [[1, 2]]
    layer = Dense(rows, [0])
    rows[0][0] = 9
    assert layer([1, 1]) == (3,)
    with pytest.raises(FrozenInstanceError, match="cannot assign to field 'biases'"):
        layer.biases = (1,)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Dense([[1, 2], [3]], [0, 0]), r"got lengths \[2, 1\]"),
        (lambda: Dense([], []), r"got lengths \[\]"),
        (lambda: Dense([[1]], [0, 0]), "expected 1 number.*got 2"),
        (lambda: Dense([[nan]], [0]), "expected a finite number, got nan"),
        (lambda: Dense([["0.1"]], [0]), "expected a number, got '0.1'"),
        (lambda: Dense([1, 2], [0]), "expected a list of numbers, got 1"),
        (lambda: Dense([[1]], [0], "ReLU"), "expected one of identity, relu.*got 'ReLU'"),
        (lambda: Network([]), "at least one"),
        (lambda: Network([Dense([[1]], [0]), Dense([[1, 1]], [0])]), "layer 2: expected 1 input.*got 2"),
        (lambda: three_layers(3), "expected 1 or 2, got 3"),
        (lambda: folded_tent(0), "at least 1, got 0"),
        (lambda: Dense([[1, 2]], [0]).affine([1]), "dot product: expected 2 number.*got 1"),
        (lambda: WORKED_NETWORK([1, 2, 3]), "input: expected 2 number.*got 3"),
        (lambda: WORKED_NETWORK([1, inf]), "got inf"),
        (lambda: Dense([[1e200]], [0])([1e200]), "got inf"),
        (lambda: parameter_count([4]), r"got \[4\]"),
        (lambda: parameter_count([4, 0]), r"got \[4, 0\]"),
    ],
)
def test_errors_give_what_was_expected_and_what_came(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()


def test_one_float_bias_makes_the_whole_layer_floats():
    assert type(Dense([[1]], [0.5]).weights[0][0]) is float


def test_any_rational_becomes_a_fraction():
    class Ratio(F):
        pass

    (bias,) = Dense([[1]], [Ratio(1, 3)]).biases
    assert (bias, type(bias)) == (F(1, 3), F)
