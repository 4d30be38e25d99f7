"""In the plane, a ReLU network is a patchwork of convex regions, each with its own affine map."""

from math import fabs
from typing import NamedTuple

from .network import Dense, Network
from .patterns import Pattern, require_few, require_piecewise_affine, rounding_margin
from .polygons import Interval, Polygon, area, rectangle, split
from .vectors import Matrix, Number, Vector, times, transpose, vector


class Region(NamedTuple):
    """A convex polygon (anticlockwise), the units that are on inside it, and the network there."""

    vertices: Polygon
    pattern: Pattern
    affine: Dense

    @property
    def area(self) -> Number:
        return area(self.vertices)


Cell = tuple[Polygon, Pattern, Matrix]
"""A region under construction: each unit of the last layer seen is a row (a, b, c), for ax + by + c."""


def plane_regions(network: Network, xs: Interval, ys: Interval) -> tuple[Region, ...]:
    """One region for each on/off pattern that fills some area of the window xs × ys."""
    require_piecewise_affine(network)
    if network.sizes[0] != 2:
        raise ValueError(f"network: expected 2 inputs, got {network.sizes[0]}")
    bounds = (*vector(xs, "x range", 2), *vector(ys, "y range", 2))
    if not (bounds[0] < bounds[1] and bounds[2] < bounds[3]):
        raise ValueError(f"window: expected two ranges (low, high) with low < high, got {xs} and {ys}")
    margin = rounding_margin(network, bounds)
    left, right, bottom, top, zero, one = (
        float(x) if margin else x for x in vector((*bounds, 0, 1), "window")
    )
    reach = margin and margin * max(map(fabs, bounds))

    cells: list[Cell] = [
        (rectangle((left, right), (bottom, top)), (), ((one, zero, zero), (zero, one, zero)))
    ]
    for layer in network.layers:
        cells = [(polygon, pattern, composed(layer, rows)) for polygon, pattern, rows in cells]
        if layer.activation == "relu":
            cells = [
                (part, (*pattern, on), tuple([row if on[i] else (zero,) * 3 for i, row in enumerate(rows)]))
                for polygon, pattern, rows in cells
                for part, on in cut(polygon, rows, reach)
            ]
            require_few(cells, "regions")
    return tuple(
        Region(polygon, pattern, Dense([row[:2] for row in rows], [row[2] for row in rows]))
        for polygon, pattern, rows in cells
    )


def composed(layer: Dense, rows: Matrix) -> Matrix:
    """The layer's pre-activations, as affine functions of the point in the plane."""
    a, b, c = transpose(rows)
    return transpose((times(layer.weights, a), times(layer.weights, b), layer.affine(c)))


def cut(polygon: Polygon, lines: Matrix, reach: Number) -> list[tuple[Polygon, tuple[bool, ...]]]:
    """Each unit's line in turn cuts every part into an off side and an on side."""
    parts: list[tuple[Polygon, tuple[bool, ...]]] = [(polygon, ())]
    for line in lines:
        parts = [
            (side, (*on, is_on))
            for part, on in parts
            for side, is_on in zip(split(part, heights(line, part, reach)), (False, True), strict=True)
            if side
        ]
    return parts


def heights(line: Vector, polygon: Polygon, reach: Number) -> list[Number]:
    """ax + by + c at each vertex. In floats, a vertex within `reach` of the line is on it."""
    a, b, c = line
    values = [a * x + b * y + c for x, y in polygon]
    if not reach:
        return values
    noise = reach * (fabs(a) + fabs(b))
    return [0.0 if -noise <= value <= noise else value for value in values]
