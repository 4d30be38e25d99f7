from collections import Counter
from math import sqrt
from random import Random
from types import SimpleNamespace

import pytest

from lesson_core import random_network
from lesson_core.datasets import SHAPES, Dataset, from_samples, generated


@pytest.mark.parametrize("shape", SHAPES)
def test_generated_data_is_balanced_seeded_and_in_the_window(shape):
    data = generated(shape, 0.5, 3)
    assert data == generated(shape, 0.5, 3) != generated(shape, 0.5, 4)
    assert (len(data.train), len(data.test)) == (200, 100)
    counts = sorted(Counter(label for _, _, label in data.train).values())
    assert counts == {"three": [66, 67, 67], "five": [40] * 5}.get(shape, [100, 100])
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


@pytest.mark.parametrize("shape", SHAPES)
def test_no_generated_point_is_in_both_sets(shape):
    data = generated(shape, 0.1, 1)
    assert len({*data.train, *data.test}) == 300


@pytest.mark.parametrize(("count", "tested"), [(2, 0), (14, 0), (15, 5), (32, 10)])
def test_each_own_point_is_in_exactly_one_set(count, tested):
    samples = [(float(i), float(i % 4), (-1) ** i) for i in range(count)]
    data = from_samples(samples, 1)
    assert len(data.test) == tested
    assert sorted(data.train + data.test) == samples


def test_the_seed_chooses_the_test_points():
    samples = [(float(i), 0.0, 1) for i in range(30)]
    assert from_samples(samples, 1).test == from_samples(samples, 1).test != from_samples(samples, 2).test


def test_the_window_leaves_a_margin_even_around_one_value():
    data = from_samples([(8.0, 5.0, 1), (40.0, 5.0, -1)], 1)
    assert (data.xs, data.ys) == ((6, 42), (4, 6))


def test_the_windows_corners_go_to_the_trainings():
    data = Dataset((), (), (10, 18), (-3, -1))
    assert data.examples([(10, -3, 1), (18, -1, -1)]) == [((-2, -2), (1,)), ((2, 2), (-1,))]


@pytest.mark.parametrize(
    ("shape", "label", "draws", "point"),
    [
        ("xor", 1, [0.4, 0.5, 0.25], (0.95, 0.55)),
        ("xor", -1, [0.5, 0.5, 0.25], (-0.95, 0.55)),
        ("circle", 1, [0.5, 0.25], (0, 0.425)),
        ("circle", -1, [0.5, 1 / 12], (1.5 * sqrt(3) / 2, 0.75)),
        ("clusters", -1, [0.5, 0.75, 0.75, 0.25, 0.125, 0.125], (-0.85 + 0.33, -0.85 - 0.66)),
        ("spiral", -1, [0.5], (0, 0.975)),
    ],
)
def test_where_given_draws_put_a_point(shape, label, draws, point):
    assert SHAPES[shape](label, SimpleNamespace(random=iter(draws).__next__)) == pytest.approx(point)


def test_noise_adds_its_variance_on_each_axis():
    data = generated("clusters", 0.3, 1)
    for axis in (0, 1):
        squares = [(sample[axis] - 0.85 * sample[2]) ** 2 for sample in data.train + data.test]
        assert sum(squares) / 300 == pytest.approx(0.33**2 + 0.3**2, rel=0.2)


def test_the_first_point_follows_the_seeds_draws():
    random = Random(1)
    x, y, x_noise, y_noise = (2 * sum(random.random() for _ in range(3)) - 3 for _ in range(4))
    expected = round(0.85 + 0.33 * x + 0.2 * x_noise, 3), round(0.85 + 0.33 * y + 0.2 * y_noise, 3), 1
    assert generated("clusters", 0.2, 1).train[0] == expected


def test_a_point_on_the_windows_edge_is_drawn_again(monkeypatch):
    points = iter([(2.0, 0.0), (0.0, -2.0), *[(1.0, 1.0)] * 300])
    monkeypatch.setitem(SHAPES, "edge", lambda *_: next(points))
    assert generated("edge", 0, 1).train[0] == (1, 1, 1)
