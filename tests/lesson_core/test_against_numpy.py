"""Seeded property tests. numpy is the oracle, so this file alone does not run in Pyodide."""

from fractions import Fraction as F
from itertools import pairwise

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

from lesson_core import (
    Dense,
    Network,
    Training,
    Value,
    backpropagate,
    finite_difference,
    parameter_count,
    plane_regions,
    slice_pieces,
)

quick = settings(max_examples=60, deadline=None, derandomize=True, database=None)
# Few values, so that equal, parallel and concurrent boundaries come up often.
numbers = st.integers(-4, 4).map(lambda n: F(n, 5))
SIGMA = {
    "identity": (lambda z: z, np.ones_like),
    "relu": (lambda z: np.maximum(z, 0), lambda z: 1.0 * (z > 1e-12)),
    "sigmoid": (lambda z: 1 / (1 + np.exp(-z)), lambda z: np.exp(-z) / (1 + np.exp(-z)) ** 2),
    "tanh": (np.tanh, lambda z: 1 / np.cosh(z) ** 2),
}


def vectors(size):
    return st.lists(numbers, min_size=size, max_size=size)


@st.composite
def networks(draw, activations=tuple(SIGMA), inputs=None):
    sizes = [inputs or draw(st.integers(1, 4)), *draw(st.lists(st.integers(1, 4), min_size=1, max_size=4))]
    return Network(
        Dense([draw(vectors(n)) for _ in range(m)], draw(vectors(m)), draw(st.sampled_from(activations)))
        for n, m in pairwise(sizes)
    )


def floats(values):
    return np.array(values, dtype=float)


def in_floats(network):
    return Network(Dense(floats(d.weights), floats(d.biases), d.activation) for d in network.layers)


def forward(network, x):
    hs, zs = [floats(x)], []
    for layer in network.layers:
        zs.append(floats(layer.weights) @ hs[-1] + floats(layer.biases))
        hs.append(SIGMA[layer.activation][0](zs[-1]))
    return hs, zs


def backward(network, x, y):
    hs, zs = forward(network, x)
    delta, gradients = hs[-1] - floats(y), []
    for layer, z, h in reversed(list(zip(network.layers, zs, hs, strict=False))):
        delta = delta * SIGMA[layer.activation][1](z)
        gradients.insert(0, (np.outer(delta, h), delta))
        delta = floats(layer.weights).T @ delta
    return gradients


def close(found, expected):
    assert_allclose(floats(found), expected, atol=1e-9)


@quick
@given(networks(), st.data())
def test_forward_pass_count_and_collapse(network, data):
    x = data.draw(vectors(network.sizes[0]))
    hs, zs = forward(network, x)
    for step, z, h in zip(network.forward(x), zs, hs[1:], strict=True):
        close(step.z, z)
        close(step.h, h)
    assert parameter_count(network.sizes) == sum(np.size(d.weights) + len(d.biases) for d in network.layers)
    product = np.eye(network.sizes[0] + 1)
    for d in network.layers:
        product = (
            np.block([[floats(d.weights), floats(d.biases)[:, None]], [np.zeros(d.inputs), 1]]) @ product
        )
    close(network.collapse().weights, product[:-1, :-1])
    close(network.collapse().biases, product[:-1, -1])


@quick
@given(networks(("relu", "relu", "identity")), st.data())
def test_pieces_are_contiguous_straight_and_maximal(network, data):
    start, end = ([9 * x for x in data.draw(vectors(network.sizes[0]))] for _ in range(2))
    assume(start != end)
    pieces = slice_pieces(network, start, end)
    assert [p.start for p in pieces] + [tuple(end)] == [tuple(start)] + [p.end for p in pieces]
    slopes = []
    for a, b, at_a, at_b in (map(floats, piece[:4]) for piece in pieces):
        for t in np.linspace(0, 1, 7):
            close(at_a + t * (at_b - at_a), forward(network, a + t * (b - a))[0][-1])
        slopes.append((at_b - at_a) / np.linalg.norm(b - a))
    assert not any(np.allclose(p, q, atol=1e-12, rtol=0) for p, q in pairwise(slopes))


@quick
@given(networks(("relu", "relu", "identity"), inputs=2), st.booleans())
def test_regions_tile_the_window_and_each_map_is_the_network(network, exact):
    regions = plane_regions(network if exact else in_floats(network), (-8, 8), (-3, 3))
    assert abs(sum(region.area for region in regions) - 96) <= (0 if exact else 1e-9)
    assert len({region.pattern for region in regions}) == len(regions)
    for region in regions:
        assert region.area > 0
        corners = floats(region.vertices)
        for x in (*corners, corners.mean(axis=0)):
            close(region.affine(x), forward(network, x)[0][-1])
        if exact:
            layers = zip(network.layers, forward(network, corners.mean(axis=0))[1], strict=True)
            assert region.pattern == tuple(tuple(z > 1e-12) for d, z in layers if d.activation == "relu")


@quick
@given(networks(("identity", "relu")) | networks(("identity", "sigmoid", "tanh")), st.data())
def test_gradients(network, data):
    x, y = data.draw(vectors(network.sizes[0])), data.draw(vectors(network.sizes[-1]))
    value, gradients = backpropagate(network, x, y)
    close(value, np.sum((forward(network, x)[0][-1] - floats(y)) ** 2) / 2)
    for found, (weights, biases) in zip(gradients, backward(network, x, y), strict=True):
        close(found.weights, weights)
        close(found.biases, biases)


@quick
@given(networks(), st.data())
def test_gradients_are_the_slopes_away_from_kinks(network, data):
    x, y = data.draw(vectors(network.sizes[0])), data.draw(vectors(network.sizes[-1]))
    x = [value + F(1, 77 + i) for i, value in enumerate(x)]
    zs = zip(network.layers, forward(network, x)[1], strict=True)
    assume(all(np.abs(z).min() > 1e-4 for layer, z in zs if layer.activation == "relu"))
    for layer, gradient in enumerate(backpropagate(network, x, y).gradients):
        for source, slope in ((None, gradient.biases[-1]), (0, gradient.weights[-1][0])):
            assert abs(finite_difference(network, x, y, layer, -1, source, F(1, 10**6)) - slope) < 1e-7


@quick
@given(networks(), st.integers(0, 99))
def test_full_batch_training(network, seed):
    random = np.random.default_rng(seed)
    network = Network(
        Dense(random.normal(size=np.shape(d.weights)) / 2, random.normal(size=d.outputs), d.activation)
        for d in network.layers
    )
    examples = [
        (random.normal(size=network.sizes[0]), random.normal(size=network.sizes[-1])) for _ in range(5)
    ]
    training = Training(network, examples, 0.02, seed, batch_size=5)
    for _ in range(3):
        by_layer = zip(*(backward(network, x, y) for x, y in examples), strict=True)
        network = Network(
            Dense(
                floats(d.weights) - 0.02 * np.mean([w for w, _ in gradients], axis=0),
                floats(d.biases) - 0.02 * np.mean([b for _, b in gradients], axis=0),
                d.activation,
            )
            for d, gradients in zip(network.layers, by_layer, strict=True)
        )
    for found, expected in zip(training.network(3).layers, network.layers, strict=True):
        close(found.weights, expected.weights)
        close(found.biases, expected.biases)
    close(training.loss(3), np.mean([np.sum((forward(network, x)[0][-1] - y) ** 2) / 2 for x, y in examples]))


def test_a_long_sum_of_values_needs_no_recursion():
    """Not in Pyodide, whose own stack overflows when it frees such a chain."""
    weights, x = np.arange(5000.0), Value(1.0)
    sum(x * weight for weight in weights).backward()
    assert x.grad == weights.sum()
