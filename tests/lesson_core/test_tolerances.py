"""Each allowance for rounding, from just inside and from just outside."""

from contextlib import nullcontext
from fractions import Fraction as F

import pytest

from lesson_core import Dense, Network, slice_pieces
from lesson_core.figures.workshop.outlines import chained
from lesson_core.kit import Plot
from lesson_core.kit.scale import Scale
from lesson_core.numerics import lines, rounding
from lesson_core.numerics.second_opinion import same_slice


@pytest.mark.parametrize(("beyond", "is_held"), [(0.5e-9, True), (2e-9, False)])
def test_a_plot_holds_a_point_a_billionth_past_any_side(beyond, is_held):
    plot = Plot((0, 1), (0, 1))
    sides = [(-beyond, 0.5), (1 + beyond, 0.5), (0.5, -beyond), (0.5, 1 + beyond)]
    assert [plot.holds(at) for at in sides] == [is_held] * 4


@pytest.mark.parametrize(("inset", "ticks"), [(1e-10, range(6)), (1e-8, range(1, 5))])
def test_an_axis_that_stops_a_hair_short_keeps_its_end_ticks(inset, ticks):
    assert list(Scale((inset, 5 - inset)).ticks) == list(ticks)


@pytest.mark.parametrize(("inset", "ticks"), [(1e-10, [1, 10, 100, 1000]), (1e-8, [10, 100])])
def test_so_does_a_logarithmic_one(inset, ticks):
    assert list(Scale((1 + inset, 1000 * (1 - inset)), log=True).ticks) == ticks


@pytest.mark.parametrize(("gap", "is_refused"), [(0.5e-9, True), (2e-9, False)])
@pytest.mark.parametrize("size", [1e-20, -1.0, 1e20])
def test_two_ends_must_differ_within_nine_digits(size, gap, is_refused):
    refusal = pytest.raises(ValueError, match="segment: expected ends that floats can tell well apart")
    with refusal if is_refused else nullcontext():
        rounding.require_room((size, 3.0), (size * (1 + gap), 3.0), "segment")


@pytest.mark.parametrize(("kind", "gap", "count"), [(float, 0.5e-12, 1), (float, 2e-12, 2), (F, 1e-15, 2)])
def test_two_kinks_are_one_within_twelve_digits_and_only_in_floats(kind, gap, count):
    assert len(rounding.distinct_between(kind(0), kind(1), [kind(0.5), kind(0.5 + gap)])) == count


def test_slopes_are_noisy_past_twelve_digits_and_only_in_floats():
    assert rounding.slope_noise([(2.0, -300.0), (1.0, 5.0)]) == pytest.approx(3e-10, abs=0)
    assert rounding.slope_noise([(F(2), F(-300))]) == 0


def test_a_vertex_within_the_blur_is_on_the_line():
    # The line 2x − 3y = 0 is blurred by 2 × 0.25 + 3 × 0.5 = 2.
    vertices = ((1.0, 0.0), (1.25, 0.0), (-1.0, 0.0), (-1.25, 0.0))
    assert lines.heights((2, -3, 0), vertices, (0.25, 0.5)) == [0, 2.5, 0, -2.5]
    assert lines.heights((2, -3, 0), vertices, None) == [2, 2.5, -2, -2.5]


@pytest.mark.parametrize(
    ("shift", "blur", "last_added"),
    [(F(0), None, 2), (F(1, 10**20), None, 3), (1e-7, (1e-6, 1e-6), 2), (1e-5, (1e-6, 1e-6), 3)],
)
def test_three_lines_through_one_point_make_six_parts_and_otherwise_seven(shift, blur, last_added):
    window = tuple((F(x), F(y)) for x, y in [(-2, -1), (2, -1), (2, 1), (-2, 1)])
    assert list(lines.parts_added(window, [(1, 0, 0), (0, 1, 0), (1, 1, shift)], blur)) == [1, 2, last_added]


@pytest.mark.parametrize(
    ("gap", "agrees"), [(0.9e-9, True), (-0.9e-9, True), (1.1e-9, False), (-1.1e-9, False)]
)
def test_a_quick_slice_must_match_the_exact_one_to_nine_digits(gap, agrees):
    (exact,) = slice_pieces(Network([Dense([[1000.0]], [0.0])]), [0.0], [1.0])
    quick = exact._replace(end_output=(1000 * (1 + gap),))
    assert same_slice([quick], [exact], sizes=[1000.0]) == agrees


@pytest.mark.parametrize(("gap", "count"), [(1e-7, 1), (-1e-7, 1), (2e-6, 2), (-2e-6, 2)])
def test_two_segments_of_an_outline_join_within_a_millionth(gap, count):
    assert len(chained([((0, 0), (1, 2)), ((1 + gap, 2), (3, 3))])) == count
