from fractions import Fraction as F

import pytest

from lesson_core import WORKED_NETWORK, Dense, Network, Training, dead_units, random_network
from lesson_core.datasets import SHAPES, from_samples, generated
from lesson_core.decision import exact_decision, sampled_decision
from lesson_core.polygons import area
from lesson_core.regions import plane_regions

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


@pytest.mark.parametrize("shape", SHAPES)
def test_generated_data_is_balanced_seeded_and_in_the_window(shape):
    data = generated(shape, 0.5, 3)
    assert data == generated(shape, 0.5, 3) != generated(shape, 0.5, 4)
    assert (len(data.train), len(data.test)) == (200, 100)
    assert sum(label for _, _, label in data.train) == 0
    assert all(abs(x) < 2 and abs(y) < 2 for x, y, _ in data.train + data.test)


def test_xor_and_circle_are_what_they_say():
    assert all((x * y > 0) == (label > 0) for x, y, label in generated("xor", 0, 1).train)
    assert all((x * x + y * y < 1) == (label > 0) for x, y, label in generated("circle", 0, 1).train)


def test_the_unscaled_network_takes_the_readers_units():
    data = from_samples([(1000 + 7.0 * i, 0.001 * (i % 5), (-1) ** i) for i in range(30)], 1)
    network = random_network([2, 3, 1], seed=2)
    assert (len(data.train), len(data.test)) == (20, 10)
    for sample, (scaled, _) in zip(data.train, data.examples(data.train), strict=True):
        assert max(map(abs, scaled)) < 2
        assert data.unscaled(network)(sample[:2]) == pytest.approx(network(scaled))


def test_the_exact_decision_map_of_a_diamond():
    taxicab = Dense([[1, 0], [-1, 0], [0, 1], [0, -1]], [0] * 4, "relu")
    diamond = Network([taxicab, Dense([[-1] * 4], [1])])
    decision = exact_decision(plane_regions(diamond, (-2, 2), (-2, 2)))
    assert (sum(map(area, decision.positive)), sum(map(area, decision.negative))) == (2, 14)
    assert len(decision.frontier) == 4


def test_the_sampled_decision_map_of_a_half_plane():
    network = Network([Dense([[1, 0]], [F("-0.55")], "tanh"), Dense([[1]], [0])])
    decision = sampled_decision(network, (-2.0, 2.0), (-2.0, 2.0))
    assert sum(map(area, decision.positive)) == pytest.approx(4 * 1.45, abs=0.01)
    assert sum(map(area, decision.negative)) == pytest.approx(4 * 2.55, abs=0.01)
