"""In the plane, a ReLU network is a patchwork of convex regions, each with its own affine map.

Start from the whole window. Inside a region, a unit's pre-activation is ax + by + c, so the unit
switches along a straight line. Cut the region along each unit's line, and go on to the next layer.
"""

from typing import NamedTuple

from . import rounding
from .lines import Blur, heights, require_few_parts
from .network import Dense, Network
from .patterns import MARGIN, Pattern, require_few, require_piecewise_affine, rounding_margin
from .polygons import Interval, Polygon, rectangle, split
from .second_opinion import rounded_cells, same_patchwork
from .vectors import Matrix, Number, is_exact, times, transpose, vector


class Region(NamedTuple):
    """A convex polygon (anticlockwise), the units that are on inside it, and the network there."""

    vertices: Polygon
    pattern: Pattern
    affine: Dense

    @property
    def area(self) -> Number:
        return rounding.careful_area(self.vertices)


class Cell(NamedTuple):
    """A region under construction. Each unit is a row (a, b, c), which stands for ax + by + c."""

    polygon: Polygon
    pattern: Pattern
    rows: Matrix  # What the last layer seen gives.
    history: tuple[Matrix, ...]  # The pre-activations of every layer seen.


def plane_regions(network: Network, xs: Interval, ys: Interval) -> tuple[Region, ...]:
    """One region for each on/off pattern that fills some area of the window xs × ys."""
    window = checked_window(network, xs, ys)
    if is_exact(*window):
        return tuple(map(as_region, patchwork(network, window)))
    return tuple(map(as_region, patchwork_in_floats(network, window)))


def patchwork(network: Network, window: Polygon, blur: Blur = None) -> list[Cell]:
    """The window, cut up by one layer after the other."""
    cells = [uncut(window)]
    for layer in network.layers:
        cells = [through_weights(layer, cell) for cell in cells]
        if layer.activation == "relu":
            require_few_parts([(cell.polygon, cell.rows) for cell in cells], blur)
            cells = [part for cell in cells for part in through_relu(cell, blur)]
            require_few(len(cells), "regions")
    return cells


def uncut(window: Polygon) -> Cell:
    """Before the first layer there is one cell, and its two values are x and y themselves."""
    zero, one = vector((0, 1), "row") if is_exact(*window) else (0.0, 1.0)
    return Cell(window, pattern=(), rows=((one, zero, zero), (zero, one, zero)), history=())


def through_weights(layer: Dense, cell: Cell) -> Cell:
    """Weights and biases change the cell's formulas, not its shape."""
    rows = composed(layer, cell.rows)
    return Cell(cell.polygon, cell.pattern, rows, (*cell.history, rows))


def composed(layer: Dense, rows: Matrix) -> Matrix:
    """W(ax + by + c) + bias = (Wa)x + (Wb)y + (Wc + bias)."""
    a, b, c = transpose(rows)
    return transpose((times(layer.weights, a), times(layer.weights, b), layer.affine(c)))


def through_relu(cell: Cell, blur: Blur) -> list[Cell]:
    """ReLU cuts the cell. In each part, a unit that is on keeps its formula; one that is off gives 0."""
    zero = cell.rows[0][0] - cell.rows[0][0]  # A fraction or a float, like the rest.
    silent = (zero, zero, zero)
    parts = []
    for polygon, on in cut(cell.polygon, cell.rows, blur):
        rows = tuple([row if is_on else silent for row, is_on in zip(cell.rows, on, strict=True)])
        parts.append(Cell(polygon, (*cell.pattern, on), rows, cell.history))
    return parts


def cut(polygon: Polygon, lines: Matrix, blur: Blur) -> list[tuple[Polygon, tuple[bool, ...]]]:
    """Each unit's line in turn cuts every part into an off side and an on side."""
    parts: list[tuple[Polygon, tuple[bool, ...]]] = [(polygon, ())]
    for line in lines:
        uncut_parts, parts = parts, []
        for part, on in uncut_parts:
            off_side, on_side = split(part, heights(line, part, blur))
            if off_side:
                parts.append((off_side, (*on, False)))
            if on_side:
                parts.append((on_side, (*on, True)))
    return parts


def as_region(cell: Cell) -> Region:
    weights = [(a, b) for a, b, _ in cell.rows]
    biases = [c for _, _, c in cell.rows]
    return Region(cell.polygon, cell.pattern, Dense(weights, biases))


# That was the idea. What follows guards it against rounding and wrong arguments.


def patchwork_in_floats(network: Network, window: Polygon) -> list[Cell]:
    """Floats are quick. Where they cannot be trusted, fractions give a second opinion."""

    def by_fractions() -> list[Cell]:
        cells = patchwork(rounding.in_fractions(network), rounding.exact_polygon(window))
        return rounded_cells(cells, window)

    if not rounding.stays_in_range(network, window):
        return by_fractions()
    x_reach, y_reach = reach = rounding.reach_of(window)
    cells = patchwork(network, window, blur=(MARGIN * x_reach, MARGIN * y_reach))
    quick = [cell for cell in cells if rounding.has_width(cell.polygon, reach)]

    if rounding.lines_are_sure(network, window, [(cell.pattern, cell.history) for cell in quick]):
        return quick
    exact = by_fractions()
    return quick if same_patchwork(quick, exact, window) else exact


def checked_window(network: Network, xs: Interval, ys: Interval) -> Polygon:
    """The window's corners: fractions if every number given is exact, and floats otherwise."""
    require_piecewise_affine(network)
    if network.sizes[0] != 2:
        raise ValueError(f"network: expected 2 inputs, got {network.sizes[0]}")
    (left, right), (bottom, top) = vector(xs, "x range", 2), vector(ys, "y range", 2)
    if left >= right or bottom >= top:
        raise ValueError(f"window: expected two ranges (low, high) with low < high, got {xs} and {ys}")
    if rounding_margin(network, (left, right, bottom, top)):
        left, right, bottom, top = map(float, (left, right, bottom, top))
        rounding.require_room((left,), (right,), "x range")
        rounding.require_room((bottom,), (top,), "y range")
    return rectangle((left, right), (bottom, top))
