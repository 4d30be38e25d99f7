"""Where in the plane a network with one output answers + and where it answers −."""

from itertools import groupby, pairwise
from typing import NamedTuple

from .batches import outputs
from .network import Network
from .polygons import Point, Polygon, rectangle, split
from .regions import Region

GRID = 24


class Decision(NamedTuple):
    """The polygons where the output is ≤ 0, those where it is > 0, and the segments where it changes sign."""

    negative: list[Polygon]
    positive: list[Polygon]
    frontier: list[list[Point]]

    def add(self, polygon: Polygon, values: list[float]) -> None:
        below, above = split(polygon, values)
        if below:
            self.negative.append(below)
        if above:
            self.positive.append(above)
        if above and below:
            self.frontier.append([vertex for vertex in above if vertex in below])


def exact_decision(regions: tuple[Region, ...]) -> Decision:
    """Within a region the output is affine, so the frontier is one straight cut."""
    decision = Decision([], [], [])
    for polygon, _, affine in regions:
        a, b, c = map(float, (*affine.weights[0], *affine.biases))
        decision.add(polygon, [a * x + b * y + c for x, y in polygon])
    return decision


def sampled_decision(network: Network, xs: tuple[float, float], ys: tuple[float, float]) -> Decision:
    """A smooth network has no regions: it is sampled on a grid, and taken as affine in between."""
    across, up = grid_lines(*xs), grid_lines(*ys)
    nodes = [(x, y) for y in up for x in across]
    value: dict[Point, float] = {
        node: output for node, (output,) in zip(nodes, outputs(network, nodes), strict=True)
    }

    def signs(square: Polygon) -> set[bool]:
        return {value[corner] > 0 for corner in square}

    decision = Decision([], [], [])
    for bottom, top in pairwise(up):
        row = [rectangle(side, (bottom, top)) for side in pairwise(across)]
        for found, neighbours in groupby(row, signs):
            squares = list(neighbours)
            cells = [band(squares)] if len(found) == 1 else triangles(squares)
            for cell in cells:
                decision.add(cell, [value[corner] for corner in cell])
    return decision


def grid_lines(low: float, high: float) -> list[float]:
    return [low + (high - low) * i / GRID for i in range(GRID + 1)]


def band(squares: list[Polygon]) -> Polygon:
    """Neighbours of one colour are drawn as one rectangle."""
    (bottom_left, _, _, top_left), (_, bottom_right, top_right, _) = squares[0], squares[-1]
    return (bottom_left, bottom_right, top_right, top_left)


def triangles(squares: list[Polygon]) -> list[Polygon]:
    """Three values always fit an affine function; four may not."""
    halves: list[Polygon] = []
    for a, b, c, d in squares:
        halves += [(a, b, c), (c, d, a)]
    return halves
