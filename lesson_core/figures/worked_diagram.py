"""The 2-2-1 network with its numbers, for the forward and the backward pass."""

from collections.abc import Mapping, Sequence

from ..backpropagation import Gradient
from ..kit import Maths, Plot, Point, Tone, french
from ..network import Dense, Network
from ..vectors import Number
from .diagram import Diagram, blank

NODES = ("x_1", "x_2", "h_1", "h_2", "ŷ")
BIASES = {"b1": "h_1", "b2": "h_2", "c": "ŷ"}
SYMBOLS = {
    "w11": "W^{(1)}_{11}",
    "w12": "W^{(1)}_{12}",
    "w21": "W^{(1)}_{21}",
    "w22": "W^{(1)}_{22}",
    "b1": "b^{(1)}_1",
    "b2": "b^{(1)}_2",
    "v1": "W^{(2)}_1",
    "v2": "W^{(2)}_2",
    "c": "b^{(2)}",
}
PLACES: dict[str, tuple[int, int, int | None]] = {
    "w11": (0, 0, 0),
    "w12": (0, 0, 1),
    "b1": (0, 0, None),
    "w21": (0, 1, 0),
    "w22": (0, 1, 1),
    "b2": (0, 1, None),
    "v1": (1, 0, 0),
    "v2": (1, 0, 1),
    "c": (1, 0, None),
}
"""Each parameter's layer, unit and input; a bias has no input."""
NAMES = {place: name for name, place in PLACES.items()}


def pick(layers: Sequence[Dense] | Sequence[Gradient], name: str) -> Number:
    """A parameter's value among layers, or its derivative among gradients."""
    layer, unit, source = PLACES[name]
    return layers[layer].biases[unit] if source is None else layers[layer].weights[unit][source]


def worked_diagram(
    network: Network, x: Sequence[Number], tones: Mapping[str, Tone], slopes: Mapping[str, Number] = {}
) -> Plot:
    """The forward pass of x. `tones` colours parameters or nodes by name; `slopes` writes derivatives."""
    hidden, last = network.forward(x)
    values = dict(zip(NODES, (*x, *hidden.h, *last.h), strict=True))
    off = {name for name in ("h_1", "h_2") if not values[name]}
    diagram = Diagram(network.sizes, plot := blank(246), across=(9, 86), gap=49)
    places = dict(zip(NODES, (at for column in diagram.columns for at in column), strict=True))

    for link in diagram.links(network):
        name = NAMES[link.layer, link.unit, link.source]
        crosses = link.layer == 0 and link.unit != link.source
        is_silent = link.layer == 1 and not hidden.h[link.source]
        plot.link(
            link.start,
            link.end,
            french(slopes[name], 4) if name in slopes else french(link.weight),
            tone=tones.get(name, "grey"),
            stroke="dashed" if is_silent else "solid",
            width=2.5 if name in slopes else 1.3,
            along=0.3 if crosses else 0.5,
            bold=name in tones,
        )
    for name, at in places.items():
        tone = tones.get(name, "grey" if name in off else "ink")
        plot.node(at, french(values[name]), tone=tone, radius=21, filled=name[0] == "h" and name not in off)
        label = Maths(f"${name}$ (éteint)" if name in off else f"${name}$")
        beside(plot, at, derivative(name, slopes[name]) if name in slopes else label, tone, 33)
    for name, node in BIASES.items():
        text = (
            derivative("b", slopes[name]) if name in slopes else f"biais {french(pick(network.layers, name))}"
        )
        beside(plot, places[node], text, tones.get(name, "grey"), 52)
    return plot


def derivative(symbol: str, value: Number) -> Maths:
    return Maths(f"$∂L/∂{symbol} = {french(value, 4)}$")


def beside(plot: Plot, at: Point, text: str, tone: Tone, distance: int) -> None:
    """Away from the links: above the upper nodes, and under the lower ones and the output."""
    _, height = at
    if height == 50 and "=" in text:  # Centred under the output, it would run off the plot.
        plot.text((100, height), text, tone=tone, anchor="end", dy=54 if distance > 40 else -54)
    else:
        plot.text(at, text, tone=tone, dy=-distance if height > 50 else distance)
