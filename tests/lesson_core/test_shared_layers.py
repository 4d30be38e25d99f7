"""Convolutions and the recurrent layer, against numpy and the lessons' values by hand."""

import re
from fractions import Fraction as F

import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from lesson_core import Conv1D, Conv2D, Dense, Recurrent

SIGMA = {"identity": lambda z: z, "relu": lambda z: np.maximum(z, 0), "tanh": np.tanh}


def by_numpy(kernels, biases, x, stride, padding):
    axes = tuple(range(1, x.ndim))
    padded = np.pad(x, [(0, 0)] + [(padding, padding)] * len(axes))
    windows = sliding_window_view(padded, kernels.shape[2:], axis=axes)[
        (slice(None), *[slice(None, None, stride)] * len(axes))
    ]
    sums = np.einsum("oik,ipk->op" if len(axes) == 1 else "oikl,ipqkl->opq", kernels, windows)
    return sums + biases.reshape(-1, *[1] * len(axes))


@pytest.mark.parametrize(("kind", "axes"), [(Conv1D, 1), (Conv2D, 2)])
@pytest.mark.parametrize("seed", range(40))
def test_a_convolution_its_dense_form_and_numpy_agree(kind, axes, seed):
    random = np.random.default_rng(seed)
    outputs, inputs, stride = random.integers(1, 4, 3).tolist()
    sizes, padding, activation = random.integers(1, 4, axes), int(random.integers(3)), list(SIGMA)[seed % 3]
    lengths = (np.maximum(1, sizes - 2 * padding) + random.integers(0, 4, axes)).tolist()
    kernels, biases, x = (
        random.integers(-5, 6, shape) for shape in ((outputs, inputs, *sizes), outputs, (inputs, *lengths))
    )
    layer = kind(kernels.tolist(), biases.tolist(), activation, stride=stride, padding=padding)
    expected, result = (
        SIGMA[activation](by_numpy(kernels, biases, x, stride, padding)),
        np.array(layer(x.tolist())),
    )
    assert result.shape == expected.shape
    assert result.astype(float) == pytest.approx(expected)
    assert layer.as_dense(*lengths)(x.ravel().tolist()) == tuple(result.ravel())
    assert layer.parameter_count == kernels.size + biases.size


def test_the_kernel_is_not_flipped_and_fractions_stay_exact():
    difference = Conv1D([[[-1, 0, 1]]], [0])
    assert difference([[1, 2, 4, 7, 7, 3]]) == ((3, 5, 3, -4),)
    assert (difference.parameter_count, difference.as_dense(6).parameter_count) == (4, 28)
    assert Conv1D([[[F(1, 3), F(1, 7)]]], [F(1, 2)], padding=1)([[1]]) == ((F(9, 14), F(5, 6)),)
    assert Conv2D([[[[F(1, 3)]]]], [0])([[[1, 2]]]) == (((F(1, 3), F(2, 3)),),)
    assert Dense([[1, 2, 3]] * 2, [0, 0]).parameter_count == 8


@pytest.mark.parametrize("activation", SIGMA)
def test_the_recurrent_layer_is_numpys_loop(activation):
    u, v, b, xs = (
        np.random.default_rng(k).uniform(-1, 1, shape) for k, shape in enumerate([(3, 2), (3, 3), 3, (5, 2)])
    )
    layer, h = Recurrent(u, v, b, activation), np.zeros(3)
    for x, state in zip(xs, layer(xs), strict=True):
        assert state == pytest.approx(h := SIGMA[activation](u @ x + v @ h + b))
    assert (layer.parameter_count, layer([])) == (18, ())


def test_the_recurrent_layer_by_hand():
    states = Recurrent([[1]], [[F(1, 2)]], [0], "relu")([[1], [2], [-3], [1]])
    assert states == ((1,), (F(5, 2),), (0,), (1,))
    assert {type(h) for (h,) in states} == {F}


CONV = Conv1D([[[1, 2, 3]]], [0])


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: Conv1D([1, 2, 3], [0]), "expected 3 indices, as in kernels[out][in][k], got 1"),
        (lambda: Conv1D([[[[1]]]], [0]), "expected 3 indices, as in kernels[out][in][k], got more"),
        (lambda: Conv1D([[[1, 2]], [[1]]], [0, 0]), "each out to have the shape (1, 2), got (1, 1)"),
        (lambda: Conv1D([[[1]]], [0, 0]), "expected 1 number(s), got 2"),
        (lambda: Conv1D([[[1]]], [0], stride=0), "stride: expected a whole number from 1"),
        (lambda: Conv2D([[[[1]]]], [0], padding=0.5), "padding: expected a whole number from 0"),
        (lambda: CONV([1, 2, 3]), "as in signal[channel][position], got 1"),
        (lambda: CONV([[1, 2, 3]] * 2), "expected 1 channel(s), got 2"),
        (lambda: CONV([[1, 2]]), "expected at least 3, for a kernel of 3, got 2"),
        (lambda: CONV([[]]), "at least one position"),
        (lambda: CONV.as_dense(5000), "at most 1000000 weights, got 24990000"),
        (lambda: Conv2D([[[[1]]]], [0])([[[1, 2], [3]]]), "each row to have the shape (2,), got (1,)"),
        (lambda: Recurrent([[1], [2]], [[1]], [0, 0]), "expected the shape (2, 2), got (1, 1)"),
        (lambda: Recurrent([[1]], [[1]], [0])([[1, 2]]), "expected 1 number(s), got 2"),
    ],
)
def test_a_wrong_shape_says_what_was_expected_and_what_came(slip, message):
    with pytest.raises(ValueError, match=re.escape(message)):
        slip()
