"""The workshop's coloured zones on a mesh of one cell, where their areas are known by hand."""

import pytest

from lesson_core.datasets import REACH
from lesson_core.figures.workshop.mesh import WINDOW, Sheet
from lesson_core.figures.workshop.outlines import above, winners
from lesson_core.polygons import area


def sheet_of(*units):
    """Each unit is a function of x, which goes from −1 to 1 across the window."""
    return Sheet([WINDOW], [[[unit(x / REACH) for x, _ in WINDOW]] for unit in units])


def share(outline):
    return sum(map(area, outline.polygons)) / (2 * REACH) ** 2


@pytest.mark.parametrize(
    ("units", "shares"),
    [
        ([lambda x: -x, lambda x: 0.5, lambda x: x], [0.25, 0.5, 0.25]),
        ([lambda x: 1, lambda x: 1], [1, 0]),
        ([lambda x: x, lambda x: x, lambda x: 0.5], [0.25, 0, 0.75]),
    ],
)
def test_the_highest_score_wins_and_a_tie_goes_to_the_first(units, shares):
    assert list(map(share, winners(sheet_of(*units)))) == pytest.approx(shares)


def test_a_zone_and_its_opposite_share_the_window():
    zones = above(sheet_of(lambda x: -x), 0, [-2, 0.5, 1])
    assert [share(zone) for zone in zones] == pytest.approx([1, 0.25, 0])
    assert [share(zone.opposite) for zone in zones] == pytest.approx([0, 0.75, 1])
