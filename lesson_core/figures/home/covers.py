"""A picture for each lesson, drawn by the lesson's own mathematics."""

from ...classification import softmax
from ...data.communes import END
from ...data.digits import for_training
from ...datasets import REACH, generated
from ...examples import DIFFERENCE
from ...kit import ColourScale, Plot, Tone, View, figure
from ...models.counting import pairs
from ...models.language import surprises
from ...models.sign_by_sign import after
from ..common import X1_RANGE
from ..deep.valley import race
from ..descent import LEVELS, level_line, minimum, path
from ..differentiating.drawing import places
from ..differentiating.expression import read_graph
from ..names.spelling import write_signs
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


@figure("cover-graph", "Un graphe de calcul", mode="still")
def graph_cover() -> View:
    graph = read_graph("ReLU(wx + b) × y", dict.fromkeys("wxby", 1.0))
    placed = {node: (4 - height, across) for node, (across, height) in places(graph).items()}
    plot = Plot((-0.4, 4.4), (0, 1), height=HEIGHT, axes=False)
    for node in graph.operations:
        for parent, _ in node.parents:
            plot.arrow(placed[node], placed[parent], tone="orange", gap=15)
    for node, at in placed.items():
        plot.node(at, graph.labels[node], radius=14, tone="blue" if node.parents else "ink")
    return View("Le graphe d’un calcul, que la dérivée remonte jusqu’aux variables.", plot)


@figure("cover-valley", "Une vallée étroite", mode="still")
def valley_cover() -> View:
    plot = Plot((-0.15, 1.1), (-1.3, 1.3), height=HEIGHT, axes=False)
    plot.line(race("plain")[:40], tone="orange", width=1.2)
    plot.line(race("adam")[:11], tone="purple")
    plot.marker((0, 0), tone="ink", shape="cross")
    return View("Une descente rebondit entre deux versants ; une autre va droit au fond.", plot)


@figure("cover-digits", "Dix chiffres manuscrits", mode="still")
def digits_cover() -> View:
    plot = Plot((0, 44), (-17, 0), height=HEIGHT, axes=False, aspect=44 / 17)
    plot.pictures(
        {(9 * (k % 5), -9 * (k // 5)): for_training()[k].image for k in range(10)}, ColourScale(0, 1)
    )
    return View("Les dix chiffres, écrits à la main et ramenés à 8 × 8 pixels.", plot)


@figure("cover-letters", "La surprise de chaque lettre", mode="still")
def letters_cover() -> View:
    name = "carcassonne"
    plot = Plot((0, len(name) + 1), (-1, 4.5), height=HEIGHT, axes=False)
    plot.bars({rank + 0.5: surprise for rank, surprise in enumerate(surprises(pairs(), name))}, tone="orange")
    write_signs(plot, name + END, 0)
    return View("Chaque lettre de Carcassonne surprend plus ou moins le modèle.", plot)


@figure("cover-attention", "Les poids d’une tête", mode="still")
def attention_cover() -> View:
    name = "saint-martin"
    rows = [
        after(name[:rank]).heads[0].weights + (0.0,) * (len(name) - rank) for rank in range(len(name) + 1)
    ]
    plot = Plot((0, len(rows)), (-len(rows), 0), height=HEIGHT, axes=False, aspect=1)
    plot.pictures({(0, 0): rows}, ColourScale(0, 0.7, tone="purple"))
    return View("Un triangle de poids : chaque lettre regarde celles qui la précèdent.", plot)


@figure("cover-workshop", "Deux spirales", mode="still")
def workshop_cover() -> View:
    points = generated("spiral", noise=0.03, seed=1).train
    plot = Plot((-REACH, REACH), (-REACH, REACH), height=HEIGHT, aspect=1.5, axes=False)
    plot.scatter([(x, y) for x, y, label in points if label > 0])
    plot.scatter([(x, y) for x, y, label in points if label < 0], tone="orange", shape="square", size=5)
    return View("Deux spirales de points, enroulées l’une dans l’autre.", plot)
