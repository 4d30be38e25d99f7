"""Convex polygons, and how a straight line cuts them."""

from collections.abc import Sequence
from typing import TypeVar, cast

from .vectors import Number

Vertex = tuple[Number, Number]
Polygon = tuple[Vertex, ...]
Interval = tuple[Number, Number]
V = TypeVar("V", bound=tuple[Number, ...])


def rectangle(xs: Interval, ys: Interval) -> Polygon:
    """Its corners, anticlockwise."""
    return ((xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1]))


def split(polygon: Sequence[V], values: Sequence[Number]) -> tuple[tuple[V, ...], tuple[V, ...]]:
    """The parts where an affine function, given at the vertices, is ≤ 0 and > 0. One may be empty.

    A vertex may carry more numbers after x and y. They are interpolated along the sides, like x and y.
    """
    if max(values) <= 0:
        return tuple(polygon), ()
    if min(values) >= 0:
        return (), tuple(polygon)
    below, above = [], []
    p, at_p = polygon[-1], values[-1]
    for q, at_q in zip(polygon, values, strict=True):
        if at_p < 0 < at_q or at_q < 0 < at_p:
            t = at_p / (at_p - at_q)
            crossing = cast(V, tuple([a + t * (b - a) for a, b in zip(p, q, strict=True)]))
            below.append(crossing)
            above.append(crossing)
        if at_q <= 0:
            below.append(q)
        if at_q >= 0:
            above.append(q)
        p, at_p = q, at_q
    return tuple(below), tuple(above)


def border(below: Sequence[V], above: Sequence[V]) -> list[V]:
    """The ends of the cut between the two parts that `split` has made."""
    return [vertex for vertex in above if vertex in below]


def area(polygon: Polygon) -> Number:
    """The shoelace formula."""
    edges = zip(polygon, (*polygon[1:], polygon[0]), strict=True)
    return sum(p[0] * q[1] - q[0] * p[1] for p, q in edges) / 2
