"""Three layers and the one layer that they reduce to, each bending the same grid."""

from fractions import Fraction
from functools import cache

from ..examples import three_layers
from ..kit import (
    Checkbox,
    Choice,
    Folded,
    Maths,
    Matrices,
    Plot,
    Point,
    Readout,
    Slider,
    Tone,
    View,
    figure,
    point,
)
from ..network import Dense, Network
from ..slices import slice_pieces
from .common import X1_NAME, X2_NAME

GRID = range(-2, 3)


@cache
def stack(middle: str, relu: bool) -> tuple[Network, Network]:
    """The three layers, and their collapse as a network of one layer."""
    network = three_layers(int(middle))
    deep = network if relu else network.without_activations()
    return deep, Network([network.collapse()])


@figure(
    "collapse",
    "Trois couches, ou une seule ?",
    {
        "x1": Slider(X1_NAME, -2, 2, step="0.1", default=-2),
        "x2": Slider(X2_NAME, -2, 2, step="0.1", default=1),
        "middle": Choice("Couche du milieu", {"2": "2 neurones", "1": "1 neurone"}),
        "relu": Checkbox("ReLU"),
    },
    presets={"Un goulot": {"middle": "1", "relu": "0"}},
)
def collapse_figure(x1: Fraction, x2: Fraction, middle: str, relu: bool) -> View:
    deep, single = stack(middle, relu)
    deep_output, single_output = deep([x1, x2]), single([x1, x2])
    verdict = "identiques" if deep_output == single_output else "différentes"
    matrices: dict[str, list[list[Fraction | float]]] = {}
    for rank, layer in enumerate(deep.layers, start=1):
        matrices |= written(layer, f"^{{({rank})}}")
    if relu:
        effect = "plient"
    elif middle == "2":
        effect = "déforment sans le plier"
    else:
        effect = "écrasent sur une droite"
    return View(
        f"Partant d’un quadrillage, les trois couches le {effect}. En {point(x1, x2)}, elles donnent "
        f"{point(*deep_output)} et leur forme réduite {point(*single_output)} : les sorties sont {verdict}.",
        panel(f"Trois couches, {'avec' if relu else 'sans'} ReLU", deep, (x1, x2), "blue"),
        panel("Leur forme réduite", single, (x1, x2), "orange"),
        Readout("deep", "Trois couches", point(*deep_output)),
        Readout("single", "Forme réduite", point(*single_output)),
        Readout("verdict", "Les deux sorties sont", verdict),
        Folded(
            "Voir les matrices",
            Matrices("Les trois couches", matrices),
            Matrices("Leur forme réduite (sans ReLU)", written(single.layers[0])),
        ),
    )


@cache
def bent_grid(network: Network) -> list[list[Point]]:
    """Where the network sends the lines of a grid over the inputs."""
    segments = [((k, -2), (k, 2)) for k in GRID] + [((-2, k), (2, k)) for k in GRID]
    images: list[list[Point]] = []
    for segment in segments:
        pieces = slice_pieces(network, *segment)
        corners = (pieces[0].start_output, *(piece.end_output for piece in pieces))
        images.append([(float(x), float(y)) for x, y in corners])
    return images


def panel(title: str, network: Network, x: tuple[Fraction, Fraction], tone: Tone) -> Plot:
    plot = Plot(
        (-4, 5),
        (-3, 4),
        Maths("$ŷ_1$"),
        Maths("$ŷ_2$"),
        title=title,
        height=220,
        narrow=True,
        x_ticks=(-4, -2, 0, 2, 4),
    )
    plot.line(*bent_grid(network), tone=tone, width=1.3)
    first, second = network(x)
    plot.marker((first, second), tone="ink")
    return plot


def written(layer: Dense, rank: str = "") -> dict[str, list[list[Fraction | float]]]:
    return {
        Maths(f"$W{rank}$"): [list(row) for row in layer.weights],
        Maths(rf"$\mathbf{{b}}{rank}$"): [[bias] for bias in layer.biases],
    }
