"""The plane as the network divides it, and the loss from epoch to epoch."""

from functools import lru_cache
from typing import Literal, NamedTuple

from ...datasets import REACH
from ...kit import Plot, Point, Tone, counted, french
from ..common import X1_NAME, X2_NAME
from .mesh import FINE, Mesh, Sheet, exact_mesh, has_regions, sampled_mesh
from .outlines import above, winners
from .readouts import neuron_name, short, success
from .run import Run

SCALED = (-REACH, REACH)


class Style(NamedTuple):
    tone: Tone
    shape: Literal["dot", "square", "diamond"]
    size: float


CLASSES = [
    Style("blue", "dot", 6.5),
    Style("orange", "square", 5.5),
    Style("green", "diamond", 6),
    Style("purple", "dot", 8.5),
    Style("ink", "square", 7),
]


def mesh_of(run: Run, epoch: int, *, every_layer: bool = False, side: int = FINE) -> Mesh:
    parameters = run.training.parameters(epoch)
    if has_regions(run.shape, run.features):
        return exact_mesh(run.shape, parameters, run.features, every_layer=every_layer)
    return sampled_mesh(run.shape, parameters, run.features, every_layer=every_layer, side=side)


def decision_map(run: Run, epoch: int, pointed: tuple[int, int] | None) -> tuple[Plot, int | None]:
    """The output, or the neuron that is pointed at; and the number of regions, if there are any."""
    mesh = mesh_of(run, epoch, every_layer=bool(pointed))
    last, shading = mesh.sheets[-1], Plot(SCALED, SCALED, square=True)
    regions = None if mesh.borders is None else len(last.cells)
    if pointed:
        layer, unit = pointed
        shade_unit(shading, run, mesh.sheets[layer], layer, unit, steps=8)
    else:
        shading.line(*mesh.borders or (), tone="grey", width=0.5)
        shade_output(shading, run, last)

    x_name, y_name, _ = run.problem.names
    title = neuron_name(run, *pointed) if pointed else "La réponse du réseau"
    plot = Plot(run.data.xs, run.data.ys, short(x_name), short(y_name), title=title, half=True, square=True)
    plot.overlay(shading)
    plot.overlay(drawn_points(run))
    if regions and x_name == X1_NAME:
        headline(plot, counted(regions, "région"))
    return plot, regions


def shade_output(plot: Plot, run: Run, sheet: Sheet) -> None:
    if run.problem.outputs > 1:
        zones = winners(sheet)
        for zone, style in zip(zones, CLASSES, strict=False):
            plot.area(*zone.polygons, tone=style.tone, opacity=0.2)
        plot.line(*(line for zone in zones for line in zone.inner), tone="ink", width=1.5)
    elif run.classes:
        sure = 2.0 if run.loss == "entropy" else 0.6
        low, zero, high = above(sheet, 0, (-sure, 0, sure))
        for zone in (zero, high):
            plot.area(*zone.polygons, opacity=0.13)
        for zone in (zero, low):
            plot.area(*zone.opposite.polygons, tone="orange", opacity=0.1)
        plot.line(*zero.inner, tone="ink", width=2)
    else:
        shade(plot, sheet, 0, top=1, steps=5, signed=True)


def shade_unit(plot: Plot, run: Run, sheet: Sheet, layer: int, unit: int, steps: int) -> None:
    """Against its own highest value, so that its shape shows. ReLU leaves paper where it is off."""
    is_hidden = 0 < layer <= len(run.hidden)
    signed = not (is_hidden and run.shape.activation in ("relu", "sigmoid"))
    top = max(map(max, sheet.heights[unit]))
    if signed:
        top = max(top, -min(map(min, sheet.heights[unit])))
    shade(plot, sheet, unit, max(top, 0), steps, signed)


def shade(plot: Plot, sheet: Sheet, unit: int, top: float, steps: int, signed: bool) -> None:
    """A thin coat of blue for each level that the unit is above, and of orange for each that it is under."""
    levels = [top * step / steps for step in range(steps)]
    for zone in above(sheet, unit, levels):
        plot.area(*zone.polygons, opacity=0.75 / steps)
    for zone in above(sheet, unit, [-level - 1e-300 for level in levels]) if signed else ():
        plot.area(*zone.opposite.polygons, tone="orange", opacity=0.6 / steps)


@lru_cache(maxsize=1)
def drawn_points(run: Run) -> Plot:
    """The points do not move during training, so they are drawn once. Test points are hollow."""
    problem, plot = run.problem, Plot(run.data.xs, run.data.ys, square=True)
    for samples, hollow in ((run.data.test, True), (run.data.train, False)):
        for rank, (name, style) in enumerate(zip(run.classes, CLASSES, strict=False)):
            points = [(x, y) for x, y, label in samples if problem.rank(label) == rank]
            label = "" if hollow else f"classe {short(name, 60)}"
            plot.scatter(
                points, tone=style.tone, shape=style.shape, size=style.size, hollow=hollow, label=label
            )
        for level in () if run.classes else (-3, -2, -1, 1, 2, 3):
            points = [
                (x, y) for x, y, value in samples if level_of(problem.target(value, "square")[0]) == level
            ]
            tone, shape, _ = CLASSES[level < 0]
            end = french(problem.centre + problem.spread * level / 3, 3)
            label = f"{short(problem.names[2])} ≈ {end}" if abs(level) == 3 and not hollow else ""
            plot.scatter(
                points, tone=tone, shape=shape, size=3 + 1.6 * abs(level), hollow=hollow, label=label
            )
    if run.data.test:
        plot.scatter([], tone="grey", size=7, hollow=True, label="test")
    return plot


def level_of(value: float) -> int:
    """The further from 0, the larger the point."""
    return min(3, 1 + int(3 * abs(value))) * (1 if value >= 0 else -1)


def measured_epochs(epoch: int) -> tuple[int, list[int]]:
    """At most 25, evenly spread over an axis that doubles when it is full."""
    span = 50
    while span < epoch:
        span *= 2
    return span, [*range(0, epoch, span // 25), epoch]


def losses(run: Run, epoch: int, part: str) -> list[Point]:
    return [(e, min(run.score(e, part).loss, 99)) for e in measured_epochs(epoch)[1]]


def loss_curves(run: Run, epoch: int, kept: str) -> Plot:
    """`kept` is an earlier run's curve, as `keepable` writes it."""
    earlier = [(int(e), float(loss)) for e, loss in (entry.split(":") for entry in kept.split(",")[:-1])]
    span = max(measured_epochs(e)[0] for e in (epoch, *(e for e, _ in earlier[-1:])))
    top = min(2, max(0.6 if run.classes else 0.1, 1.1 * run.score(0, "train").loss))
    plot = loss_plot(span, top)
    steps = sorted({step for step, *_ in (*run.plan.rates, *run.plan.edits) if step <= epoch})
    plot.line(
        *([(e, 0), (e, top)] for e in steps),
        tone="green",
        stroke="dotted",
        width=1.5,
        label="modification" if steps else "",
    )
    plot.line(earlier, tone="grey", width=4, label="courbe gardée" if earlier else "")
    plot.line(losses(run, epoch, "train"), tone="ink", width=2, label="entraînement")
    plot.marker((epoch, run.score(epoch, "train").loss), tone="ink")
    if run.classes:
        headline(plot, success(run.score(epoch, "train")))
    if run.data.test:
        plot.line(losses(run, epoch, "test"), tone="purple", stroke="dashed", width=2, label="test")
    return plot


def keepable(run: Run, epoch: int) -> str:
    return "".join(f"{e}:{loss:.4f}," for e, loss in losses(run, epoch, "train"))


def loss_plot(span: int = 50, top: float = 1) -> Plot:
    ticks = (0, span // 2, span)
    return Plot(
        (0, span), (0, top), "époque", "perte", title="Son erreur", half=True, height=90, x_ticks=ticks
    )


def empty_plane() -> Plot:
    """It keeps the plot's place, or the page would jump at each line that the reader types."""
    plane = Plot(SCALED, SCALED, X1_NAME, X2_NAME, title="La réponse du réseau", half=True, square=True)
    headline(plane, "Aucun point à afficher")
    return plane


def headline(plot: Plot, text: str) -> None:
    """Above the plot, because on a phone the readouts are a screen further down."""
    plot.text((plot.x.high, plot.y.high), text, anchor="end", dy=-13, bold=True)
