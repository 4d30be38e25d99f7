"""The plane as the network divides it, and the loss from epoch to epoch."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from ...datasets import REACH, Sample
from ...kit import Plot, Point, Tone, counted, french
from ..common import X1_NAME, X2_NAME
from .mesh import FINE, Mesh, Sheet, exact_mesh, has_regions, sampled_mesh
from .outlines import TIE, above, winners
from .readouts import neuron_name, short, success
from .run import Run

SCALED = (-REACH, REACH)
"""The range of each input as the network sees it, whatever the units of the data."""
SURE_LOGIT, SURE_OUTPUT = 2.0, 0.6
"""Past this, a class's colour gets a second coat: a probability of 88 %, or most of the way to ±1."""
LEVELS = 3
"""With no classes, a point has one of that many sizes on each side of the targets' centre."""
FIRST_SPAN, INTERVALS = 50, 25
"""The epochs on the loss's first axis, and the segments of a full curve. Each costs a pass over the data."""
HIGHEST_LOSS = 99
"""Far above the plot. A loss that runs away is cut there, so that it can be drawn and kept in a link."""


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


def styles(run: Run) -> list[Style]:
    """List the styles of the run's classes. One that she draws keeps its own, whichever others there are."""
    return [CLASSES[look] for look in run.problem.looks]


def mesh_of(run: Run, epoch: int, *, every_layer: bool = False, side: int = FINE) -> Mesh:
    """Cut the plane into cells: the network's own regions if it has any, else a grid of that `side`."""
    parameters = run.training.parameters(epoch)
    if has_regions(run.shape, run.features):
        return exact_mesh(run.shape, parameters, run.features, every_layer=every_layer)
    return sampled_mesh(run.shape, parameters, run.features, every_layer=every_layer, side=side)


def decision_map(run: Run, epoch: int, pointed: tuple[int, int] | None) -> tuple[Plot, int | None]:
    """Draw the points over the output, or over the `pointed` neuron. Also count the regions, if any."""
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
    """Colour the plane by the class that wins, with its border; or, with no classes, by the output."""
    if run.problem.outputs > 1:
        zones = winners(sheet)
        for zone, style in zip(zones, styles(run), strict=False):
            plot.area(*zone.polygons, tone=style.tone, opacity=0.2)
        plot.line(*(line for zone in zones for line in zone.inner), tone="ink", width=1.5)
    elif run.classes:
        sure = SURE_LOGIT if run.loss == "entropy" else SURE_OUTPUT
        low, zero, high = above(sheet, 0, (-sure, 0, sure))
        positive, negative, *_ = styles(run)
        for zone in (zero, high):
            plot.area(*zone.polygons, tone=positive.tone, opacity=0.13)
        for zone in (zero, low):
            plot.area(*zone.opposite.polygons, tone=negative.tone, opacity=0.1)
        plot.line(*zero.inner, tone="ink", width=2)
    else:
        shade(plot, sheet, 0, top=1, steps=5, signed=True)


def shade_unit(plot: Plot, run: Run, sheet: Sheet, layer: int, unit: int, steps: int) -> None:
    """Shade a unit against its own highest value, so that its shape shows. ReLU is blank where it is off."""
    is_hidden = 0 < layer <= len(run.hidden)
    signed = not (is_hidden and run.shape.activations[0] in ("relu", "sigmoid"))
    top = max(map(max, sheet.heights[unit]))
    if signed:
        top = max(top, -min(map(min, sheet.heights[unit])))
    shade(plot, sheet, unit, max(top, 0), steps, signed)


def shade(plot: Plot, sheet: Sheet, unit: int, top: float, steps: int, signed: bool) -> None:
    """Lay a thin coat of blue for each level that the unit is above, and of orange for each it is under."""
    levels = [top * step / steps for step in range(steps)]
    for zone in above(sheet, unit, levels):
        plot.area(*zone.polygons, opacity=0.75 / steps)
    if signed:
        # The first level is just under 0, so that a unit that is exactly 0 gets neither colour.
        for zone in above(sheet, unit, [-level - TIE for level in levels]):
            plot.area(*zone.opposite.polygons, tone="orange", opacity=0.6 / steps)


@lru_cache(maxsize=1)
def drawn_points(run: Run) -> Plot:
    """Draw the points, the test points hollow. They do not move during training, so it is done once."""
    plot = Plot(run.data.xs, run.data.ys, square=True)
    scatter = scatter_by_class if run.classes else scatter_by_level
    scatter(plot, run, run.data.test, hollow=True)
    scatter(plot, run, run.data.train, hollow=False)
    if run.data.test:
        plot.scatter([], tone="grey", size=7, hollow=True, label="validation")
    return plot


def scatter_by_class(plot: Plot, run: Run, samples: Sequence[Sample], *, hollow: bool) -> None:
    for rank, (name, style) in enumerate(zip(run.classes, styles(run), strict=False)):
        points = [(x, y) for x, y, label in samples if run.problem.rank(label) == rank]
        label = "" if hollow else f"classe {short(name, 60)}"
        plot.scatter(points, tone=style.tone, shape=style.shape, size=style.size, hollow=hollow, label=label)


def scatter_by_level(plot: Plot, run: Run, samples: Sequence[Sample], *, hollow: bool) -> None:
    """Draw points whose target is a number, larger as it is further from the centre. Name the two ends."""
    problem = run.problem
    for level in (*range(-LEVELS, 0), *range(1, LEVELS + 1)):
        points = [(x, y) for x, y, value in samples if level_of(problem.target(value, "square")[0]) == level]
        tone, shape, _ = CLASSES[level < 0]
        end = french(problem.centre + problem.spread * level / LEVELS, 3)
        label = f"{short(problem.names[2])} ≈ {end}" if abs(level) == LEVELS and not hollow else ""
        plot.scatter(points, tone=tone, shape=shape, size=3 + 1.6 * abs(level), hollow=hollow, label=label)


def level_of(value: float) -> int:
    """Turn a target between −1 and 1 into a level of the same sign, from 1 to LEVELS."""
    return min(LEVELS, 1 + int(LEVELS * abs(value))) * (1 if value >= 0 else -1)


def measured_epochs(epoch: int) -> tuple[int, list[int]]:
    """Return the length of the axis, which doubles when it is full, and the epochs to measure on it."""
    span = FIRST_SPAN
    while span < epoch:
        span *= 2
    return span, [*range(0, epoch, span // INTERVALS), epoch]


def losses(run: Run, epoch: int, part: str) -> list[Point]:
    return [(e, min(run.score(e, part).loss, HIGHEST_LOSS)) for e in measured_epochs(epoch)[1]]


def loss_curves(run: Run, epoch: int, kept: str) -> Plot:
    """Draw the losses up to that epoch, over `kept`: an earlier run's curve, as `keepable` writes it."""
    entries = [entry.split(":") for entry in kept.split(",")[:-1]]
    earlier = [(int(e), float(loss)) for e, loss in entries]
    span, _ = measured_epochs(max(epoch, earlier[-1][0] if earlier else 0))
    # The axis ends a little above the first loss, within bounds that keep the curve's later part readable.
    lowest_top, highest_top = 0.6 if run.classes else 0.1, 2
    top = min(highest_top, max(lowest_top, 1.1 * run.score(0, "train").loss))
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
        plot.line(losses(run, epoch, "test"), tone="purple", stroke="dashed", width=2, label="validation")
    return plot


def keepable(run: Run, epoch: int) -> str:
    """Write the training curve as the text of a control: `epoch:loss,` for each of its points."""
    return "".join(f"{e}:{loss:.4f}," for e, loss in losses(run, epoch, "train"))


def loss_plot(span: int = FIRST_SPAN, top: float = 1) -> Plot:
    ticks = (0, span // 2, span)
    return Plot(
        (0, span), (0, top), "époque", "perte", title="Son erreur", half=True, height=90, x_ticks=ticks
    )


def empty_plane() -> Plot:
    """Draw the plane with no points. Without it, the page would jump at each line that the reader types."""
    plane = Plot(SCALED, SCALED, X1_NAME, X2_NAME, title="La réponse du réseau", half=True, square=True)
    headline(plane, "Aucun point à afficher")
    return plane


def headline(plot: Plot, text: str) -> None:
    """Write a result above the plot, because on a phone the readouts are a screen further down."""
    plot.text((plot.x.high, plot.y.high), text, anchor="end", dy=-13, bold=True)
