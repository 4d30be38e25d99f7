"""In the plane, a ReLU network is a patchwork of convex regions, each with its own affine map.

Start from the whole window. Inside a region, a unit's pre-activation is ax + by + c, so the unit
switches along a straight line. Cut the region along each unit's line, and go on to the next layer.
"""

from typing import NamedTuple

from .network import Dense, Network
from .numerics import rounding
from .numerics.lines import Blur, heights, require_few_parts
from .numerics.second_opinion import rounded_patches, same_patchwork
from .patterns import MARGIN, Patch, Pattern, has_floats, require_few, require_piecewise_affine
from .polygons import Interval, Polygon, rectangle, split
from .vectors import Matrix, Number, is_exact, times, transpose, vector


class Region(NamedTuple):
    """A convex polygon (anticlockwise), the units that are on inside it, and the network there."""

    vertices: Polygon
    pattern: Pattern
    affine: Dense

    @property
    def area(self) -> Number:
        return rounding.careful_area(self.vertices)


def plane_regions(network: Network, xs: Interval, ys: Interval) -> tuple[Region, ...]:
    """One region for each on/off pattern that fills some area of the window xs × ys."""
    window = checked_window(network, xs, ys)
    if is_exact(*window):
        return tuple(map(as_region, patchwork(network, window)))
    return tuple(map(as_region, patchwork_in_floats(network, window)))


def patchwork(network: Network, window: Polygon, blur: Blur = None) -> list[Patch]:
    """The window, cut up by one layer after the other."""
    patches = [uncut(window)]
    for layer in network.layers:
        patches = [through_weights(layer, patch) for patch in patches]
        if layer.activation == "relu":
            require_few_parts([(patch.polygon, patch.rows) for patch in patches], blur)
            patches = [part for patch in patches for part in through_relu(patch, blur)]
            require_few(len(patches), "regions")
    return patches


def uncut(window: Polygon) -> Patch:
    """Before the first layer there is one patch, and its two values are x and y themselves."""
    zero, one = vector((0, 1), "row") if is_exact(*window) else (0.0, 1.0)
    return Patch(window, pattern=(), rows=((one, zero, zero), (zero, one, zero)), history=())


def through_weights(layer: Dense, patch: Patch) -> Patch:
    """Weights and biases change the patch's formulas, not its shape."""
    rows = composed(layer, patch.rows)
    return Patch(patch.polygon, patch.pattern, rows, (*patch.history, rows))


def composed(layer: Dense, rows: Matrix) -> Matrix:
    """W(ax + by + c) + bias = (Wa)x + (Wb)y + (Wc + bias)."""
    a, b, c = transpose(rows)
    return transpose((times(layer.weights, a), times(layer.weights, b), layer.affine(c)))


def through_relu(patch: Patch, blur: Blur) -> list[Patch]:
    """ReLU cuts the patch. In each part, a unit that is on keeps its formula; one that is off gives 0."""
    zero = patch.rows[0][0] - patch.rows[0][0]  # A fraction or a float, like the rest.
    silent = (zero, zero, zero)
    parts = []
    for polygon, on in cut(patch.polygon, patch.rows, blur):
        rows = tuple([row if is_on else silent for row, is_on in zip(patch.rows, on, strict=True)])
        parts.append(Patch(polygon, (*patch.pattern, on), rows, patch.history))
    return parts


def cut(polygon: Polygon, lines: Matrix, blur: Blur) -> list[tuple[Polygon, tuple[bool, ...]]]:
    """Each unit's line in turn cuts every part into an off side and an on side."""
    parts: list[tuple[Polygon, tuple[bool, ...]]] = [(polygon, ())]
    for line in lines:
        uncut_parts, parts = parts, []
        for part, on in uncut_parts:
            off_side, on_side = split(part, heights(line, part, blur))
            if off_side:
                parts.append((off_side, (*on, False)))
            if on_side:
                parts.append((on_side, (*on, True)))
    return parts


def as_region(patch: Patch) -> Region:
    weights = [(a, b) for a, b, _ in patch.rows]
    biases = [c for _, _, c in patch.rows]
    return Region(patch.polygon, patch.pattern, Dense(weights, biases))


# That was the idea. What follows guards it against rounding and wrong arguments.


def patchwork_in_floats(network: Network, window: Polygon) -> list[Patch]:
    """Floats are quick. Where they cannot be trusted, fractions give a second opinion."""

    def by_fractions() -> list[Patch]:
        patches = patchwork(rounding.in_fractions(network), rounding.exact_polygon(window))
        return rounded_patches(patches, window)

    if not rounding.stays_in_range(network, window):
        return by_fractions()
    x_reach, y_reach = reach = rounding.reach_of(window)
    patches = patchwork(network, window, blur=(MARGIN * x_reach, MARGIN * y_reach))
    quick = [patch for patch in patches if rounding.has_width(patch.polygon, reach)]

    if rounding.lines_are_sure(network, window, [(patch.pattern, patch.history) for patch in quick]):
        return quick
    exact = by_fractions()
    return quick if same_patchwork(quick, exact, window) else exact


def checked_window(network: Network, xs: Interval, ys: Interval) -> Polygon:
    """The window's corners: fractions if every number given is exact, and floats otherwise."""
    require_piecewise_affine(network)
    if network.sizes[0] != 2:
        raise ValueError(f"network: expected 2 inputs, got {network.sizes[0]}")
    (left, right), (bottom, top) = vector(xs, "x range", 2), vector(ys, "y range", 2)
    if left >= right or bottom >= top:
        raise ValueError(f"window: expected two ranges (low, high) with low < high, got {xs} and {ys}")
    if has_floats(network, (left, right, bottom, top)):
        left, right, bottom, top = map(float, (left, right, bottom, top))
        rounding.require_room((left,), (right,), "x range")
        rounding.require_room((bottom,), (top,), "y range")
    return rectangle((left, right), (bottom, top))
