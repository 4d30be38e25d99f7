"""Rows of cells, which the figures on convolution all draw."""

from collections.abc import Sequence

from ...kit import ColourScale, Number, Plot
from ...polygons import rectangle

WEIGHTS, VALUES = ColourScale(-2, 2), ColourScale(-12, 12, tone="green", negative="purple")


def row(plot: Plot, values: Sequence[Number], left: float, top: float, colours: ColourScale = VALUES) -> None:
    plot.cells([values], colours, at=(left, top))


def frame(plot: Plot, left: float, top: float, width: float) -> None:
    corners = rectangle((left, left + width), (top - 1, top))
    plot.line([*corners, corners[0]], tone="ink", width=2)
