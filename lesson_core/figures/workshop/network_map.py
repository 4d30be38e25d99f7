"""The network itself: each neuron is its own map of the plane, over a gauge for its bias."""

from collections.abc import Collection
from itertools import accumulate
from math import tanh

from ...datasets import REACH
from ...kit import Plot, Sets
from ...numerics import unrolled
from ...polygons import rectangle
from ..diagram import Diagram, blank
from .controls import LAYERS, MOST_LAYERS, MOST_UNITS
from .features import FEATURES
from .mesh import COARSE
from .plots import SCALED, mesh_of, shade_unit, styles
from .readouts import neuron_name
from .run import Run

TITLE, HEIGHT = "Le réseau", 384
GAP = 10.2
"""Between two neurons of a hidden layer, in a plot that is 100 high: the fullest layer just fits."""
WIDEST_GAP, TALLEST_COLUMN = 24, 88
"""The inputs and the outputs spread out that far, to make room for their names."""
TILE_PIXELS, SMALL_TILE_PIXELS, MANY_LAYERS = 34, 28, 5
"""The side of a neuron's map. It shrinks when the hidden layers are that many."""
GAUGE, GAUGE_GAP = 0.9, 0.15
"""The room under a neuron's map for its bias, and the blank part of that room, in the plane's units."""
TITLE_Y, TOP_Y, BOTTOM_Y = 104.3, 96.5, 3.5
"""Where the buttons stand: beside the title, above a layer, and under it."""
NEW_LAYER_UNITS = 4


def dead_neurons(run: Run, epoch: int) -> list[tuple[int, int]]:
    """List the layer and the rank of each ReLU unit that no training point turns on."""
    if run.shape.activations[0] != "relu":
        return []
    values_of_all_units = unrolled.values(run.shape, of_all_units=True)
    by_point = values_of_all_units(run.training.parameters(epoch), run.inputs["train"])
    by_unit = list(zip(*by_point, strict=True))
    starts = [0, *accumulate(run.shape.sizes)]  # Where each layer begins in `by_unit`, the inputs first.
    hidden = [(layer, unit) for layer, unit, _ in run.shape.units() if layer <= len(run.hidden)]
    return [(layer, unit) for layer, unit in hidden if not any(by_unit[starts[layer] + unit])]


def network_map(
    run: Run, epoch: int, dead: Collection[tuple[int, int]], chosen: str, *, can_grow: bool
) -> Plot:
    """Draw the weights as links, and each neuron as a button that shows its map. `chosen` is "layer.unit"."""
    network = run.training.network(epoch)
    sheets = mesh_of(run, epoch, every_layer=True, side=COARSE).sheets
    size = TILE_PIXELS if len(run.hidden) < MANY_LAYERS else SMALL_TILE_PIXELS
    plot = blank(HEIGHT, title=TITLE)
    diagram = Diagram(network.sizes, plot, across=(8, 94), gap=GAP)
    for column in (diagram.columns[0], diagram.columns[-1]):
        gap = min(WIDEST_GAP, TALLEST_COLUMN / len(column))
        column[:] = [(x, 50 + (y - 50) * gap / GAP) for x, y in column]
    diagram.draw_weights(network)
    if can_grow:
        add_buttons(plot, run.hidden, [float(column[0][0]) for column in diagram.columns])

    for layer, column in enumerate(diagram.columns):
        for unit, at in enumerate(column):
            tile, key = Plot(SCALED, (-REACH - GAUGE, REACH), square=True), f"{layer}.{unit}"
            shade_unit(tile, run, sheets[layer], layer, unit, steps=3)
            draw_bias(tile, float(network.layers[layer - 1].biases[unit]) if layer else None)
            cross = [[(-REACH, y), (REACH, -y)] for y in SCALED] if (layer, unit) in dead else []
            tile.line(*cross, tone="ink", width=1.5)
            is_class = layer == len(network.layers) and len(column) > 1
            tone = styles(run)[unit].tone if is_class else "grey"
            plot.inset(at, tile, size, tone=tone, width=3 if key == chosen else 1)
            label = neuron_name(run, layer, unit) + (", mort" if cross else "")
            plot.button(at, "", {"chosen": key}, label=label, size=size + 4, previews={"pointed": key})
    for at, name in zip(diagram.columns[0], run.features, strict=True):
        plot.text(at, FEATURES[name].label, dy=size // 2 + 11, on_line=True)
    add_legend(plot, bool(dead))
    return plot


def draw_bias(tile: Plot, bias: float | None) -> None:
    """Draw a bar from the middle of the gauge: to the right if the bias is positive. An input has None."""
    strip = (-REACH - GAUGE, -REACH - GAUGE_GAP)
    length = REACH * tanh(bias or 0)  # However large the bias, it stays in the gauge.
    track = [] if bias is None else [rectangle(SCALED, strip)]
    tile.area(*track, tone="grey", opacity=0.2)
    tile.area(rectangle((0, length), strip), tone="blue" if length > 0 else "orange", opacity=1)


def add_buttons(plot: Plot, hidden: list[int], xs: list[float]) -> None:
    """Add the buttons that add or remove a layer, or a neuron. They keep their order, and so the focus."""

    def layers(sizes: list[int]) -> Sets:
        """Set each layer's control. A layer that has lost its last neuron goes."""
        return dict(zip(LAYERS, [size for size in sizes if size] + [0] * MOST_LAYERS, strict=False))

    plot.button((24, TITLE_Y), "− couche", layers(hidden[:-1]), label="Retirer une couche")
    plot.button((76, TITLE_Y), "+ couche", layers([*hidden, NEW_LAYER_UNITS]), label="Ajouter une couche")
    for rank, size in enumerate(hidden):
        for text, verb, y, new in (
            ("+", "Ajouter", TOP_Y, min(MOST_UNITS, size + 1)),
            ("−", "Retirer", BOTTOM_Y, size - 1),
        ):
            sets = layers([*hidden[:rank], new, *hidden[rank + 1 :]])
            plot.button((xs[rank + 1], y), text, sets, label=f"{verb} un neurone à la couche {rank + 1}")


def add_legend(plot: Plot, has_dead: bool) -> None:
    plot.line(label="poids positif")
    plot.line(tone="orange", stroke="dashed", label="négatif")
    plot.marker(tone="ink", shape="cross", label="neurone mort" if has_dead else "")
