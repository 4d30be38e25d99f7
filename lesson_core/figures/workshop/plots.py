"""The workshop's two plots: the plane as the network divides it, and the loss from epoch to epoch."""

from functools import lru_cache

from ...datasets import REACH
from ...decision import exact_decision, sampled_decision
from ...kit import Plot, counted
from ...regions import plane_regions
from .readouts import success
from .run import Run

SCALED = (-REACH, REACH)


def decision_map(run: Run, epoch: int) -> tuple[Plot, int | None]:
    """The plane as the network divides it, and the number of its regions if it has any."""
    # In the training's coordinates: the reader's may be too large or too close together for floats.
    network = run.training.network(epoch)
    if network.layers[0].activation in ("tanh", "sigmoid"):
        regions, decision = None, sampled_decision(network, SCALED, SCALED)
    else:
        regions = plane_regions(network, SCALED, SCALED)
        decision = exact_decision(regions)

    shading = Plot(SCALED, SCALED, square=True)
    shading.area(*decision.positive, opacity=0.2, label="ŷ > 0")
    shading.area(*decision.negative, tone="orange", opacity=0.13, label="ŷ < 0")
    if regions:
        outlines = ((*region.vertices, region.vertices[0]) for region in regions)
        shading.line(*outlines, tone="grey", width=0.5, label="régions")
        headline(shading, counted(len(regions), "région"))
    shading.line(*decision.frontier, tone="ink", width=2, label="ŷ = 0")

    plot = Plot(run.data.xs, run.data.ys, "x₁", "x₂", half=True, square=True)
    plot.overlay(shading)
    plot.overlay(drawn_points(run))
    return plot, len(regions) if regions else None


@lru_cache(maxsize=1)
def drawn_points(run: Run) -> Plot:
    """The points do not move during training, so they are drawn once. Test points are hollow."""
    data = run.data
    plot = Plot(data.xs, data.ys, square=True)
    for samples, hollow in ((data.test, True), (data.train, False)):
        positive = [(x, y) for x, y, label in samples if label > 0]
        negative = [(x, y) for x, y, label in samples if label < 0]
        names = ["", ""] if hollow else [f"classe {name[:20]}" for name in run.classes]
        plot.scatter(positive, size=6, hollow=hollow, label=names[0])
        plot.scatter(negative, tone="orange", shape="square", size=5.5, hollow=hollow, label=names[1])
    if data.test:
        plot.scatter([], tone="grey", size=7, hollow=True, label="points de test")
    return plot


def loss_curves(run: Run, epoch: int) -> Plot:
    """At most 25 epochs are measured, evenly spread over an axis that doubles when it is full."""
    span = 50
    while span < epoch:
        span *= 2
    epochs = [*range(0, epoch, span // 25), epoch]
    top = min(2, max(0.6, run.score(0, "train").loss * 1.1))
    plot = Plot((0, span), (0, top), "époque", "perte", half=True, height=90)

    def curve(part: str) -> list[tuple[int, float]]:
        return [(e, min(run.score(e, part).loss, 10 * top)) for e in epochs]

    plot.line(curve("train"), tone="ink", width=2, label="entraînement")
    plot.marker(curve("train")[-1], tone="ink")
    headline(plot, success(run.score(epoch, "train")))
    if run.data.test:
        plot.line(curve("test"), tone="purple", stroke="dashed", width=2, label="test")
    return plot


def empty_plots() -> tuple[Plot, Plot]:
    """They keep the plots' place, or the page would jump at each line that the reader types."""
    plane = Plot(SCALED, SCALED, "x₁", "x₂", half=True, square=True)
    headline(plane, "Aucun point à afficher")
    return plane, Plot((0, 50), (0, 1), "époque", "perte", half=True, height=90)


def headline(plot: Plot, text: str) -> None:
    """Above the plot, because on a phone the readouts are a screen further down."""
    plot.text((plot.x.high, plot.y.high), text, anchor="end", dy=-12, bold=True)
