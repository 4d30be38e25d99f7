from fractions import Fraction as F

import pytest

from lesson_core import WORKED_NETWORK, Dense, Network, plane_regions
from lesson_core.patterns import pattern_at
from lesson_core.polygons import split
from lesson_core.regions import cut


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
        (Network([Dense([[1], [1]], [0, 0])]), (0, 1), "expected 2 inputs, got 1"),
        (Network([Dense([[1, 1]], [0], "sigmoid")]), (0, 1), "layer 1: .*got sigmoid"),
        (WORKED_NETWORK, (1, 0), "low < high"),
        (WORKED_NETWORK, (1, 1), "low < high"),
        (WORKED_NETWORK, (0, 1, 2), "x range: expected 2"),
    ],
)
def test_refusals(network, xs, message):
    with pytest.raises(ValueError, match=message):
        plane_regions(network, xs, (0, 1))


@pytest.mark.parametrize(("ys", "message"), [((1, 1), "low < high"), ((0, 1, 2), "y range: expected 2")])
def test_a_wrong_y_range(ys, message):
    with pytest.raises(ValueError, match=message):
        plane_regions(WORKED_NETWORK, (0, 1), ys)


def test_a_cut_through_two_vertices_repeats_neither():
    a, b, c, d = (0, 0), (1, 0), (1, 1), (0, 1)
    assert split((a, b, c, d), [0, 1, 0, -1]) == ((a, c, d), (a, b, c))


def test_a_float_window_gives_float_maps():
    (region,) = plane_regions(Network([Dense([[F(1, 3), 1]], [0])]), (0, 1.0), (0, 1))
    assert region.affine == Dense([[1 / 3, 1]], [0])


def test_a_unit_at_exactly_zero_is_off():
    assert pattern_at(WORKED_NETWORK, [-4, 2]) == ((True, False),)


@pytest.fixture
def no_cutting(monkeypatch):
    monkeypatch.setattr("lesson_core.regions.cut", lambda *_: pytest.fail("regions were built"))


def set_limit(monkeypatch, limit):
    for module in ("patterns", "numerics.lines"):
        monkeypatch.setattr(f"lesson_core.{module}.MOST_CELLS", limit)


@pytest.mark.parametrize("kind", [F, float])
def test_too_many_regions_are_refused_before_any_is_built(kind, no_cutting):
    tangents = [(kind(2 * t), -1, -t * t) for t in range(300)]
    with pytest.raises(ValueError, match="at most 20000 regions"):
        plane_regions(one_layer(tangents), (-1, 300), (-1, 300**2))


@pytest.mark.parametrize(
    ("lines", "count"),
    [
        pytest.param([(1.0, 0, -t / 300) for t in range(300)], 301, id="parallel"),
        pytest.param([(t, -t, 0) for t in range(1, 301)], 2, id="repeated"),
        pytest.param(
            [(0.1 * t, 0.3 * t, 0.07 * t) for t in range(1, 301)], 2, id="repeated, but for rounding"
        ),
    ],
)
def test_many_lines_that_make_few_regions_are_computed(lines, count):
    assert len(plane_regions(one_layer(lines), (-1, 1), (-1, 1))) == count


@pytest.mark.parametrize("kind", [F, float])
@pytest.mark.parametrize(
    ("lines", "count"),
    [
        pytest.param([(F(t, 5), -1, -F(t * t, 100)) for t in range(-3, 4)], 29, id="general position"),
        pytest.param([(t, 1, -F(t + 7, 10)) for t in range(-5, 5)], 20, id="through a point"),
        pytest.param([(i, 1 - i, F(t, 3)) for t in range(-4, 5) for i in (0, 1)], 36, id="grid"),
        pytest.param(
            [(F(t, 10), F(3 * t, 10), F(t, 70)) for t in (1, -3, 7)] + [(1, 0, 0)], 4, id="repeated"
        ),
        pytest.param(
            [(t, 1, -F(3 * t + 10, 10)) for t in (-3, -1, 2, 5)],
            5,
            id="meeting on the edge, but for rounding",
        ),
        pytest.param([(F(1, 10), F(2, 10), -F(3, 10)), (1, 0, 0)], 2, id="touching a corner"),
        pytest.param([(t, 1, -1) for t in (-3, -1, 2, 5)], 5, id="meeting on the edge"),
    ],
)
def test_the_limit_is_met_exactly(lines, count, kind, monkeypatch, request):
    network = one_layer([[kind(value) for value in line] for line in lines])
    set_limit(monkeypatch, count)
    assert len(plane_regions(network, (-1, 1), (-1, 1))) == count
    set_limit(monkeypatch, count - 1)
    request.getfixturevalue("no_cutting")
    with pytest.raises(ValueError, match=f"at most {count - 1} regions"):
        plane_regions(network, (-1, 1), (-1, 1))


def test_a_layers_regions_are_counted_over_all_cells_before_one_is_cut(monkeypatch):
    # |x| and |y| fold the window into four quarters. In each, 3 lines by 3 make 16 regions.
    fold = Dense([[1, 0], [-1, 0], [0, 1], [0, -1]], [0] * 4, "relu")
    grid = Dense([[1, 1, 0, 0]] * 3 + [[0, 0, 1, 1]] * 3, [-1, -2, -3] * 2, "relu")
    set_limit(monkeypatch, 64)
    assert len(plane_regions(Network([fold, grid]), (-4, 4), (-4, 4))) == 64

    def first_layer_only(polygon, lines, blur):
        assert len(lines) == 4
        return cut(polygon, lines, blur)

    set_limit(monkeypatch, 63)
    monkeypatch.setattr("lesson_core.regions.cut", first_layer_only)
    with pytest.raises(ValueError, match="at most 63 regions"):
        plane_regions(Network([fold, grid]), (-4, 4), (-4, 4))
