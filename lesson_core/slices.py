"""Along a segment, a ReLU network is a broken line. Its pieces are computed, not sampled."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import fabs
from typing import NamedTuple

from .batches import outputs
from .network import Dense, Network
from .patterns import Pattern, require_few, require_piecewise_affine, rounding_margin
from .vectors import Number, Vector, times, vector


class Piece(NamedTuple):
    """A straight piece: its two ends, the outputs there, and the (layer, unit) pairs that end it."""

    start: Vector
    end: Vector
    start_output: Vector
    end_output: Vector
    switches: tuple[tuple[int, int], ...]


class Stretch(NamedTuple):
    """For t from `low` to `high` along the segment, a layer gives offset + t × slope."""

    low: Number
    high: Number
    offset: Vector
    slope: Vector
    pattern: Pattern = ()

    def at(self, t: Number) -> Vector:
        return tuple([a + t * b for a, b in zip(self.offset, self.slope, strict=True)])


def slice_pieces(network: Network, start: Iterable[Number], end: Iterable[Number]) -> tuple[Piece, ...]:
    """The maximal straight pieces of the network's output from `start` to `end`, in order."""
    require_piecewise_affine(network)
    a, b = vector(start, "start", network.sizes[0]), vector(end, "end", network.sizes[0])
    if a == b:
        raise ValueError("segment: expected two different ends, got the same point twice")
    margin = rounding_margin(network, a, b)
    ends = vector((0.0, 1.0) if margin else (0, 1), "t")
    segment = Stretch(ends[0], ends[1], a, tuple(q - p for p, q in zip(a, b, strict=True)))

    stretches = [segment]
    for layer in network.layers:
        stretches = [part for stretch in stretches for part in through(layer, stretch, margin)]
        require_few(stretches, "pieces")

    # A unit can switch without bending the output, so only a change of slope ends a piece.
    noise = margin and margin * max(fabs(slope) for stretch in stretches for slope in stretch.slope)
    relu_layers = [index for index, layer in enumerate(network.layers) if layer.activation == "relu"]
    pieces, first = [], stretches[0]
    for last, following in zip(stretches, [*stretches[1:], None], strict=True):
        if following and all(
            -noise <= p - q <= noise for p, q in zip(first.slope, following.slope, strict=True)
        ):
            continue
        switches = tuple(
            (layer, unit)
            for layer, before, after in zip(
                relu_layers, last.pattern, (following or last).pattern, strict=True
            )
            for unit in range(len(before))
            if before[unit] != after[unit]
        )
        low, high = first.low, last.high
        pieces.append(Piece(segment.at(low), segment.at(high), first.at(low), last.at(high), switches))
        first = following or last
    return tuple(pieces)


def through(layer: Dense, stretch: Stretch, margin: Number) -> Iterator[Stretch]:
    """One more layer: the stretch is cut wherever a pre-activation crosses zero."""
    z = stretch._replace(offset=layer.affine(stretch.offset), slope=times(layer.weights, stretch.slope))
    if layer.activation == "identity":
        yield z
        return
    cuts = [z.low]
    for t in sorted(-a / b for a, b in zip(z.offset, z.slope, strict=True) if b):
        if cuts[-1] + margin < t < z.high - margin:
            cuts.append(t)
    for low, high in pairwise([*cuts, z.high]):
        on = tuple([value > 0 for value in z.at((low + high) / 2)])
        yield Stretch(low, high, masked(z.offset, on), masked(z.slope, on), (*z.pattern, on))


def masked(values: Vector, on: tuple[bool, ...]) -> Vector:
    return tuple([value if kept else value - value for value, kept in zip(values, on, strict=True)])


def departure_from_affine(network: Network, pieces: tuple[Piece, ...]) -> float:
    """The largest vertical distance between a slice and the chord through its two ends.

    It is reached at a kink. The network is also run between the kinks, and in floats, so that
    a straight slice is measured to be straight (to machine precision) rather than assumed to be.
    """
    a, b = [float(x) for x in pieces[0].start], [float(x) for x in pieces[-1].end]
    axis = max(range(len(a)), key=lambda i: abs(b[i] - a[i]))
    ts = [step / 20 for step in range(21)]
    ts += [(float(piece.end[axis]) - a[axis]) / (b[axis] - a[axis]) for piece in pieces]
    values = outputs(network, [[p + t * (q - p) for p, q in zip(a, b, strict=True)] for t in ts])
    return max(
        abs(y - (first + t * (last - first)))
        for t, output in zip(ts, values, strict=True)
        for y, first, last in zip(output, values[0], values[-1], strict=True)
    )
