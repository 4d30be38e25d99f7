"""The window in convex cells, with what each unit gives at their corners.

For ReLU on the coordinates themselves, the cells are the network's regions, and nothing is approximate:
this is regions.py again, in floats and without its guards, for speed. Otherwise they are a grid's squares.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from ...datasets import REACH
from ...experiments import unrolled
from .features import COORDINATES, inputs_at

Spot = tuple[float, float]
Values = Sequence[float]
WINDOW = [(-REACH, -REACH), (REACH, -REACH), (REACH, REACH), (-REACH, REACH)]
ROUNDING = 1e-10
FINE, COARSE = 24, 12


class Sheet(NamedTuple):
    """One layer over the window. `heights[unit][cell]` lists that unit's values at that cell's corners."""

    cells: list[list[Spot]]
    heights: Sequence[Sequence[Values]]


class Mesh(NamedTuple):
    """`sheets` go from the inputs to the output. `borders` part the regions, if there are any."""

    sheets: list[Sheet]
    borders: list[list[Spot]] | None


def has_regions(shape: unrolled.Shape, features: Sequence[str]) -> bool:
    return shape.activation in ("relu", "identity") and set(features) <= set(COORDINATES)


def exact_mesh(
    shape: unrolled.Shape, parameters: Values, features: Sequence[str], *, every_layer: bool
) -> Mesh:
    """In a cell, a layer's values are ax + by + c. A hidden layer's sheet has them before ReLU."""
    cells, borders, sheets = [WINDOW], list[list[Spot]](), []
    a, b = ([float(name == coordinate) for name in features] for coordinate in COORDINATES)
    formulas: Sequence[Values] = [(*a, 0.0), (*b, 0.0), (*[0.0] * len(features), 1.0)]  # Three for each cell.
    if every_layer:
        sheets.append(sheet_of(cells, [formula[:-1] for formula in formulas]))
    start = 0
    for layer, (inputs, outputs) in enumerate(pairwise(shape.sizes), start=1):
        own, start = parameters[start : start + outputs * (inputs + 1)], start + outputs * (inputs + 1)
        formulas = unrolled.product(inputs, outputs)(own, formulas)
        if every_layer or layer == len(shape.sizes) - 1:
            sheets.append(sheet_of(cells, formulas))
        if layer < len(shape.sizes) - 1:
            cells, formulas = through_activation(cells, formulas, shape.activation == "relu", borders)
    return Mesh(sheets, borders)


def sheet_of(cells: list[list[Spot]], formulas: Sequence[Values]) -> Sheet:
    by_cell = [
        [
            [a * x + b * y + c for x, y in cell]
            for a, b, c in zip(*formulas[3 * rank : 3 * rank + 3], strict=True)
        ]
        for rank, cell in enumerate(cells)
    ]
    return Sheet(cells, list(zip(*by_cell, strict=True)))


def through_activation(
    cells: list[list[Spot]], formulas: Sequence[Values], is_relu: bool, borders: list[list[Spot]]
) -> tuple[list[list[Spot]], list[Values]]:
    parts, silenced = [], list[Values]()
    for rank, cell in enumerate(cells):
        all_a, all_b, all_c = formulas[3 * rank : 3 * rank + 3]
        pieces = cut(cell, list(zip(all_a, all_b, all_c, strict=True)), borders) if is_relu else [(cell, ())]
        for piece, off in pieces:
            a, b, c = [*all_a, 0.0], [*all_b, 0.0], [*all_c, 1.0]
            for unit in off:
                a[unit] = b[unit] = c[unit] = 0.0
            parts.append(piece)
            silenced += (a, b, c)
    return parts, silenced


def cut(
    cell: list[Spot], lines: list[tuple[float, float, float]], borders: list[list[Spot]]
) -> list[tuple[list[Spot], tuple[int, ...]]]:
    """The cell's pieces, each with the units that are off there."""
    done: list[tuple[list[Spot], tuple[int, ...]]] = []
    waiting: list[tuple[list[Spot], tuple[int, ...], int]] = [(cell, (), 0)]
    while waiting:
        piece, off, first = waiting.pop()
        for unit in range(first, len(lines)):
            a, b, c = lines[unit]
            heights, blur = [a * x + b * y + c for x, y in piece], ROUNDING * (abs(a) + abs(b))
            if max(heights) <= blur:
                off += (unit,)
            elif min(heights) < -blur:
                below, piece, border = halves(piece, heights)
                waiting.append((below, (*off, unit), unit + 1))
                borders.append(border)
        done.append((piece, off))
    return done


def halves(cell: list[Spot], heights: Values) -> tuple[list[Spot], list[Spot], list[Spot]]:
    """Below 0, above 0, and the segment between them."""
    below, above, border = [], [], []
    (x0, y0), before = cell[-1], heights[-1]
    for corner, height in zip(cell, heights, strict=True):
        if (height > 0) != (before > 0):
            t = before / (before - height)
            border.append(crossing := (x0 + t * (corner[0] - x0), y0 + t * (corner[1] - y0)))
            below.append(crossing)
            above.append(crossing)
        (above if height > 0 else below).append(corner)
        (x0, y0), before = corner, height
    return below, above, border


def sampled_mesh(
    shape: unrolled.Shape, parameters: Values, features: Sequence[str], *, every_layer: bool, side: int
) -> Mesh:
    inputs, cells, corners = grid(side, tuple(features))
    by_node = unrolled.values(shape, of_all_units=every_layer)(parameters, inputs)
    heights = [[(v[i], v[j], v[k], v[m]) for i, j, k, m in corners] for v in zip(*by_node, strict=True)]
    starts = accumulate(shape.sizes if every_layer else shape.sizes[-1:], initial=0)
    return Mesh([Sheet(cells, heights[start:end]) for start, end in pairwise(starts)], None)


@lru_cache(maxsize=4)
def grid(
    side: int, features: tuple[str, ...]
) -> tuple[Sequence[Values], list[list[Spot]], list[tuple[int, ...]]]:
    """The network's inputs at each node; the squares; and the ranks of each square's corners."""
    marks = [REACH * (2 * rank / side - 1) for rank in range(side + 1)]
    nodes = [(x, y) for y in marks for x in marks]
    firsts = [row * (side + 1) + column for row in range(side) for column in range(side)]
    corners: list[tuple[int, ...]] = [(i, i + 1, i + side + 2, i + side + 1) for i in firsts]
    return inputs_at(nodes, features), [[nodes[i] for i in square] for square in corners], corners
