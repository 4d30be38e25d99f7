"""The input plane cut into regions, above the slice that crosses them."""

from fractions import Fraction
from functools import cache
from itertools import chain, pairwise

from ..examples import WORKED_NETWORK, exact
from ..kit import Choice, Maths, Note, Plot, Readout, View, counted, figure, french, point
from ..network import Dense, Network
from ..patterns import Pattern, Piece, pattern_at
from ..polygons import Interval, Vertex, rectangle
from ..regions import Region, plane_regions
from ..slices import slice_pieces
from .common import OUTPUT_NAME, X1, X1_NAME, X1_RANGE, X1_TICKS, X2, X2_NAME, affine_formula, broken_line

LEFT, RIGHT = X1_RANGE
X2_RANGE = (-3, 3)
FIRST = Dense(
    [exact("0.2", "0.4"), exact("-0.2", "0.3"), exact("0.05", "-0.5")], exact("0.4", "0.3", "0.5"), "relu"
)
SECOND = Dense(
    [exact("1", "0.5", "-0.5"), exact("-0.5", "1", "0.5"), exact("0.5", "-0.5", "1")],
    exact("-0.8", "-0.6", "-1"),
    "relu",
)
NETWORKS = {
    "lesson": WORKED_NETWORK,
    "wide": Network([FIRST, Dense([exact("-0.3", "-0.3", "0.2")], exact("0.3"))]),
    "deep": Network([FIRST, SECOND, Dense([exact("0.4", "0.3", "-0.4")], exact("-0.1"))]),
}
NAMES = {"lesson": "2 neurones", "wide": "3 neurones", "deep": "2 couches de 3"}
HEIGHTS = {"lesson": 0.6, "wide": 0.8, "deep": 0.8}


@figure("regions", "Le plan découpé en régions", {"x1": X1, "x2": X2, "network": Choice("Réseau", NAMES)})
def regions_figure(x1: Fraction, x2: Fraction, network: str) -> View:
    net, regions = NETWORKS[network], patchwork(network)
    pattern, (output,) = pattern_at(net, [x1, x2]), net([x1, x2])
    here = region_with(network, pattern)
    pieces = slice_pieces(net, start=(LEFT, x2), end=(RIGHT, x2))
    kinks = broken_line(pieces)[1:-1]

    plane = draw_plane(network, here, x2, kinks)
    plane.handle((x1, x2))
    cut = draw_slice(pieces, stretch_of(here, x2), HEIGHTS[network])
    cut.handle((x1, output))

    formula = Maths(f"$ŷ = {affine_formula(here.affine.weights[0], here.affine.biases[0])}$")
    layers = [
        Readout(f"pattern{rank}", f"Couche {rank}", states(layer))
        for rank, layer in enumerate(pattern, start=1)
    ]
    return View(
        f"Le plan compte {counted(len(regions), 'région')}. La coupe en x₂ = {french(x2)} a "
        f"{counted(len(kinks), 'coude')}. Au point {point(x1, x2)}, état des neurones : "
        f"{' ; '.join(map(states, pattern))}. Dans cette région, {formula}.",
        plane,
        cut,
        Readout("count", "Régions visibles", len(regions)),
        Readout("output", "Sortie " + OUTPUT_NAME, output),
        *layers,
        Note("Dans cette région, " + formula + "."),
    )


def region_with(name: str, pattern: Pattern) -> Region:
    """The region whose units are on and off most like this. Where boundaries meet, none may be exactly so."""

    def likeness(region: Region) -> int:
        return sum(a == b for a, b in zip(chain(*region.pattern), chain(*pattern), strict=True))

    return max((region for region, _ in patchwork(name)), key=likeness)


def stretch_of(region: Region, x2: Fraction) -> Interval:
    """From where to where the slice runs in the region."""
    met = [x for x, y in region.vertices if y == x2]
    for (x0, y0), (x1, y1) in pairwise([*region.vertices, region.vertices[0]]):
        if min(y0, y1) < x2 < max(y0, y1):
            met.append(x0 + (x1 - x0) * (x2 - y0) / (y1 - y0))
    return min(met), max(met)


def draw_plane(name: str, here: Region, x2: Fraction, kinks: list[Vertex]) -> Plot:
    """The more units are on in a region, the darker it is. The slice has a kink on each boundary."""
    plane = plane_plot()
    for region, outline in patchwork(name):
        if region is here:
            plane.area(outline, tone="yellow", opacity=0.4)
        else:
            lit = [on for layer in region.pattern for on in layer]
            plane.area(outline, opacity=0.3 * sum(lit) / len(lit))
    plane.overlay(backdrop(name))
    plane.line([(LEFT, x2), (RIGHT, x2)])
    plumb_lines: list[list[Vertex]] = [[(x, x2), (x, X2_RANGE[0])] for x, _ in kinks]
    plane.line(*plumb_lines, tone="purple", stroke="dotted", width=1.5)
    plane.marker(*((x, x2) for x, _ in kinks), tone="purple", shape="diamond")
    return plane


def draw_slice(pieces: tuple[Piece, ...], stretch: Interval, top: float) -> Plot:
    corners = broken_line(pieces)
    kinks = corners[1:-1]
    ticks = (-0.5, 0, 0.5)
    cut = Plot(
        X1_RANGE,
        (-top, top),
        X1_NAME,
        OUTPUT_NAME,
        height=170,
        x_ticks=X1_TICKS,
        y_ticks=ticks,
        drag=("x1", None),
    )
    band = rectangle(stretch, (-top, top))
    if stretch[0] == stretch[1]:  # The slice meets the region at one of its corners.
        cut.line(band, tone="yellow", width=4)
    cut.area(band, tone="yellow", opacity=0.4, label="région du point")
    cut.line(*([(x, y), (x, top)] for x, y in kinks), tone="purple", stroke="dotted", width=1.5)
    cut.line(corners, label="coupe")
    cut.marker(*kinks, tone="purple", shape="diamond", label="coude")
    return cut


@cache
def patchwork(name: str) -> list[tuple[Region, list[Vertex]]]:
    """The exact regions, each with its outline in floats, which are quicker to draw."""
    outlined = []
    for region in plane_regions(NETWORKS[name], X1_RANGE, X2_RANGE):
        corners: list[Vertex] = [(float(x), float(y)) for x, y in region.vertices]
        outlined.append((region, [*corners, corners[0]]))
    return outlined


def states(layer: tuple[bool, ...]) -> str:
    return ", ".join("actif" if on else "éteint" for on in layer)


@cache
def backdrop(name: str) -> Plot:
    """The boundaries and the names of the lesson's two large regions, which no slider moves."""
    plot = plane_plot()
    plot.line(*(outline for _, outline in patchwork(name)), tone="grey", width=1)
    for region, outline in patchwork(name):
        if name == "lesson" and len(set(region.pattern[0])) == 1:
            xs, ys = zip(*outline[1:], strict=True)
            words = "tous actifs" if all(region.pattern[0]) else "tous éteints"
            plot.text((max(-5.5, min(5.5, sum(xs) / len(xs))), sum(ys) / len(ys)), words, tone="grey")
    return plot


def plane_plot() -> Plot:
    return Plot(
        X1_RANGE, X2_RANGE, "", X2_NAME, height=230, x_ticks=(), y_ticks=(-2, 0, 2), drag=("x1", "x2")
    )
