from math import exp, sqrt, tanh
from random import Random

import pytest

from lesson_core import WORKED_NETWORK, Dense, Network, Training, dead_units, random_network
from lesson_core.numerics import unrolled

EXAMPLES = [([x / 4], [abs(x) / 4]) for x in range(-8, 9)]


def run(seed=0, rate=0.1):
    return Training(random_network([1, 4, 1], seed=1), EXAMPLES, rate, seed, batch_size=4)


def test_one_epoch_on_one_example_is_the_lessons_step():
    assert Training(WORKED_NETWORK, [([1, 2], [1])], 0.1).network(1)([1, 2]) == pytest.approx((0.4694475,))


def test_a_seed_replays_whatever_the_order_of_the_questions():
    stepwise = run()
    for epoch in (3, 1, 12, 7):
        stepwise.network(epoch)
    assert stepwise.network(10) == run().network(10) != run(seed=1).network(10)


def test_divergence_stops_at_the_last_sound_epoch():
    training = run(rate=50)
    assert training.reach(100) < 100
    with pytest.raises(OverflowError, match="lower the rate"):
        training.network(100)


def test_a_unit_is_dead_only_if_off_for_every_example():
    assert dead_units(WORKED_NETWORK, [[2, -1.5]]) == ((0, 0), (0, 1))
    assert dead_units(WORKED_NETWORK, [[2, -1.5], [-5, 2]]) == ((0, 1),)


@pytest.mark.parametrize("replayable", [True, False])
@pytest.mark.parametrize(
    ("activation", "sigma"),
    [
        ("identity", float),
        ("relu", lambda z: max(z, 0)),
        ("sigmoid", lambda z: 1 / (1 + exp(-z))),
        ("tanh", tanh),
    ],
)
def test_the_fast_activations(activation, sigma, replayable):
    xs = [-3.0, -0.4, 0.0, 0.6, 5.0]
    run = unrolled.values(unrolled.Shape((1, 1), (activation,)), exactly=replayable)
    found = [y for (y,) in run([2, -1], [[x] for x in xs])]
    assert found == pytest.approx([sigma(2 * x - 1) for x in xs], abs=1e-14)


def test_batches_follow_the_seeds_order_and_the_last_may_be_short():
    # With x = 0 and a rate of ½, each step takes the bias half way to its batch's mean target.
    random, bias = Random(0), 0
    for _ in range(2):
        order = [target for _, target in sorted((random.random(), target) for target in range(13))]
        for batch in (order[:10], order[10:]):
            bias = (bias + sum(batch) / len(batch)) / 2
    training = Training(Network([Dense([[0]], [0])]), [([0], [target]) for target in range(13)], 0.5)
    assert training.network(2)([0]) == pytest.approx((bias,))


def test_divergence_is_a_parameter_of_a_million():
    # With x = 0, y = 0 and a rate of 11, each step multiplies the bias by −10.
    training = Training(Network([Dense([[0]], [1])]), [([0], [0])], 11, batch_size=1)
    assert [training.reach(epoch) for epoch in (0, 5, 6, 50)] == [0, 5, 5, 5]
    assert training.network(5)([0]) == (-1e5,)


@pytest.mark.parametrize(("activation", "spread"), [("relu", 6), ("tanh", 6), ("identity", 1)])
def test_starting_weights_are_the_seeds_uniform_draws(activation, spread):
    # √(6 / n) is the uniform bound of He et al. (2015).
    random = Random(0)
    u = [2 * random.random() - 1 for _ in range(15)]
    hidden, last = random_network([3, 3, 1], activation).layers
    assert sum(hidden.weights, ()) == pytest.approx([sqrt(spread / 3) * value for value in u[:9]])
    assert hidden.biases == pytest.approx(u[9:12])
    assert last.weights[0] == pytest.approx([value / sqrt(3) for value in u[12:]])
    assert (hidden.activation, last.activation, last.biases) == (activation, "identity", (0,))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Training(WORKED_NETWORK, [], 0.1), "at least one"),
        (lambda: Training(WORKED_NETWORK, [([1], [1])], 0.1), "input: expected 2"),
        (lambda: Training(WORKED_NETWORK, [([1, 2], [1, 2])], 0.1), "target: expected 1"),
        (lambda: Training(WORKED_NETWORK, [([1, 2], [1])], 0.1, batch_size=0), "at least 1, got 0"),
        (lambda: Training(WORKED_NETWORK, [([1, 2], [1])], float("nan")), "rate: expected a finite"),
        (lambda: run().reach(-1), "0 or more, got -1"),
        (lambda: random_network([2]), "two or more"),
        (lambda: dead_units(WORKED_NETWORK, [[1]]), "input: expected 2"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_loss_is_the_mean_over_the_examples():
    # The outputs are −0.15 and 0.05: (1.15² + 0.05²) / 4.
    training = Training(WORKED_NETWORK, [([1, 2], [1]), ([-5, 2], [0])], 0.1)
    assert training.loss(0) == pytest.approx(0.33125)
    assert training.network(0)([2, -1.5]) == (0,)


def test_dead_units_are_found_in_every_layer():
    network = Network([Dense([[1], [-1]], [0, 0], "relu"), Dense([[-1, 1]], [0], "relu")])
    assert dead_units(network, [[1], [2]]) == ((0, 1), (1, 0))


@pytest.mark.parametrize(("activation", "expected"), [("tanh", 0), ("sigmoid", 0.5)])
def test_only_what_is_displayed_takes_the_machines_tanh(activation, expected, monkeypatch):
    monkeypatch.setattr("math.tanh", lambda _: 0.0)
    network = Network([Dense([[1]], [0], activation)])
    assert unrolled.values.__wrapped__(unrolled.Shape.of(network))([1, 0], [[50.0]]) == [(expected,)]
    assert Training(network, [([50], [1])], 0.1).loss(0) == 0


def test_a_wide_network_is_not_compiled_and_trains_alike(monkeypatch):
    def outcome():
        unrolled.gradient.cache_clear()
        unrolled.values.cache_clear()
        training = Training(random_network([1, 4, 3, 1], seed=1), EXAMPLES, 0.1, batch_size=4)
        return [*training.parameters(2), training.loss(2)], dead_units(training.network(2), [[0.5]])

    numbers, dead = outcome()
    monkeypatch.setattr(unrolled, "MOST_PARAMETERS", 10)
    monkeypatch.delattr(unrolled, "compiled")
    assert outcome() == (pytest.approx(numbers, rel=1e-12), dead)
