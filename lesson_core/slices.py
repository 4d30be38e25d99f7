"""Along a segment, a ReLU network is a broken line. Its pieces are computed, not sampled.

Walk along the segment as t goes from 0 to 1. Over a stretch where no unit switches, every value is
offset + t × slope. Each ReLU layer cuts the stretches where a pre-activation crosses zero.
At the end, neighbours that have the same slope are joined into one piece.
"""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from .network import Dense, Network
from .numerics import rounding, unrolled
from .numerics.second_opinion import corner_values, rounded_pieces, same_slice
from .patterns import Pattern, Piece, has_floats, require_few, require_piecewise_affine
from .vectors import Number, Vector, times, vector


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
    a, b = checked_ends(network, start, end)
    if has_floats(network, a, b):
        return pieces_in_floats(network, a, b)
    segment = uncut(a, b, Fraction(0), Fraction(1))
    stretches = through_network(network, segment)
    return joined(network, segment, stretches)


def uncut(a: Vector, b: Vector, zero: Number, one: Number) -> Stretch:
    """Before the first layer there is one stretch: the input itself, a + t × (b − a)."""
    return Stretch(zero, one, offset=a, slope=tuple([q - p for p, q in zip(a, b, strict=True)]))


def through_network(network: Network, segment: Stretch) -> list[Stretch]:
    """The segment, cut up by one layer after the other."""
    stretches = [segment]
    for layer in network.layers:
        stretches = through(layer, stretches)
    return stretches


def through(layer: Dense, stretches: list[Stretch]) -> list[Stretch]:
    """One more layer: its weights tilt each stretch, then its ReLU cuts it."""
    tilted = [through_weights(layer, stretch) for stretch in stretches]
    if layer.activation == "identity":
        return tilted
    spans = []
    for z in tilted:
        spans += [(z, low, high) for low, high in pairwise(cuts(z))]
        require_few(len(spans), "pieces")
    return [through_relu(z, low, high) for z, low, high in spans]


def through_weights(layer: Dense, stretch: Stretch) -> Stretch:
    """W(offset + t × slope) + b = (W offset + b) + t × (W slope)."""
    offset, slope = layer.affine(stretch.offset), times(layer.weights, stretch.slope)
    return Stretch(stretch.low, stretch.high, offset, slope, stretch.pattern)


def cuts(z: Stretch) -> list[Number]:
    """The stretch's two ends and, between them, each t at which a pre-activation is 0."""
    zeros = [-offset / slope for offset, slope in zip(z.offset, z.slope, strict=True) if slope]
    return [z.low, *rounding.distinct_between(z.low, z.high, zeros), z.high]


def through_relu(z: Stretch, low: Number, high: Number) -> Stretch:
    """Between two cuts no unit switches, so the middle tells which are on."""
    on = tuple([value > 0 for value in z.at((low + high) / 2)])
    return Stretch(low, high, masked(z.offset, on), masked(z.slope, on), (*z.pattern, on))


def masked(values: Vector, on: tuple[bool, ...]) -> Vector:
    """A unit that is off gives 0, as a fraction or a float like the rest."""
    return tuple([value if kept else value - value for value, kept in zip(values, on, strict=True)])


def joined(network: Network, segment: Stretch, stretches: list[Stretch]) -> tuple[Piece, ...]:
    """A unit can switch without bending the output, so only a change of slope ends a piece."""

    def piece(first: Stretch, last: Stretch, switches: tuple[tuple[int, int], ...]) -> Piece:
        low, high = first.low, last.high
        return Piece(segment.at(low), segment.at(high), first.at(low), last.at(high), switches)

    noise = rounding.slope_noise([stretch.slope for stretch in stretches])
    pieces, first = [], stretches[0]
    for last, following in pairwise(stretches):
        if bends(first, following, noise):
            pieces.append(piece(first, last, switched(network, last.pattern, following.pattern)))
            first = following
    return (*pieces, piece(first, stretches[-1], switches=()))


def bends(before: Stretch, after: Stretch, noise: Number) -> bool:
    """Whether some output changes its slope by more than rounding does. With fractions, `noise` is 0."""
    return not all(-noise <= p - q <= noise for p, q in zip(before.slope, after.slope, strict=True))


def switched(network: Network, before: Pattern, after: Pattern) -> tuple[tuple[int, int], ...]:
    """The (layer, unit) pairs that are on in one pattern and off in the other."""
    relu_layers = [index for index, layer in enumerate(network.layers) if layer.activation == "relu"]
    pairs = []
    for layer, was_on, is_on in zip(relu_layers, before, after, strict=True):
        pairs += [(layer, unit) for unit in range(len(is_on)) if was_on[unit] != is_on[unit]]
    return tuple(pairs)


def departure_from_affine(network: Network, pieces: tuple[Piece, ...]) -> float:
    """The largest vertical distance between a slice and the chord through its two ends.

    It is reached at a kink. The network is also run between the kinks, and in floats, so that
    a straight slice is measured to be straight (to machine precision) rather than assumed to be.
    """

    def between(start: Sequence[float], end: Sequence[float], t: float) -> list[float]:
        return [p + t * (q - p) for p, q in zip(start, end, strict=True)]

    a, b = [float(x) for x in pieces[0].start], [float(x) for x in pieces[-1].end]
    axis = max(range(len(a)), key=lambda i: abs(b[i] - a[i]))
    evenly_spread = [step / 20 for step in range(21)]
    at_kinks = [(float(piece.end[axis]) - a[axis]) / (b[axis] - a[axis]) for piece in pieces]
    ts = evenly_spread + at_kinks

    values = unrolled.outputs(network, [between(a, b, t) for t in ts])
    gaps = []
    for t, output in zip(ts, values, strict=True):
        chord = between(values[0], values[-1], t)
        gaps += [abs(y - on_chord) for y, on_chord in zip(output, chord, strict=True)]
    return max(gaps)


# That was the idea. What follows guards it against rounding and wrong arguments.


def pieces_in_floats(network: Network, a: Vector, b: Vector) -> tuple[Piece, ...]:
    """Floats are quick. Where they cannot be trusted, fractions give a second opinion."""

    def by_fractions() -> tuple[Piece, ...]:
        ends = rounding.to_fractions(a), rounding.to_fractions(b)
        return rounded_pieces(slice_pieces(rounding.in_fractions(network), *ends))

    rounding.require_room(a, b, "segment")
    if not rounding.stays_in_range(network, (a, b)):
        return by_fractions()
    segment = uncut(a, b, 0.0, 1.0)
    stretches = through_network(network, segment)
    quick = joined(network, segment, stretches)

    sizes = rounding.output_sizes(network, (a, b))
    if min(rounding.reach_of(corner_values(quick))) >= rounding.SURE * max(sizes):
        return quick
    if rounding.live_outputs_are_sure(network, [a, *(segment.at(stretch.high) for stretch in stretches)]):
        return quick
    exact = by_fractions()
    return quick if same_slice(quick, exact, sizes) else exact


def checked_ends(network: Network, start: Iterable[Number], end: Iterable[Number]) -> tuple[Vector, Vector]:
    require_piecewise_affine(network)
    a, b = vector(start, "start", network.sizes[0]), vector(end, "end", network.sizes[0])
    if a == b:
        raise ValueError("segment: expected two different ends, got the same point twice")
    return a, b
