"""The 2-2-1 network as circles and links, for the forward and the backward pass."""

from collections.abc import Mapping, Sequence

from ..backpropagation import Gradient
from ..kit import Plot, french
from ..kit.plot import Point, Stroke, Tone
from ..network import Dense, Network
from ..vectors import Number

NODES: dict[str, Point] = {"x₁": (9, 74), "x₂": (9, 26), "h₁": (56, 74), "h₂": (56, 26), "ŷ": (90, 50)}
LINKS = {
    "w11": ("x₁", "h₁", 0.5),
    "w12": ("x₂", "h₁", 0.3),
    "w21": ("x₁", "h₂", 0.3),
    "w22": ("x₂", "h₂", 0.5),
    "v1": ("h₁", "ŷ", 0.5),
    "v2": ("h₂", "ŷ", 0.5),
}
"""Each weight's two ends, and how far along the link its label sits."""
BIASES = {"b1": "h₁", "b2": "h₂", "c": "ŷ"}
SYMBOLS = {
    "w11": "W⁽¹⁾₁₁",
    "w12": "W⁽¹⁾₁₂",
    "w21": "W⁽¹⁾₂₁",
    "w22": "W⁽¹⁾₂₂",
    "b1": "b⁽¹⁾₁",
    "b2": "b⁽¹⁾₂",
    "v1": "W⁽²⁾₁",
    "v2": "W⁽²⁾₂",
    "c": "b⁽²⁾",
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


def pick(layers: Sequence[Dense] | Sequence[Gradient], name: str) -> Number:
    """A parameter's value among layers, or its derivative among gradients."""
    layer, unit, source = PLACES[name]
    return layers[layer].biases[unit] if source is None else layers[layer].weights[unit][source]


def diagram(
    network: Network, x: Sequence[Number], tones: Mapping[str, Tone], slopes: Mapping[str, Number] = {}
) -> Plot:
    """The forward pass of x. `tones` colours parameters or nodes by name; `slopes` writes derivatives."""
    hidden, last = network.forward(x)
    values = dict(zip(NODES, (*x, *hidden.h, *last.h), strict=True))
    off = {name for name in ("h₁", "h₂") if not values[name]}
    plot = Plot((0, 100), (0, 100), height=240, axes=False)

    def label(name: str, at: Point, text: str, dy: int = 0) -> None:
        """A derivative takes the place of the value that it is for."""
        text = f"∂ {french(slopes[name], 4)}" if name in slopes else text
        tone = tones.get(name, "grey" if name in PLACES else "ink")
        plot.text(at, text, tone=tone, dy=dy, bold=name in tones, on_line=name in LINKS)

    for name, (start, end, along) in LINKS.items():
        (x0, y0), (x1, y1) = NODES[start], NODES[end]
        stroke: Stroke = "dashed" if start in off else "solid"
        plot.line([(x0, y0), (x1, y1)], tone=tones.get(name, "grey"), width=1.5, stroke=stroke)
        label(name, (x0 + along * (x1 - x0), y0 + along * (y1 - y0)), french(pick(network.layers, name)))
    for name, at in NODES.items():
        plot.marker(at, tone=tones.get(name, "grey" if name in off else "ink"), shape="node")
        plot.text(at, french(values[name]))
        label(name, at, f"{name} (éteint)" if name in off else name, dy=33 if at[1] < 50 else -33)
    for name, node in BIASES.items():
        value = french(pick(network.layers, name))
        label(name, NODES[node], f"biais {value}", dy={"h₁": -50, "h₂": 50, "ŷ": 36}[node])
    return plot
