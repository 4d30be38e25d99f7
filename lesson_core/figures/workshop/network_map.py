"""The network itself: each neuron is its own map of the plane, over a gauge for its bias."""

from collections.abc import Collection
from itertools import accumulate
from math import tanh

from ...datasets import REACH
from ...experiments import unrolled
from ...kit import Plot, Sets
from ...polygons import rectangle
from ..diagram import Diagram, blank
from .controls import LAYERS, MOST_LAYERS, MOST_UNITS
from .features import FEATURES
from .mesh import COARSE
from .plots import CLASSES, SCALED, mesh_of, shade_unit
from .readouts import neuron_name
from .run import Run

HEIGHT, GAP, GAUGE = 384, 10.2, 0.9
TITLE = "Le réseau"


def dead_neurons(run: Run, epoch: int) -> list[tuple[int, int]]:
    """ReLU units that no training point turns on."""
    if run.shape.activation != "relu":
        return []
    by_point = unrolled.values(run.shape, of_all_units=True)(
        run.training.parameters(epoch), run.inputs["train"]
    )
    by_unit, starts = list(zip(*by_point, strict=True)), list(accumulate(run.shape.sizes))
    hidden = [(layer, unit) for layer, unit, _ in run.shape.units() if layer <= len(run.hidden)]
    return [(layer, unit) for layer, unit in hidden if not any(by_unit[starts[layer - 1] + unit])]


def network_map(
    run: Run, epoch: int, dead: Collection[tuple[int, int]], chosen: str, *, can_grow: bool
) -> Plot:
    network, sheets = run.training.network(epoch), mesh_of(run, epoch, every_layer=True, side=COARSE).sheets
    plot, size = blank(HEIGHT, title=TITLE), 34 if len(run.hidden) < 5 else 28
    diagram = Diagram(network.sizes, plot, across=(8, 94), gap=GAP)
    for column in (diagram.columns[0], diagram.columns[-1]):  # Spread out, for their names.
        gap = min(24, 88 / len(column))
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
            plot.inset(
                at,
                tile,
                size,
                tone=CLASSES[unit].tone if is_class else "grey",
                width=3 if key == chosen else 1,
            )
            label = neuron_name(run, layer, unit) + (", mort" if cross else "")
            plot.button(at, "", {"chosen": key}, label=label, size=size + 4, previews={"pointed": key})
    for at, name in zip(diagram.columns[0], run.features, strict=True):
        plot.text(at, FEATURES[name].label, dy=size // 2 + 11, on_line=True)
    add_legend(plot, bool(dead))
    return plot


def draw_bias(tile: Plot, bias: float | None) -> None:
    """From the middle: to the right if it is positive, to the left if not."""
    strip, length = (-REACH - GAUGE, -REACH - 0.15), REACH * tanh(bias or 0)
    tile.area(*[rectangle(SCALED, strip)] * (bias is not None), tone="grey", opacity=0.2)
    tile.area(rectangle((0, length), strip), tone="blue" if length > 0 else "orange", opacity=1)


def add_buttons(plot: Plot, hidden: list[int], xs: list[float]) -> None:
    """A layer that loses its last neuron goes. Buttons keep their order, so that the focus stays put."""

    def layers(sizes: list[int]) -> Sets:
        return dict(zip(LAYERS, [size for size in sizes if size] + [0] * MOST_LAYERS, strict=False))

    plot.button((24, 104.3), "− couche", layers(hidden[:-1]), label="Retirer une couche")  # Beside the title.
    plot.button((76, 104.3), "+ couche", layers([*hidden, 4]), label="Ajouter une couche")
    for rank, size in enumerate(hidden):
        for text, verb, y, new in (
            ("+", "Ajouter", 96.5, min(MOST_UNITS, size + 1)),
            ("−", "Retirer", 3.5, size - 1),
        ):
            sets = layers([*hidden[:rank], new, *hidden[rank + 1 :]])
            plot.button((xs[rank + 1], y), text, sets, label=f"{verb} un neurone à la couche {rank + 1}")


def add_legend(plot: Plot, has_dead: bool) -> None:
    plot.line(label="poids positif")
    plot.line(tone="orange", stroke="dashed", label="négatif")
    plot.marker(tone="ink", shape="cross", label="neurone mort" if has_dead else "")
