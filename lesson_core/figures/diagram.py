"""The 2-2-1 network as circles and links, for the forward and the backward pass."""

from collections.abc import Mapping, Sequence

from ..backpropagation import Gradient
from ..kit import Plot
from ..kit.plot import Point, Tone
from ..network import Dense
from ..vectors import Number

NODES: dict[str, Point] = {"x₁": (9, 74), "x₂": (9, 26), "h₁": (56, 74), "h₂": (56, 26), "ŷ": (91, 50)}
LINKS = {
    "w11": ("x₁", "h₁", 0.5),
    "w12": ("x₂", "h₁", 0.27),
    "w21": ("x₁", "h₂", 0.27),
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
    "w21": (0, 1, 0),
    "w22": (0, 1, 1),
    "b1": (0, 0, None),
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
    values: Mapping[str, str], labels: Mapping[str, str], tones: Mapping[str, Tone], off: set[str]
) -> Plot:
    """`values` go in the circles, `labels` on the parameters; `tones` colours either; `off` names units."""
    plot = Plot((0, 100), (0, 100), height=230, axes=False)
    for name, (start, end, along) in LINKS.items():
        (x0, y0), (x1, y1) = NODES[start], NODES[end]
        tone = tones.get(name, "grey")
        plot.line([(x0, y0), (x1, y1)], tone=tone, width=1.5, stroke="dashed" if start in off else "solid")
        plot.text((x0 + along * (x1 - x0), y0 + along * (y1 - y0)), labels[name], tone=tone, bold=True)
    for name, at in NODES.items():
        side = 1 if at[1] < 50 else -1
        plot.marker(at, tone=tones.get(name, "grey" if name in off else "ink"), shape="node")
        plot.text(at, values[name], tone=tones.get(name, "ink"))
        plot.text(at, name + " (éteint)" * (name in off), dy=33 * side)
    for name, node in BIASES.items():
        at, tone = NODES[node], tones.get(name, "grey")
        if node == "ŷ":
            plot.text(at, "biais", tone=tone, dy=35)
            plot.text(at, labels[name], tone=tone, dy=51, bold=True)
        else:
            plot.text(at, f"biais {labels[name]}", tone=tone, dy=50 if at[1] < 50 else -50, bold=True)
    return plot
