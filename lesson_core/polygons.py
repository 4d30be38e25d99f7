"""Convex polygons, and how a straight line cuts them."""

from collections.abc import Sequence

from .vectors import Number

Point = tuple[Number, Number]
Polygon = tuple[Point, ...]
Interval = tuple[Number, Number]


def rectangle(xs: Interval, ys: Interval) -> Polygon:
    """Its corners, anticlockwise."""
    return ((xs[0], ys[0]), (xs[1], ys[0]), (xs[1], ys[1]), (xs[0], ys[1]))


def split(polygon: Polygon, values: Sequence[Number]) -> tuple[Polygon, Polygon]:
    """The parts where an affine function, given at the vertices, is ≤ 0 and > 0. One may be empty."""
    if max(values) <= 0:
        return polygon, ()
    if min(values) >= 0:
        return (), polygon
    below, above = [], []
    p, at_p = polygon[-1], values[-1]
    for q, at_q in zip(polygon, values, strict=True):
        if at_p < 0 < at_q or at_q < 0 < at_p:
            t = at_p / (at_p - at_q)
            crossing = (p[0] + t * (q[0] - p[0]), p[1] + t * (q[1] - p[1]))
            below.append(crossing)
            above.append(crossing)
        if at_q <= 0:
            below.append(q)
        if at_q >= 0:
            above.append(q)
        p, at_p = q, at_q
    return tuple(below), tuple(above)


def area(polygon: Polygon) -> Number:
    """The shoelace formula."""
    edges = zip(polygon, (*polygon[1:], polygon[0]), strict=True)
    return sum(p[0] * q[1] - q[0] * p[1] for p, q in edges) / 2
