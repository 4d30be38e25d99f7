from fractions import Fraction as F

import pytest

from lesson_core import WORKED_NETWORK, Dense, Network, plane_regions


def one_layer(lines):
    return Network([Dense([line[:2] for line in lines], [line[2] for line in lines], "relu")])


def test_the_worked_network_has_four_regions():
    regions = {region.pattern: region for region in plane_regions(WORKED_NETWORK, (-8, 8), (-3, 3))}
    assert {pattern: region.affine.weights[0] for (pattern,), region in regions.items()} == {
        (False, False): (0, 0),
        (True, False): (F("0.05"), F("0.15")),
        (False, True): (F("-0.1"), F("-0.2")),
        (True, True): (F("-0.05"), F("-0.05")),
    }
    assert set(regions[((True, False),)].vertices) == {(0, 0), (-6, 3), (-8, 3), (-8, F(8, 3))}


@pytest.mark.parametrize(("units", "count"), [(3, 7), (5, 16)])
def test_prince_lines_in_general_position(units, count):
    tangents_to_a_parabola = [(2 * t, -1, -t * t) for t in range(units)]
    assert len(plane_regions(one_layer(tangents_to_a_parabola), (-50, 50), (-50, 50))) == count


@pytest.mark.parametrize("kind", [F, float])
@pytest.mark.parametrize(
    ("lines", "areas"),
    [
        pytest.param([(1, 0, 0), (1, 0, "-0.5")], [1, 1, 2], id="parallel"),
        pytest.param([("0.1", "0.3", 0), ("0.3", "0.9", 0)], [2, 2], id="equal"),
        pytest.param([(1, 1, 0), (-1, -1, 0)], [2, 2], id="opposite"),
        pytest.param([(0, 0, 0), (0, 0, 1), (0, 0, -1)], [4], id="zero rows"),
        pytest.param([(1, 0, 0), (0, 1, 0), (1, 1, 0)], [0.5, 0.5, 0.5, 0.5, 1, 1], id="through a point"),
        pytest.param([(1, 0, -1), (1, 1, -2), (1, 0, 5)], [4], id="on the edge, at a corner, outside"),
    ],
)
def test_degenerate_boundaries(lines, areas, kind):
    network = one_layer([[kind(value) for value in line] for line in lines])
    assert sorted(region.area for region in plane_regions(network, (-1, 1), (-1, 1))) == pytest.approx(areas)


def test_three_float_lines_through_a_point_leave_no_sliver():
    lines = [(a, b, -(a * 0.1 + b * 0.7)) for a, b in [(0.1, 0.3), (0.7, -0.2), (0.3, 0.6)]]
    assert len(plane_regions(one_layer(lines), (-1, 1), (-1, 1))) == 6


@pytest.mark.parametrize(
    ("network", "xs", "message"),
    [
        (Network([Dense([[1]], [0])]), (0, 1), "expected 2 inputs, got 1"),
        (Network([Dense([[1, 1]], [0], "sigmoid")]), (0, 1), "got sigmoid"),
        (WORKED_NETWORK, (1, 0), "low < high"),
    ],
)
def test_refusals(network, xs, message):
    with pytest.raises(ValueError, match=message):
        plane_regions(network, xs, (0, 1))
