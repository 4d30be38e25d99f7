"""Draw all that the convolutional network computes, from the pen's strokes to the probabilities."""

from collections.abc import Sequence
from functools import cache

from ...data.digits import SIDE
from ...kit import ColourScale, Plot, Point, Rows, Strokes
from ...models.digit_reader import DigitReader, Maps, Stages, trained_reader
from ...numerics.quick import QuickConv2D, QuickDense
from ...tensors import flat
from ..common import percent
from .images import INK, bare_plot

WIDTH = 72
"""That of a row of maps, in their own pixels."""
GAP, PIXEL = 0.6, 7.4
"""The room between two rows, in those pixels, and the side of one on a wide screen."""
KERNEL = 3
"""The side of a kernel."""
DARKEST = 0.65
"""The share of a layer's largest value from which a pixel has the darkest shade: few come near it."""


def reader() -> DigitReader:
    return trained_reader(QuickConv2D, QuickDense)


def input_plot(strokes: Strokes, image: Rows, title: str, paints: str = "") -> Plot:
    """The drawing on the left, if there is one, and then the image."""
    plot = bare_plot(13.4, SIDE, 168, title)
    if strokes:
        plot.line(*([(x / 25, -2 - y / 25) for x, y in stroke] for stroke in strokes), tone="ink", width=4)
        plot.arrow((4.25, -4), (5.15, -4), tone="grey", width=1.5)
    plot.cells(image, INK, at=(5.4, 0), digits=None, paints=paints)
    return plot


def in_a_row(images: Sequence[Rows], top: float) -> dict[Point, Rows]:
    """Spread square images evenly over the width. They go by their top left corners."""
    pitch = WIDTH / len(images)
    return {((rank + 0.5) * pitch - len(image) / 2, top): image for rank, image in enumerate(images)}


def maps_plot(maps: Maps, pooled: Maps, title: str, above: float = 0) -> Plot:
    """Each map, with its pooled copy under it, and some room `above`."""
    below = above + len(maps[0]) + GAP
    height = below + len(pooled[0])
    plot = bare_plot(WIDTH, height, round(PIXEL * height), title)
    largest = max(max(map(max, small)) for small in pooled)
    plot.pictures(in_a_row(maps, -above) | in_a_row(pooled, -below), ColourScale(0, DARKEST * largest or 1))
    return plot


@cache
def first_kernels(height: float) -> Plot:
    """They never change, so they are drawn once, for the top of a plot of that height."""
    kernels = [kernel for (kernel,) in reader().first.kernels]  # The later ones have eight channels each.
    heaviest = max(abs(float(weight)) for weight in flat(kernels))
    plot = bare_plot(WIDTH, height, round(PIXEL * height))
    plot.pictures(in_a_row(kernels, 0), ColourScale(-DARKEST * heaviest, DARKEST * heaviest))
    return plot


def probabilities_plot(stages: Stages) -> Plot:
    plot = Plot((-0.8, 9.8), (-0.4, 1.35), "le chiffre", "la probabilité", axes=False, height=84)
    best = stages.probabilities[stages.answer]
    plot.bars(
        {digit: p for digit, p in enumerate(stages.probabilities) if digit != stages.answer}, tone="grey"
    )
    plot.bars({stages.answer: best}, tone="orange")
    plot.line([(-0.5, 0), (9.5, 0)], tone="grey", width=1)
    plot.text((stages.answer, best), percent(best), dy=-9)
    for digit in range(10):
        plot.text((digit, 0), str(digit), dy=11, bold=digit == stages.answer)
    return plot


def network_plots(stages: Stages) -> list[Plot]:
    first = maps_plot(stages.first_maps, stages.first_pooled, "8 noyaux, puis regroupement", KERNEL + GAP)
    first.overlay(first_kernels(first.y.span))
    return [
        first,
        maps_plot(stages.second_maps, stages.second_pooled, "16 noyaux, puis regroupement"),
        probabilities_plot(stages),
    ]
