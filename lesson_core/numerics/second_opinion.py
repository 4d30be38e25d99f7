"""Where floats are in doubt, the same numbers are run again as fractions, which settle it.

If the two agree, the floats' answer stands: it takes near-coincidences for what they were meant to be.
Otherwise the exact answer is rounded and replaces it.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import dist, fabs, hypot

from ..patterns import MARGIN, Patch, Piece
from ..polygons import Polygon, Vertex
from ..vectors import Number, Vector, times
from .rounding import ADVICE, has_width, reach_of, to_floats

CLOSE = 1e-9
"""Two answers agree if they differ by less than this share of the window, and of each output."""


def rounded_pieces(exact: Sequence[Piece]) -> tuple[Piece, ...]:
    """Exact pieces in floats. One whose ends become the same float is left out, if it is not a step."""
    values = [to_floats(value, "output") for value in corner_values(exact)]
    height = max(hypot(*value) for value in values)
    pieces = []
    for piece, (at_start, at_end) in zip(exact, pairwise(values), strict=True):
        start, end = tuple(map(float, piece.start)), tuple(map(float, piece.end))
        if start != end:
            pieces.append(piece._replace(start=start, end=end, start_output=at_start, end_output=at_end))
        elif dist(at_start, at_end) > CLOSE * height:
            raise ValueError(f"expected a slope that floats can follow, got a step at {end}; {ADVICE}")
        elif pieces:
            switches = set(pieces[-1].switches) ^ set(piece.switches)
            pieces[-1] = pieces[-1]._replace(switches=tuple(sorted(switches)))
    return (*pieces[:-1], pieces[-1]._replace(switches=()))


def corner_values(pieces: Sequence[Piece]) -> list[Vector]:
    return [pieces[0].start_output, *(piece.end_output for piece in pieces)]


def same_slice(quick: Sequence[Piece], exact: Sequence[Piece], sizes: Sequence[float]) -> bool:
    """Whether two broken lines meet at the corners of both. `sizes` are those of each output's terms."""
    peaks = reach_of(corner_values(exact))
    # An output that is mere rounding, for its own terms and beside the other outputs, need not match.
    allowed = [CLOSE * peak + MARGIN * min(size, max(peaks)) for peak, size in zip(peaks, sizes, strict=True)]
    for pieces, others in ((quick, exact), (exact, quick)):
        points = [pieces[0].start, *(piece.end for piece in pieces)]
        for point, values in zip(points, corner_values(pieces), strict=True):
            if not are_within(values, value_at(others, point), allowed):
                return False
    return True


def value_at(pieces: Sequence[Piece], point: Vector) -> list[Number]:
    """The outputs at a point of the segment, read off the broken line."""

    def along(x: Vector) -> float:
        return dist(pieces[0].start, x)

    piece = pieces[bisect_left(pieces[:-1], along(point), key=lambda piece: along(piece.end))]
    if piece.start == piece.end:
        return list(piece.end_output)
    t = dist(piece.start, point) / dist(piece.start, piece.end)
    return [p + t * (q - p) for p, q in zip(piece.start_output, piece.end_output, strict=True)]


def rounded_patches(exact: Sequence[Patch], window: Polygon) -> list[Patch]:
    """Exact patches in floats, less those that are too thin for floats to hold."""
    patches, reach = [], reach_of(window)
    for patch in exact:
        polygon = tuple(dict.fromkeys((float(x), float(y)) for x, y in patch.polygon))
        if has_width(polygon, reach):
            rows = tuple(to_floats(row, "affine map") for row in patch.rows)
            patches.append(patch._replace(polygon=polygon, rows=rows))
    return patches


def same_patchwork(quick: Sequence[Patch], exact: Sequence[Patch], window: Polygon) -> bool:
    """Whether they have the same patterns, on the same polygons, with the same outputs."""
    if [patch.pattern for patch in quick] != [patch.pattern for patch in exact]:
        return False
    (left, bottom), _, (right, top), _ = window
    allowed_shift = [CLOSE * (right - left), CLOSE * (top - bottom)]
    peaks = reach_of([outputs_at(patch, vertex) for patch in exact for vertex in patch.polygon])
    allowed_error = [CLOSE * peak for peak in peaks]

    def follows(patch: Patch, other: Patch) -> bool:
        return all(
            any(are_within(vertex, near, allowed_shift) for near in other.polygon)
            and are_within(outputs_at(patch, vertex), outputs_at(other, vertex), allowed_error)
            for vertex in patch.polygon
        )

    return all(follows(a, b) and follows(b, a) for a, b in zip(quick, exact, strict=True))


def outputs_at(patch: Patch, point: Vertex) -> Vector:
    return times(patch.rows, (*point, 1.0))


def are_within(u: Sequence[Number], v: Sequence[Number], allowed: Sequence[float]) -> bool:
    return all(fabs(p - q) <= gap for p, q, gap in zip(u, v, allowed, strict=True))
