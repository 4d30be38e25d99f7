"""Where in the plane a network with one output answers + and where it answers −."""

from typing import NamedTuple

from .polygons import Polygon, Vertex, border, split
from .regions import Region


class Decision(NamedTuple):
    """The polygons where the output is ≤ 0, those where it is > 0, and the segments where it changes sign."""

    negative: list[Polygon]
    positive: list[Polygon]
    frontier: list[list[Vertex]]


def exact_decision(regions: tuple[Region, ...]) -> Decision:
    """Within a region the output is affine, so the frontier is one straight cut."""
    decision = Decision([], [], [])
    for polygon, _, affine in regions:
        a, b, c = map(float, (*affine.weights[0], *affine.biases))
        below, above = split(polygon, [a * x + b * y + c for x, y in polygon])
        if below:
            decision.negative.append(below)
        if above:
            decision.positive.append(above)
        if above and below:
            decision.frontier.append(border(below, above))
    return decision
