"""Each guard on floats, on both sides of its threshold."""

from fractions import Fraction as F
from itertools import pairwise

import pytest

from lesson_core import Dense, Network, Piece, plane_regions, regions, slice_pieces
from lesson_core.numerics import rounding, second_opinion
from lesson_core.numerics.lines import crossings, heights, most_parts, require_few_parts
from lesson_core.polygons import area, rectangle

WINDOW = rectangle((10.0, 14.0), (100.0, 120.0))


def test_each_axis_has_its_own_blur():
    # The noise is 2 × 0.5 + 4 × 0.125.
    points = ((0.75, 0.0), (-0.75, 0.0), (0.8125, 0.0))
    assert heights((2.0, 4.0, 0.0), points, (0.5, 0.125)) == [0, 0, 1.625]


def test_a_vague_crossing_does_not_merge_two_sharp_ones():
    # At t = 0.5 ± 0.25, 0.4 ± 0.01 and 0.6 ± 0.01. The last two lines only touch the chord's ends.
    at_ends = [[-2, 2], [-40, 60], [-60, 40], [-1, 0], [1, 0]]
    assert crossings([(1, 0, 0)] * 5, at_ends, (1.0, 1.0)) == 2


def test_a_line_through_the_end_of_a_chord_does_not_cross_it():
    assert crossings([(1, 0, 0)] * 4, [[-1, 0], [1, 0], [0, 1], [0, -1]], None) == 0


@pytest.mark.parametrize(("a", "b"), [(1, 0), (0, 1)])
@pytest.mark.parametrize(("gap", "count"), [(1e-10, 2), (1e-8, 3)])
def test_rounding_is_relative_to_the_window(a, b, gap, count):
    network = Network([Dense([[a, b], [a, b]], [0, -gap], "relu")])
    assert len(plane_regions(network, (-1000, 1000), (-1000, 1000))) == count


@pytest.mark.parametrize(("start", "end"), [(1e15, 10**15 + 1), (10**15, 1e15 + 1)])
def test_one_float_end_brings_in_the_guards(start, end):
    with pytest.raises(ValueError, match="tell well apart"):
        slice_pieces(Network([Dense([[1]], [0])]), [start], [end])


def test_the_lazy_caterers_numbers():
    assert [most_parts(lines) for lines in range(6)] == [1, 2, 4, 7, 11, 16]


def test_counting_stops_once_the_limit_is_out_of_reach(monkeypatch):
    # Each polygon may give 4 parts, and gives 1. After three of the five, 3 + 2 × 4 is the most.
    counted = []
    monkeypatch.setattr("lesson_core.numerics.lines.MOST_CELLS", 13)
    monkeypatch.setattr("lesson_core.numerics.lines.parts_added", lambda *cut: counted.append(cut) or [])
    require_few_parts([(WINDOW, [(0, 0, 1)] * 2)] * 5, None)
    assert len(counted) == 3


@pytest.mark.parametrize(("share", "sure"), [(0.99e-7, False), (1.01e-7, True)])
@pytest.mark.parametrize("c", [-130.0, -162.0])
def test_a_line_is_sure_if_its_peak_stands_clear_of_its_terms(share, sure, c):
    # On the window, 3x + y goes from 130 to 162: the peak is 32. The first two layers pass the bias on.
    size = 32 / share
    layers = [Dense([[0, 0]], [size], "relu"), Dense([[1]], [0], "relu"), Dense([[1]], [0])]
    clear, row = ((0.0, 0.0, size),), ((3.0, 1.0, c),)
    cells = [(((True,), (True,)), (clear, clear, row)), (((True,), (False,)), (clear, clear, row))]
    assert rounding.lines_are_sure(Network(layers), WINDOW, cells) is sure


@pytest.mark.parametrize(("height", "wide"), [(1e-13, False), (1e-12, True)])
def test_width_is_measured_against_each_axis_reach(height, wide):
    assert rounding.has_width(((0.0, 0.0), (1e-3, 0.0), (0.0, height)), (1e-3, 500.0)) is wide


@pytest.mark.parametrize(("thickness", "wide"), [(2.0**-52, False), (2.0**-48, True)])
def test_a_slanted_sliver(thickness, wide):
    sliver = ((0.0, 0.0), (1000.0, 1.0), (0.0, thickness))
    assert rounding.has_width(sliver, (1000.0, 1.0)) is wide


@pytest.mark.parametrize(("x", "y"), [(1e6, 1e6), (1e12, 1), (1, 1e12)])
def test_a_small_area_far_from_the_origin(x, y):
    left, right, bottom, top = 1.1 * x, 1.1000003 * x, 1.3 * y, 1.3000007 * y
    square = rectangle((left, right), (bottom, top))
    assert rounding.careful_area(square) == pytest.approx((right - left) * (top - bottom), rel=1e-12)


def test_an_area_that_keeps_six_digits_is_the_shoelaces():
    square = rectangle((1.1, 1.1001), (1.3, 1.30003))
    assert rounding.careful_area(square) == area(square) != (1.1001 - 1.1) * (1.30003 - 1.3)


def cell(polygon=WINDOW, row=(1.0, 0.0, 986.0), pattern=()):
    return regions.Patch(polygon, pattern, (row,), ())


@pytest.mark.parametrize(
    ("other", "same"),
    [
        (cell(), True),
        (cell(pattern=((True,),)), False),
        (cell(rectangle((10, 14 + 3e-9), (100, 120 + 19e-9))), True),
        (cell(rectangle((10, 14 + 5e-9), (100, 120))), False),
        (cell(rectangle((10, 14), (100, 120 + 21e-9))), False),
        (cell(WINDOW[:3]), False),
        (cell(row=(1.0, 0.0, 986 + 0.9e-6)), True),
        (cell(row=(1.0, 0.0, 986 + 1.1e-6)), False),
        (cell(row=(1 + 1e-7, 0.0, 986.0)), False),
    ],
)
def test_two_patchworks_agree_to_nine_digits(other, same):
    # The window is 4 by 20, and the output peaks at 1000.
    assert second_opinion.same_patchwork([other], [cell()], WINDOW) is same


def line_through(*corners):
    return [Piece((p[0],), (q[0],), p[1:], q[1:], ()) for p, q in pairwise(corners)]


@pytest.mark.parametrize(
    ("first", "second", "same"), [(0.9e-6, 0.9e-10, True), (1.1e-6, 0, False), (0, 1.1e-10, False)]
)
def test_two_slices_agree_to_nine_digits_or_to_rounding(first, second, same):
    # The first output peaks at 1000. The second is 0, from terms of size 100.
    exact = line_through((0, 0, 0), (1, 1000, 0), (2, 0, 0), (3, 500, 0), (4, 0, 0))
    quick = line_through((0, 0, 0), (1, 1000, 0), (2, 0, 0), (2, 0, 0), (3, 500 + first, second), (4, 0, 0))
    assert second_opinion.same_slice(quick, exact, (1000, 100)) is same


def test_a_piece_of_no_length_has_its_ends_value():
    assert second_opinion.value_at(line_through((1, 5), (1, 7), (2, 9)), (1,)) == [7]


def test_floats_that_fractions_confirm_are_kept(monkeypatch):
    network = Network(
        [Dense([[0.3, 0.7], [0.3, 0.7]], [0.11, 0.11], "relu"), Dense([[1, -1], [F(1, 3), 1]], [0, 0])]
    )

    def answers():
        found = plane_regions(network, (-1, 1), (-1, 1))
        return found, [region.area for region in found], slice_pieces(network, (-1, -0.3), (1, 0.9))

    in_doubt = answers()
    monkeypatch.setattr(rounding, "SURE", 0)
    assert in_doubt == answers()
    monkeypatch.setattr(rounding, "SURE", 1e9)
    assert in_doubt == answers()


@pytest.mark.parametrize(("width", "wide"), [(1e-13, False), (1e-12, True)])
def test_an_upright_sliver(width, wide):
    assert rounding.has_width(((0.0, 0.0), (width, 0.0), (0.0, 1.0)), (500.0, 1.0)) is wide
