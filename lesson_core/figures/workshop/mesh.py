"""The window in convex cells, with what each unit gives at their corners.

For ReLU on the coordinates themselves, the cells are the network's regions, and nothing is approximate:
this is regions.py again, in floats and without its guards, for speed. Otherwise they are a grid's squares.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...datasets import REACH
from ...numerics import unrolled
from ...polygons import border, split
from .features import COORDINATES, inputs_at

Corner = tuple[float, float]
Cell = Sequence[Corner]
Values = Sequence[float]
WINDOW = [(-REACH, -REACH), (REACH, -REACH), (REACH, REACH), (-REACH, REACH)]
ROUNDING = 1e-10
"""A corner this close to a unit's line is on it: cutting there would leave a sliver."""
FINE, COARSE = 24, 12
"""The squares along a side of the grid: for the large map, and for a unit's thumbnail."""


class Sheet(NamedTuple):
    """One layer over the window. `heights[unit][cell]` lists that unit's values at that cell's corners."""

    cells: Sequence[Cell]
    heights: Sequence[Sequence[Values]]


class Mesh(NamedTuple):
    """`sheets` go from the inputs to the output. `borders` part the regions, if there are any."""

    sheets: list[Sheet]
    borders: list[list[Corner]] | None


def has_regions(shape: unrolled.Shape, features: Sequence[str]) -> bool:
    """Whether the network is affine by pieces in the plane, so that its mesh can be exact."""
    return shape.activations[0] in ("relu", "identity") and set(features) <= set(COORDINATES)


def exact_mesh(
    shape: unrolled.Shape, parameters: Values, features: Sequence[str], *, every_layer: bool
) -> Mesh:
    """Cut the window into the network's regions, one layer after the other.

    In a cell, each value of a layer is ax + by + c. `formulas` holds three rows for each cell: every unit's
    a, then every b, then every c. A hidden layer's sheet has the values before ReLU.
    """
    cells: list[Cell] = [WINDOW]
    borders, sheets = list[list[Corner]](), []
    a, b = ([float(name == coordinate) for name in features] for coordinate in COORDINATES)
    c = [0.0] * len(features)
    if every_layer:
        sheets.append(sheet_of(cells, [a, b, c]))
    formulas, start = with_bias_input(a, b, c), 0
    for layer, (inputs, outputs) in enumerate(pairwise(shape.sizes), start=1):
        end, is_hidden = start + outputs * (inputs + 1), layer < len(shape.sizes) - 1
        formulas = unrolled.product(inputs, outputs)(parameters[start:end], formulas)
        if every_layer or not is_hidden:
            sheets.append(sheet_of(cells, formulas))
        if is_hidden:
            cells, formulas = through_activation(cells, formulas, shape.activations[0] == "relu", borders)
        start = end
    return Mesh(sheets, borders)


def with_bias_input(a: Values, b: Values, c: Values, off: Sequence[int] = ()) -> list[Values]:
    """A cell's three rows as the next layer takes them: 0 for the units that are off, then the constant 1."""
    a, b, c = [*a, 0.0], [*b, 0.0], [*c, 1.0]
    for unit in off:
        a[unit] = b[unit] = c[unit] = 0.0
    return [a, b, c]


def sheet_of(cells: list[Cell], formulas: Sequence[Values]) -> Sheet:
    """Evaluate every unit's formula at the corners of every cell."""
    by_cell = []
    for rank, cell in enumerate(cells):
        lines = zip(*formulas[3 * rank : 3 * rank + 3], strict=True)
        by_cell.append([[a * x + b * y + c for x, y in cell] for a, b, c in lines])
    return Sheet(cells, list(zip(*by_cell, strict=True)))


def through_activation(
    cells: list[Cell], formulas: Sequence[Values], is_relu: bool, borders: list[list[Corner]]
) -> tuple[list[Cell], list[Values]]:
    """Give the cells and the formulas after a layer's activation, and add its cuts to `borders`."""
    parts, passed_on = [], list[Values]()
    for rank, cell in enumerate(cells):
        a, b, c = formulas[3 * rank : 3 * rank + 3]
        for part, off in cut(cell, list(zip(a, b, c, strict=True)), borders) if is_relu else [(cell, ())]:
            parts.append(part)
            passed_on += with_bias_input(a, b, c, off)
    return parts, passed_on


def cut(
    cell: Cell, lines: list[tuple[float, float, float]], borders: list[list[Corner]]
) -> list[tuple[Cell, tuple[int, ...]]]:
    """Cut a cell along each unit's line. Give its parts, each with the units that are off there."""
    done: list[tuple[Cell, tuple[int, ...]]] = []
    waiting: list[tuple[Cell, tuple[int, ...], int]] = [(cell, (), 0)]  # Each with the next unit to try.
    while waiting:
        part, off, first = waiting.pop()
        for unit in range(first, len(lines)):
            a, b, c = lines[unit]
            heights, blur = [a * x + b * y + c for x, y in part], ROUNDING * (abs(a) + abs(b))
            if max(heights) <= blur:
                off += (unit,)
            elif min(heights) < -blur:
                below, part = split(part, heights)
                waiting.append((below, (*off, unit), unit + 1))
                borders.append(border(below, part))
        done.append((part, off))
    return done


def sampled_mesh(
    shape: unrolled.Shape, parameters: Values, features: Sequence[str], *, every_layer: bool, side: int
) -> Mesh:
    """Run the network at the nodes of a grid, and give each square the values at its four corners."""
    inputs, cells, corners = grid(side, tuple(features))
    by_node = unrolled.values(shape, of_all_units=every_layer)(parameters, inputs)
    heights = [[(v[i], v[j], v[k], v[m]) for i, j, k, m in corners] for v in zip(*by_node, strict=True)]
    starts = accumulate(shape.sizes if every_layer else shape.sizes[-1:], initial=0)
    return Mesh([Sheet(cells, heights[start:end]) for start, end in pairwise(starts)], None)


@lru_cache(maxsize=4)
def grid(
    side: int, features: tuple[str, ...]
) -> tuple[Sequence[Values], list[list[Corner]], list[tuple[int, ...]]]:
    """The network's inputs at each node; the squares; and the ranks of each square's corners."""
    marks = [REACH * (2 * rank / side - 1) for rank in range(side + 1)]
    nodes = [(x, y) for y in marks for x in marks]
    firsts = [row * (side + 1) + column for row in range(side) for column in range(side)]
    corners: list[tuple[int, ...]] = [(i, i + 1, i + side + 2, i + side + 1) for i in firsts]
    return inputs_at(nodes, features), [[nodes[i] for i in square] for square in corners], corners
