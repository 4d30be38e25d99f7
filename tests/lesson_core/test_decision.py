import pytest

from lesson_core import Dense, Network, plane_regions
from lesson_core.decision import exact_decision
from lesson_core.polygons import area


def test_the_exact_decision_map_of_a_diamond():
    taxicab = Dense([[1, 0], [-1, 0], [0, 1], [0, -1]], [0] * 4, "relu")
    diamond = Network([taxicab, Dense([[-1] * 4], [1])])
    decision = exact_decision(plane_regions(diamond, (-2, 2), (-2, 2)))
    assert (sum(map(area, decision.positive)), sum(map(area, decision.negative))) == (2, 14)
    assert len(decision.frontier) == 4


def exact(network, xs, ys):
    return exact_decision(plane_regions(network, xs, ys))


def test_the_positive_side_of_a_slanted_line():
    # x + 2y > 6.1 cuts a triangle of 2.9 by 1.45 off the top right corner.
    negative, positive, frontier = exact(Network([Dense([[1, 2]], [-6.1])]), (1.0, 5.0), (-1.0, 2.0))
    assert sum(map(area, positive)) == pytest.approx(2.9 * 1.45 / 2, abs=1e-3)
    assert sum(map(area, negative)) == pytest.approx(12 - 2.9 * 1.45 / 2, abs=1e-3)
    assert all(x + 2 * y > 6.099 for polygon in positive for x, y in polygon)
    assert all(x + 2 * y < 6.101 for polygon in negative for x, y in polygon)
    assert all(abs(x + 2 * y - 6.1) < 1e-3 for segment in frontier for x, y in segment)
    assert sum(abs(p[0] - q[0]) for p, q in frontier) == pytest.approx(2.9, abs=1e-3)


def test_an_output_of_exactly_zero_is_not_positive():
    network = Network([Dense([[1, 0]], [-0.5], "relu")])
    decision = exact(network, (0, 1), (0, 1))
    assert sum(map(area, decision.positive)) == pytest.approx(0.5)
