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
    across, up = ([low + (high - low) * i / GRID for i in range(GRID + 1)] for low, high in (xs, ys))
    nodes = [(x, y) for y in up for x in across]
    value: dict[Point, float] = {
        node: output for node, (output,) in zip(nodes, outputs(network, nodes), strict=True)
    }
    decision = Decision([], [], [])
    for bottom, top in pairwise(up):
        squares = [rectangle(side, (bottom, top)) for side in pairwise(across)]
        for signs, group in groupby(squares, lambda square: {value[corner] > 0 for corner in square}):
            run = list(group)
            if len(signs) == 1:  # Neighbours of one colour are drawn as one band.
                cells = [rectangle((run[0][0][0], run[-1][1][0]), (bottom, top))]
            else:
                cells = [half for square in run for half in (square[:3], (*square[2:], square[0]))]
            for cell in cells:
                decision.add(cell, [value[corner] for corner in cell])
    return decision
