"""Along a segment, a ReLU network is a broken line. Its pieces are computed, not sampled.

Walk along the segment as t goes from 0 to 1. Over a stretch where no unit switches, every value is
offset + t × slope. Each ReLU layer cuts the stretches where a pre-activation crosses zero.
At the end, neighbours that have the same slope are joined into one piece.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import fabs
from typing import NamedTuple

from . import rounding
from .batches import outputs
from .network import Dense, Network
from .patterns import MARGIN, Pattern, require_few, require_piecewise_affine, rounding_margin
from .second_opinion import corner_values, rounded_pieces, same_slice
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
    a, b = checked_ends(network, start, end)
    if rounding_margin(network, a, b):
        return pieces_in_floats(network, a, b)
    segment = uncut(a, b, margin=0)
    stretches = through_network(network, segment, margin=0)
    return joined(network, segment, stretches, margin=0)


def uncut(a: Vector, b: Vector, margin: Number) -> Stretch:
    """Before the first layer there is one stretch: the input itself, a + t × (b − a)."""
    zero, one = (0.0, 1.0) if margin else vector((0, 1), "t")
    return Stretch(zero, one, offset=a, slope=tuple([q - p for p, q in zip(a, b, strict=True)]))


def through_network(network: Network, segment: Stretch, margin: Number) -> list[Stretch]:
    """The segment, cut up by one layer after the other."""
    stretches = [segment]
    for layer in network.layers:
        stretches = through(layer, stretches, margin)
    return stretches


def through(layer: Dense, stretches: list[Stretch], margin: Number) -> list[Stretch]:
    """One more layer: its weights tilt each stretch, then its ReLU cuts it."""
    tilted = [through_weights(layer, stretch) for stretch in stretches]
    if layer.activation == "identity":
        return tilted
    spans = []
    for z in tilted:
        spans += [(z, low, high) for low, high in pairwise(cuts(z, margin))]
        require_few(len(spans), "pieces")
    return [through_relu(z, low, high) for z, low, high in spans]


def through_weights(layer: Dense, stretch: Stretch) -> Stretch:
    """W(offset + t × slope) + b = (W offset + b) + t × (W slope)."""
    offset, slope = layer.affine(stretch.offset), times(layer.weights, stretch.slope)
    return Stretch(stretch.low, stretch.high, offset, slope, stretch.pattern)


def cuts(z: Stretch, margin: Number) -> list[Number]:
    """The stretch's two ends and, between them, each t at which a pre-activation is 0."""
    zeros = [-offset / slope for offset, slope in zip(z.offset, z.slope, strict=True) if slope]
    found = [z.low]
    for t in sorted(zeros):
        if found[-1] + margin < t < z.high - margin:
            found.append(t)
    return [*found, z.high]


def through_relu(z: Stretch, low: Number, high: Number) -> Stretch:
    """Between two cuts no unit switches, so the middle tells which are on."""
    on = tuple([value > 0 for value in z.at((low + high) / 2)])
    return Stretch(low, high, masked(z.offset, on), masked(z.slope, on), (*z.pattern, on))


def masked(values: Vector, on: tuple[bool, ...]) -> Vector:
    """A unit that is off gives 0, as a fraction or a float like the rest."""
    return tuple([value if kept else value - value for value, kept in zip(values, on, strict=True)])


def joined(network: Network, segment: Stretch, stretches: list[Stretch], margin: Number) -> tuple[Piece, ...]:
    """A unit can switch without bending the output, so only a change of slope ends a piece."""

    def piece(first: Stretch, last: Stretch, switches: tuple[tuple[int, int], ...]) -> Piece:
        low, high = first.low, last.high
        return Piece(segment.at(low), segment.at(high), first.at(low), last.at(high), switches)

    noise = slope_noise(stretches, margin)
    pieces, first = [], stretches[0]
    for last, following in pairwise(stretches):
        if bends(first, following, noise):
            pieces.append(piece(first, last, switched(network, last.pattern, following.pattern)))
            first = following
    return (*pieces, piece(first, stretches[-1], switches=()))


def bends(before: Stretch, after: Stretch, noise: Number) -> bool:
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

    values = outputs(network, [between(a, b, t) for t in ts])
    gaps = []
    for t, output in zip(ts, values, strict=True):
        chord = between(values[0], values[-1], t)
        gaps += [abs(y - on_chord) for y, on_chord in zip(output, chord, strict=True)]
    return max(gaps)


# That was the idea. What follows guards it against rounding and wrong arguments.


def slope_noise(stretches: list[Stretch], margin: Number) -> Number:
    """The largest change of slope that is only rounding."""
    if not margin:
        return 0
    return margin * max(fabs(slope) for stretch in stretches for slope in stretch.slope)


def pieces_in_floats(network: Network, a: Vector, b: Vector) -> tuple[Piece, ...]:
    """Floats are quick. Where they cannot be trusted, fractions give a second opinion."""

    def by_fractions() -> tuple[Piece, ...]:
        ends = rounding.to_fractions(a), rounding.to_fractions(b)
        return rounded_pieces(slice_pieces(rounding.in_fractions(network), *ends))

    rounding.require_room(a, b, "segment")
    if not rounding.stays_in_range(network, (a, b)):
        return by_fractions()
    segment = uncut(a, b, MARGIN)
    stretches = through_network(network, segment, MARGIN)
    quick = joined(network, segment, stretches, MARGIN)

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
