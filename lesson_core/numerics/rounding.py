"""When floats can be trusted with pieces and regions. Read slices.py and regions.py first.

A float holds 16 digits, between about 10⁻³⁰⁸ and 10³⁰⁸. A sum that is much smaller than its terms has
lost digits: 10⁸ + 0.1 − 10⁸ keeps only 7. So each value is compared with the size of its terms, which
is what the network would give if every weight, bias and input were positive.
"""

import sys
from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import fabs, inf, isclose
from operator import mul

from ..network import Dense, Network
from ..patterns import MARGIN, Pattern
from ..polygons import Polygon, area
from ..vectors import Matrix, Number, Vector, is_exact

SURE = 1e-7
"""A value smaller than this share of its terms has fewer than 9 right digits."""

SMALLEST, LARGEST = 1e-290, 1e290
"""The range of floats, less some room for their last digits and for sums."""

ADVICE = "rescale the numbers, or give them all as fractions"


def reach_of(points: Sequence[Vector]) -> list[float]:
    """The largest size of each coordinate."""
    return [max(map(fabs, values)) for values in zip(*points, strict=True)]


def distinct_between(low: Number, high: Number, values: Iterable[Number]) -> list[Number]:
    """The values strictly between two ends, in order, each once. Floats that nearly meet are one value."""
    margin = MARGIN if isinstance(low, float) else 0
    found = [low]
    for value in sorted(values):
        if found[-1] + margin < value < high - margin:
            found.append(value)
    return found[1:]


def slope_noise(slopes: Sequence[Vector]) -> Number:
    """The largest change between these slopes that is only rounding."""
    return 0 if is_exact(*slopes) else MARGIN * max(reach_of(slopes))


def term_sizes(layer: Dense, sizes: Sequence[float]) -> list[float]:
    """|W| × sizes + |b|: for each unit, the size of the terms in its pre-activation."""
    return [
        sum(map(mul, map(fabs, row), sizes), fabs(bias))
        for row, bias in zip(layer.weights, layer.biases, strict=True)
    ]


def stays_in_range(network: Network, points: Sequence[Vector]) -> bool:
    """Whether no product on the way through the network can overflow, or vanish."""

    def least(rows: Iterable[Iterable[Number]]) -> float:
        return min([fabs(value) for row in rows for value in row if value], default=inf)

    # The coefficient of an input starts at 1, whatever the size of that input.
    sizes = [max(1.0, size) for size in reach_of(points)]
    smallest = min(1.0, least(points))
    if max(sizes) > LARGEST:
        return False
    for layer in network.layers:
        sizes = term_sizes(layer, sizes)
        smallest = min(smallest * least(layer.weights), least([layer.biases]))
        if smallest < SMALLEST or max(sizes) > LARGEST:
            return False
    return True


def lines_are_sure(
    network: Network, window: Polygon, patches: Sequence[tuple[Pattern, tuple[Matrix, ...]]]
) -> bool:
    """Whether, in each patch, each unit's ax + by + c stands clear of rounding somewhere in the window."""
    (left, bottom), _, (right, top), _ = window
    x, y = (left + right) / 2, (bottom + top) / 2
    half_width, half_height = right - x, top - y

    def are_sure(rows: Matrix, sizes: list[float]) -> bool:
        for (a, b, c), size in zip(rows, sizes, strict=True):
            peak = fabs(a * x + b * y + c) + fabs(a) * half_width + fabs(b) * half_height
            if peak < SURE * size:
                return False
        return True

    sizes, relus_before = reach_of(window), 0
    for index, layer in enumerate(network.layers):
        sizes = term_sizes(layer, sizes)
        ancestors = {pattern[:relus_before]: history[index] for pattern, history in patches}
        for pattern, rows in ancestors.items():
            # The sizes with every unit on serve all patches, and are nearly always enough.
            if not (are_sure(rows, sizes) or are_sure(rows, sizes_in_patch(network, window, pattern, index))):
                return False
        if layer.activation == "relu":
            relus_before += 1
    return True


def sizes_in_patch(network: Network, window: Polygon, pattern: Pattern, index: int) -> list[float]:
    """The size of the terms in layer `index`, leaving out the earlier units that are off."""
    sizes, states = reach_of(window), iter(pattern)
    for layer in network.layers[:index]:
        sizes = term_sizes(layer, sizes)
        if layer.activation == "relu":
            sizes = [size if on else 0.0 for size, on in zip(sizes, next(states), strict=True)]
    return term_sizes(network.layers[index], sizes)


def output_sizes(network: Network, points: Sequence[Vector]) -> list[float]:
    """The size of the terms in each output, for inputs no larger than these points."""
    sizes = reach_of(points)
    for layer in network.layers:
        sizes = term_sizes(layer, sizes)
    return sizes


def live_outputs_are_sure(network: Network, kinks: Sequence[Vector]) -> bool:
    """Whether a slice's outputs stand clear of rounding. A unit that is clearly off passes none on."""
    passes = [network.forward(point) for point in kinks]
    sizes = reach_of(kinks)
    for index, layer in enumerate(network.layers):
        sizes = term_sizes(layer, sizes)
        if layer.activation == "relu":
            highest = map(max, zip(*(steps[index].z for steps in passes), strict=True))
            sizes = [0.0 if z < -SURE * size else size for z, size in zip(highest, sizes, strict=True)]
    peaks = reach_of([steps[-1].h for steps in passes])
    return all(peak >= SURE * max(sizes) for peak, size in zip(peaks, sizes, strict=True) if size)


def has_width(polygon: Polygon, reach: Sequence[float]) -> bool:
    """Whether a polygon is thicker than the last digit of the window's coordinates."""
    x0, y0 = polygon[0]
    moved = tuple([((x - x0) / reach[0], (y - y0) / reach[1]) for x, y in polygon])
    length = max([fabs(x) + fabs(y) for x, y in moved])
    return area(moved) > sys.float_info.epsilon * length


def careful_area(polygon: Polygon) -> Number:
    """For a small polygon far from the origin, the terms of the shoelace formula cancel out."""
    quick = area(polygon)
    if is_exact(*polygon):
        return quick
    x_reach, y_reach = reach_of(polygon)
    if max(SMALLEST, SURE * x_reach * y_reach) < quick < LARGEST:
        return quick
    (exact,) = to_floats([area(exact_polygon(polygon))], "area")
    return quick if isclose(quick, exact, rel_tol=1e-6) else exact


def require_room(start: Vector, end: Vector, what: str) -> None:
    """Between two floats that share nine digits, too few others lie to place anything."""
    if all(fabs(q - p) <= 1e-9 * max(fabs(p), fabs(q)) for p, q in zip(start, end, strict=True)):
        got = " and ".join(", ".join(map(str, point)) for point in (start, end))
        raise ValueError(f"{what}: expected ends that floats can tell well apart, got {got}; {ADVICE}")


def to_fractions(values: Iterable[Number]) -> Vector:
    """Every float is a fraction, exactly."""
    return tuple([Fraction(value) for value in values])


def exact_polygon(polygon: Polygon) -> Polygon:
    return tuple((Fraction(x), Fraction(y)) for x, y in polygon)


def in_fractions(network: Network) -> Network:
    return Network(
        Dense(map(to_fractions, layer.weights), to_fractions(layer.biases), layer.activation)
        for layer in network.layers
    )


def to_floats(values: Sequence[Number], what: str) -> Vector:
    """The nearest floats, unless one of them would be infinite or would pass for 0."""
    for value in values:
        size = max(value, -value)
        if size > sys.float_info.max or 0 < size < sys.float_info.min:
            extreme = "large" if size > 1 else "small"
            raise ValueError(f"{what}: expected what a float can hold, got too {extreme} a number; {ADVICE}")
    return tuple(map(float, values))
