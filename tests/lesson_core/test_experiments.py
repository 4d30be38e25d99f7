"""The fast path, the losses and the optimisers, against numpy, finite differences and the readable code."""

import math
from fractions import Fraction as F
from itertools import pairwise, product

import numpy as np
import pytest

from lesson_core import Dense, Network, Training, backpropagate, cross_entropy, random_network, softmax
from lesson_core.experiments import Experiment, Method, Plan
from lesson_core.numerics import unrolled

SIGMA = {
    "relu": lambda z: np.maximum(z, 0),
    "tanh": np.tanh,
    "sigmoid": lambda z: 1 / (1 + np.exp(-z)),
    "identity": lambda z: z,
}
XS = np.random.default_rng(0).uniform(-2, 2, (12, 3))
STEADY = Plan(0.05)


def test_softmax_and_cross_entropy():
    assert softmax([2, 1, 0]) == pytest.approx(np.exp([2, 1, 0]) / np.exp([2, 1, 0]).sum(), rel=1e-14)
    assert softmax([1000, -1000, 1000]) == (0.5, 0, 0.5)
    assert softmax([F(10**30) + 1, 10**30]) == pytest.approx((0.731059, 0.268941), abs=1e-6)
    assert [cross_entropy([2, 1, 0], k) for k in (0, 2)] == pytest.approx([0.407606, 2.407606], abs=1e-6)
    assert (cross_entropy([1000, -1000], 1), cross_entropy([7, 7, 7], 0)) == (
        2000,
        pytest.approx(math.log(3)),
    )
    assert cross_entropy([50, 0], 0) == pytest.approx(math.exp(-50), rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: softmax([]), "scores: expected at least one number, got none"),
        (lambda: softmax([math.nan]), "scores: expected a finite number, got nan"),
        *((lambda k=k: cross_entropy([1, 2], k), f"an index from 0 to 1, got {k}") for k in (-1, 2, 0.5)),
    ],
)
def test_what_is_no_score_or_no_class_is_refused(slip, message):
    with pytest.raises(ValueError, match=message):
        slip()


def layers_of(theta, sizes):
    for n, m in pairwise(sizes):
        block, theta = theta[: m * (n + 1)].reshape(m, n + 1), theta[m * (n + 1) :]
        yield block[:, :-1], block[:, -1]


def objective(theta, shape, ys, method):
    h, penalty = XS, 0
    for weights, biases in layers_of(theta, shape.sizes):
        h = SIGMA[shape.activations[0]](z := h @ weights.T + biases)
        penalty += {"none": 0, "l1": np.abs(weights).sum(), "l2": (weights**2).sum() / 2}[method.penalty]
    if method.loss == "square":
        losses = ((z - ys) ** 2).sum(axis=1) / 2
    elif z.shape[1] == 1:
        losses = np.logaddexp(0, z) - ys * z
    else:
        losses = np.log(np.exp(z).sum(axis=1)) - (ys * z).sum(axis=1)
    return losses.mean() + method.strength * penalty


def slopes(theta, *rest):
    return (
        np.array(
            [objective(theta + e, *rest) - objective(theta - e, *rest) for e in 1e-6 * np.eye(len(theta))]
        )
        / 2e-6
    )


def experiment(activation, outputs, method, plan=STEADY):
    ys = np.eye(outputs + 1)[np.arange(12) % max(2, outputs), :outputs]
    network = random_network([3, 4, 3, outputs], activation, seed=2)
    return Experiment(network, zip(XS.tolist(), ys.tolist(), strict=True), method, plan, seed=1), ys


@pytest.mark.parametrize("activation", SIGMA)
def test_each_gradient_is_the_slope_of_its_loss(activation):
    for outputs, loss, penalty in product((1, 3), ("square", "entropy"), ("none", "l1", "l2")):
        run, ys = experiment(activation, outputs, method := Method(loss, penalty=penalty, strength=0.1))
        assert run.gradient(0) == pytest.approx(
            slopes(np.array(run.parameters(0)), run.shape, ys, method), abs=1e-7
        )


@pytest.mark.parametrize("activation", SIGMA)
@pytest.mark.parametrize(
    ("middle", "last"), [("relu", "identity"), ("tanh", "sigmoid"), ("identity", "relu")]
)
def test_the_fast_path_is_backpropagate_and_version_1s_run(activation, middle, last):
    first, second, third = random_network([3, 4, 3, 2], activation, 5).layers
    network = Network(
        [first, Dense(second.weights, second.biases, middle), Dense(third.weights, third.biases, last)]
    )
    shape = unrolled.Shape.of(network)
    x, y, parameters = XS[0].tolist(), [1.0, -1.0], unrolled.flattened(network)
    by_hand = [
        v
        for d in backpropagate(network, x, y).gradients
        for row, b in zip(d.weights, d.biases, strict=True)
        for v in (*row, b)
    ]
    assert unrolled.gradient(shape, "square")(parameters, [x + y]) == pytest.approx(by_hand, rel=1e-13)
    assert unrolled.values(shape)(parameters, [x])[0] == pytest.approx(network(x))
    examples = [(point, [point[0], 1]) for point in XS.tolist()]
    assert Experiment(network, examples, Method(), Plan(0.03), 4).network(6) == Training(
        network, examples, 0.03, 4
    ).network(6)


@pytest.mark.parametrize("optimiser", ["plain", "momentum", "adam"])
def test_each_optimiser_follows_its_published_rule(optimiser):
    run, ys = experiment("tanh", 3, method := Method("entropy", optimiser, batch_size=12))
    theta, m, v = np.array(run.parameters(0)), 0, 0
    for t in range(1, 5):
        g = slopes(theta, run.shape, ys, method)
        if optimiser == "adam":  # Kingma and Ba, algorithm 1.
            m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
            theta = theta - 0.05 * m / (1 - 0.9**t) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
        else:
            m = g + 0.9 * m * (optimiser == "momentum")
            theta = theta - 0.05 * m
    assert run.parameters(4) == pytest.approx(theta, abs=1e-5)


def test_a_change_on_the_way_gives_the_run_that_its_link_replays():
    method, plan = (
        Method(optimiser="adam", batch_size=5),
        Plan(0.01, rates=((3, 0.05),), edits=((5, 2, 0.25),)),
    )
    live, _ = experiment("relu", 1, method)
    before = [live.parameters(epoch) for epoch in range(9)]
    assert live.follow(plan) == 3
    assert (live.parameters(3), live.parameters(5)[2]) == (before[3], 0.25)
    assert live.parameters(4) != before[4]
    assert live.parameters(8) == experiment("relu", 1, method, plan)[0].parameters(8)
