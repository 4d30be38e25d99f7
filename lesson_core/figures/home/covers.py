"""A picture for each lesson, drawn by the lesson's own mathematics."""

from ...classification import softmax
from ...datasets import REACH, generated
from ...examples import DIFFERENCE
from ...kit import ColourScale, Plot, Tone, View, figure
from ..common import X1_RANGE
from ..descent import LEVELS, level_line, minimum, path
from ..regions import X2_RANGE, patchwork

HEIGHT = 140


@figure("cover-regions", "Des régions", mode="still")
def regions_cover() -> View:
    plot = Plot(X1_RANGE, X2_RANGE, height=HEIGHT, axes=False)
    for region, outline in patchwork("deep"):
        plot.area(outline, opacity=0.6 * (sum(map(sum, region.pattern)) / 6) ** 2)
    plot.line(*(outline for _, outline in patchwork("deep")), width=0.7)
    return View("Le plan, découpé en polygones par un réseau.", plot)


@figure("cover-descent", "Une descente", mode="still")
def descent_cover() -> View:
    plot = Plot((-0.9, 1.7), (-0.7, 1.2), height=HEIGHT, axes=False)
    for ring in map(level_line, LEVELS):
        plot.area(ring, opacity=0.045, smooth=True)
        plot.line(ring, width=0.6, smooth=True)
    plot.line(path(1.42), tone="orange", width=1.8)
    plot.scatter(path(1.42), tone="orange")
    plot.marker(minimum(), tone="ink", shape="cross")
    return View("Une descente de gradient zigzague vers le fond d’une vallée.", plot)


@figure("cover-classes", "Trois classes", mode="still")
def classes_cover() -> View:
    plot = Plot((0.3, 3.7), (0, 0.7), height=HEIGHT, axes=False)
    tones: tuple[Tone, ...] = ("blue", "orange", "green")
    for rank, (p, tone) in enumerate(zip(softmax([2, 1, 0]), tones, strict=True), start=1):
        plot.bars({rank: p}, tone=tone)
    plot.line([(0.3, 0), (3.7, 0)], tone="grey")
    return View("Trois barres, une probabilité par classe.", plot)


@figure("cover-convolution", "Une matrice à bande", mode="still")
def convolution_cover() -> View:
    plot = Plot((0, 9), (0, 7), height=HEIGHT, aspect=9 / 7, axes=False)
    plot.cells(DIFFERENCE.as_dense(9).weights, ColourScale(-1, 1), digits=None)
    return View("Une matrice dont chaque ligne répète le même noyau, décalé d’une case.", plot)


@figure("cover-workshop", "Deux spirales", mode="still")
def workshop_cover() -> View:
    points = generated("spiral", noise=0.03, seed=1).train
    plot = Plot((-REACH, REACH), (-REACH, REACH), height=HEIGHT, aspect=1.5, axes=False)
    plot.scatter([(x, y) for x, y, label in points if label > 0])
    plot.scatter([(x, y) for x, y, label in points if label < 0], tone="orange", shape="square", size=5)
    return View("Deux spirales de points, enroulées l’une dans l’autre.", plot)
