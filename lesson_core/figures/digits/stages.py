"""Draw all that the convolutional network computes, from the pen's strokes to the probabilities."""

from ...data.digits import SIDE
from ...kit import ColourScale, Plot, Point, Rows, Strokes
from ...models.digit_reader import DigitReader, Maps, Stages, trained_reader
from ...numerics.quick import QuickConv2D, QuickDense
from ..common import percent
from .images import INK, bare_plot

WIDTH = 72
"""That of a row of maps, in their own pixels."""
DARKEST = 0.65
"""The share of a layer's largest value from which a pixel has the darkest shade: few come near it."""


def reader() -> DigitReader:
    return trained_reader(QuickConv2D, QuickDense)


def input_plot(strokes: Strokes, image: Rows, title: str, paints: str = "") -> Plot:
    """The drawing on the left, if there is one, and then the image."""
    plot = bare_plot(13.4, SIDE, 196, title)
    if strokes:
        plot.line(*([(x / 25, -2 - y / 25) for x, y in stroke] for stroke in strokes), tone="ink", width=4)
        plot.arrow((4.25, -4), (5.15, -4), tone="grey", width=1.5)
    plot.cells(image, INK, at=(5.4, 0), digits=None, paints=paints)
    return plot


def maps_plot(maps: Maps, pooled: Maps, title: str) -> Plot:
    """Each map, with its pooled copy under it."""
    side, pitch = len(maps[0]), WIDTH / len(maps)
    images: dict[Point, Rows] = {}
    for rank, (whole, small) in enumerate(zip(maps, pooled, strict=True)):
        middle = (rank + 0.5) * pitch
        images |= {(middle - side / 2, 0): whole, (middle - side / 4, -side - 0.6): small}
    plot = bare_plot(WIDTH, 1.5 * side + 0.6, round(7.4 * (1.5 * side + 0.6)), title)
    largest = max(max(map(max, small)) for small in pooled)
    plot.pictures(images, ColourScale(0, DARKEST * largest or 1))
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
    return [
        maps_plot(stages.first_maps, stages.first_pooled, "8 noyaux, puis regroupement"),
        maps_plot(stages.second_maps, stages.second_pooled, "16 noyaux, puis regroupement"),
        probabilities_plot(stages),
    ]
