"""The backward pass through the worked network, one link of the chain at a time.

Each step takes a derivative that is already known, and multiplies it by the slope of one link.
"""

from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from ..backpropagation import Gradient, backpropagate, finite_difference
from ..examples import TARGET, WORKED_NETWORK
from ..kit import Lines, Maths, Note, Player, Plot, Table, Tone, View, factor, figure, french
from ..network import Dense, Network
from ..vectors import Number, Vector
from .common import X1, X2
from .worked_diagram import PLACES, SYMBOLS, pick, worked_diagram

INDICES = ((0, "_1"), (1, "_2"))
"""Python counts from 0, and the lesson from 1."""


class Passes(NamedTuple):
    """What the forward pass computes, then the derivatives of the loss L that the backward pass finds."""

    x: Vector
    z: Vector
    h: Vector
    output: Number
    loss: Number
    d_output: Number
    d_h: Vector
    d_z: Vector
    gradients: tuple[Gradient, ...]


def the_loss(p: Passes) -> list[str]:
    output, (y,) = french(p.output), TARGET
    return [
        rf"ŷ = {output} \text{{et}} y = {y}",
        rf"L = \frac{{1}}{{2}} × ({output} − {y})^2 = {french(p.loss, 9)}",
    ]


def to_the_output(p: Passes) -> list[str]:
    """L = ½ (ŷ − y)², so its slope is ŷ − y."""
    (y,) = TARGET
    return [f"{d('ŷ')} = ŷ − y = {french(p.output)} − {y} = {french(p.d_output)}"]


def to_the_output_layer(p: Passes) -> list[str]:
    """ŷ = W₁h₁ + W₂h₂ + b: the slope is h for a weight, and 1 for the bias."""
    weights = [product(f"W^{{(2)}}{i}", "ŷ", f"h{i}", p.d_output, p.h[unit]) for unit, i in INDICES]
    return [*weights, same("b^{(2)}", "ŷ", p.d_output)]


def to_the_hidden_units(p: Passes) -> list[str]:
    """In that same sum, the slope for h is its weight."""
    (weights,) = WORKED_NETWORK.layers[1].weights
    return [product(f"h{i}", "ŷ", f"W^{{(2)}}{i}", p.d_output, weights[unit]) for unit, i in INDICES]


def through_relu(p: Passes) -> list[str]:
    """h = ReLU(z) has a slope of 1 or 0. And z moves exactly as its bias does."""
    lines = []
    for unit, i in INDICES:
        slope = 1 if p.z[unit] > 0 else 0
        lines.append(product(f"z{i}", f"h{i}", rf"\text{{ReLU}}′({french(p.z[unit])})", p.d_h[unit], slope))
    return lines + [same(f"b^{{(1)}}{i}", f"z{i}", p.d_z[unit]) for unit, i in INDICES]


def to_the_first_layer(p: Passes) -> list[str]:
    """z = W₁x₁ + W₂x₂ + b: the slope for a weight is its input."""
    lines = []
    for unit, i in INDICES:
        for source, j in INDICES:
            lines.append(
                product(f"W^{{(1)}}_{{{unit + 1}{source + 1}}}", f"z{i}", f"x{j}", p.d_z[unit], p.x[source])
            )
    return lines


class Stage(NamedTuple):
    """What a step does, its calculation, and what it finds the derivative for."""

    sentence: str
    calculation: Callable[[Passes], list[str]]
    finds: tuple[str, ...]


STAGES = [
    Stage("La passe avant donne ŷ, puis la perte.", the_loss, ()),
    Stage("On dérive la perte par rapport à la sortie.", to_the_output, ("ŷ",)),
    Stage("On en déduit les dérivées de la couche de sortie.", to_the_output_layer, ("v1", "v2", "c")),
    Stage("On remonte à chaque neurone caché, à travers son poids.", to_the_hidden_units, ("h_1", "h_2")),
    Stage("On traverse ReLU, dont la dérivée vaut 1 ou 0.", through_relu, ("b1", "b2")),
    Stage(
        "On termine par les poids de la première couche.", to_the_first_layer, ("w11", "w12", "w21", "w22")
    ),
]


@figure(
    "backward",
    "La passe arrière, pas à pas",
    {"step": Player("Étape", len(STAGES) - 1, speed=0.4, restarts=False), "x1": X1, "x2": X2},
    presets={
        "Un neurone éteint": {"x1": "-5", "x2": "2", "step": "5"},
        "Les deux éteints": {"x1": "2", "x2": "-1.5", "step": "5"},
        "Sur un coude": {"x1": "1.5", "x2": "-0.5", "step": "5"},
    },
)
def backward_figure(step: int, x1: Fraction, x2: Fraction) -> View:
    stage, passes = STAGES[step], both_passes((x1, x2))
    lines = [Maths(f"${line}$") for line in stage.calculation(passes)]
    return View(
        f"Étape {step}. {stage.sentence} {' ; '.join(lines)}.",
        annotated_diagram(passes, stage),
        Note(stage.sentence),
        *kink_warnings(passes),
        Lines(lines),
        comparison(passes, step),
    )


def both_passes(x: Vector) -> Passes:
    hidden, last = WORKED_NETWORK.forward(x)
    loss, gradients = backpropagate(WORKED_NETWORK, x, TARGET)
    first, second = gradients
    return Passes(
        x=x,
        z=hidden.z,
        h=hidden.h,
        output=last.h[0],
        loss=loss,
        d_output=second.outputs[0],
        d_h=first.outputs,
        d_z=first.biases,
        gradients=gradients,
    )


def d(name: str) -> str:
    """The derivative of the loss with respect to something."""
    return rf"\frac{{∂L}}{{∂{name}}}"


def product(name: str, through: str, link: str, known: Number, slope: Number) -> str:
    """One use of the chain rule: in symbols, then in numbers."""
    numbers = f"{french(known)}\u00a0×\u00a0{factor(slope)}"
    return f"{d(name)} = {d(through)} × {link} =\u00a0{numbers} =\u00a0{french(known * slope)}"


def same(name: str, through: str, known: Number) -> str:
    """Through a link whose slope is 1, the derivative does not change."""
    return f"{d(name)} = {d(through)} =\u00a0{french(known)}"


def annotated_diagram(p: Passes, stage: Stage) -> Plot:
    """The network, with this step's derivatives in orange."""
    for_nodes = {"ŷ": p.d_output, "h_1": p.d_h[0], "h_2": p.d_h[1]}
    found = {name: pick(p.gradients, name) if name in PLACES else for_nodes[name] for name in stage.finds}
    tones: dict[str, Tone] = dict.fromkeys(found, "orange")
    plot = worked_diagram(WORKED_NETWORK, p.x, tones, found)
    plot.line(tone="grey", width=1.3, label=Maths("poids $W$"))
    plot.line(tone="orange", label=Maths("dérivée $∂L/∂W$"))
    return plot


def comparison(p: Passes, step: int) -> Table:
    """The derivatives found so far, beside slopes that are measured without the chain rule."""
    measured = measured_slopes(*p.x)
    rows: list[list[str]] = []
    marked = []
    for rank, stage in enumerate(STAGES):
        parameters = [name for name in stage.finds if name in PLACES]
        for name in parameters:
            if rank == step:
                marked.append(len(rows))
            both_ways = (pick(p.gradients, name), measured[name])
            rows.append(
                [Maths(f"${SYMBOLS[name]}$"), *(french(x, 5) if rank <= step else "?" for x in both_ways)]
            )
    header = ["Paramètre", "Règle de la chaîne", "Différence finie"]
    return Table(Maths("Les dérivées de $L$"), header, rows, marked)


IN_FLOATS = Network(Dense(d.weights, map(float, d.biases), d.activation) for d in WORKED_NETWORK.layers)


def measured_slopes(x1: Number, x2: Number) -> dict[str, Number]:
    """In floats, as finite differences are in practice: these 18 forward passes must follow a finger."""
    x, y = (float(x1), float(x2)), [float(TARGET[0])]
    return {name: finite_difference(IN_FLOATS, x, y, *place, step=0.001) for name, place in PLACES.items()}


def kink_warnings(p: Passes) -> list[Note]:
    zeros = " = ".join(f"z{i}" for unit, i in INDICES if p.z[unit] == 0)
    warning = Maths(f"${zeros} = 0$ : sur un coude, la différence finie mêle deux pentes.")
    return [Note(warning, warning=True)] if zeros else []
