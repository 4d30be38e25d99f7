"""Lines ax + by + c = 0 across a convex polygon, and how many parts they cut it into.

A new line adds one part, and one more at each point where it crosses the earlier lines.
So the parts can be counted without being built, which is far quicker.
"""

from collections.abc import Iterator, Sequence
from math import fabs

from ..patterns import MOST_CELLS, require_few
from ..polygons import Polygon, border, split
from ..vectors import Matrix, Number, Vector

Blur = tuple[float, float] | None
"""How far rounding may have moved a point, along x and along y. None with fractions."""


def heights(line: Vector, polygon: Polygon, blur: Blur) -> list[Number]:
    """ax + by + c at each vertex. A vertex within `blur` of the line is on it."""
    a, b, c = line
    values = [a * x + b * y + c for x, y in polygon]
    if blur is None:
        return values
    noise = height_noise(line, blur)
    return [0.0 if -noise <= value <= noise else value for value in values]


def height_noise(line: Vector, blur: tuple[float, float]) -> float:
    a, b, _ = line
    return blur[0] * fabs(a) + blur[1] * fabs(b)


def parts_added(polygon: Polygon, lines: Matrix, blur: Blur) -> Iterator[int]:
    """For each line that cuts the polygon somewhere new, how many parts it adds."""
    earlier: list[Vector] = []
    for line in lines:
        below, above = split(polygon, heights(line, polygon, blur))
        if not (below and above):
            continue
        shared = border(below, above)
        chord = (min(shared), max(shared))
        at_ends = [heights(other, chord, blur) for other in earlier]
        is_repeated = [0, 0] in at_ends
        if not is_repeated:
            yield 1 + crossings(earlier, at_ends, blur)
            earlier.append(line)


def crossings(lines: list[Vector], at_ends: list[list[Number]], blur: Blur) -> int:
    """At how many different points the lines cross a chord, given their heights at its two ends."""
    places = []
    for line, (first, last) in zip(lines, at_ends, strict=True):
        if first < 0 < last or last < 0 < first:
            t = first / (first - last)
            if blur is None:
                places.append((t, t))
            else:
                doubt = height_noise(line, blur) / fabs(first - last)
                places.append((t - doubt, t + doubt))

    count = 0
    reached: Number = 0
    for low, high in sorted(places, key=lambda place: place[1]):
        if low > reached:  # Places that overlap are one point.
            count, reached = count + 1, high
    return count


def most_parts(lines: int) -> int:
    """At best, each line crosses all the earlier ones: 1 + (1 + 2 + … + lines)."""
    return 1 + lines * (lines + 1) // 2


def require_few_parts(cuts: Sequence[tuple[Polygon, Matrix]], blur: Blur) -> None:
    """Refuse, before any cutting, if these polygons and their lines would make too many regions."""
    at_least = len(cuts)
    at_most = sum(most_parts(len(lines)) for _, lines in cuts)
    for polygon, lines in cuts:
        if at_most <= MOST_CELLS:
            return
        at_most -= most_parts(len(lines)) - 1
        for added in parts_added(polygon, lines, blur):
            at_least += added
            at_most += added
            require_few(at_least, "regions")
