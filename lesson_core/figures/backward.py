"""The backward pass through the worked network, one link of the chain at a time."""

from fractions import Fraction

from ..backpropagation import backpropagate, finite_difference
from ..examples import TARGET, WORKED_NETWORK
from ..kit import Lines, Note, Player, Table, View, factor, figure, french
from ..kit.plot import Tone
from ..network import Dense, Network
from ..vectors import Number
from .common import X1, X2
from .diagram import PLACES, SYMBOLS, diagram, pick

STAGES = [
    ("La passe avant donne ŷ, puis la perte.", ()),
    ("On dérive la perte par rapport à la sortie.", ("ŷ",)),
    ("On en déduit les dérivées de la couche de sortie.", ("v1", "v2", "c")),
    ("On remonte à chaque neurone caché, à travers son poids.", ("h₁", "h₂")),
    ("On traverse ReLU, dont la dérivée vaut 1 ou 0.", ("b1", "b2")),
    ("On termine par les poids de la première couche.", ("w11", "w12", "w21", "w22")),
]
"""What each step does, and what it finds the derivative for."""

IN_FLOATS = Network(Dense(d.weights, map(float, d.biases), d.activation) for d in WORKED_NETWORK.layers)


def measured_slopes(x1: Number, x2: Number) -> dict[str, Number]:
    """In floats, as finite differences are in practice: these 18 forward passes must follow a finger."""
    x, y = (float(x1), float(x2)), [float(TARGET[0])]
    return {name: finite_difference(IN_FLOATS, x, y, *place, step=0.001) for name, place in PLACES.items()}


def product(name: str, symbols: str, *values: Number) -> str:
    result = values[0] if len(values) == 1 else values[0] * values[1]
    arithmetic = f"{french(values[0])}\u00a0×\u00a0{factor(values[1])} =\u00a0" if len(values) == 2 else ""
    return f"∂L/∂{name} = {symbols} =\u00a0{arithmetic}{french(result)}"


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
    x, y = (x1, x2), TARGET[0]
    (z, h), (_, (output,)) = WORKED_NETWORK.forward(x)
    loss, gradients = backpropagate(WORKED_NETWORK, x, TARGET)
    d_h, d_z, (d_output,) = gradients[0].outputs, gradients[0].biases, gradients[1].biases
    v, units = WORKED_NETWORK.layers[1].weights[0], [(0, "₁"), (1, "₂")]

    if step == 0:
        lines = [f"ŷ = {french(output)} et y = {y}", f"L = ½ × ({french(output)} − {y})² = {french(loss, 9)}"]
    elif step == 1:
        lines = [f"∂L/∂ŷ = ŷ − y = {french(output)} − {y} = {french(d_output)}"]
    elif step == 2:
        lines = [product(f"W⁽²⁾{i}", f"∂L/∂ŷ × h{i}", d_output, h[u]) for u, i in units]
        lines += [product("b⁽²⁾", "∂L/∂ŷ", d_output)]
    elif step == 3:
        lines = [product(f"h{i}", f"∂L/∂ŷ × W⁽²⁾{i}", d_output, v[u]) for u, i in units]
    elif step == 4:
        lines = [
            product(f"z{i}", f"∂L/∂h{i} × ReLU′({french(z[u])})", d_h[u], int(z[u] > 0)) for u, i in units
        ]
        lines += [product(f"b⁽¹⁾{i}", f"∂L/∂z{i}", d_z[u]) for u, i in units]
    else:
        lines = [product(f"W⁽¹⁾{i}{j}", f"∂L/∂z{i} × x{j}", d_z[u], x[s]) for u, i in units for s, j in units]

    sentence, current = STAGES[step]
    order = [name for _, names in STAGES for name in names if name in PLACES]
    known = {name for _, names in STAGES[: step + 1] for name in names}
    slopes = measured_slopes(x1, x2)
    rows = [
        [SYMBOLS[name], french(pick(gradients, name), 5) if name in known else "?", french(slopes[name], 5)]
        for name in order
    ]
    found = {"ŷ": d_output, "h₁": d_h[0], "h₂": d_h[1]} | {name: pick(gradients, name) for name in PLACES}
    tones: dict[str, Tone] = dict.fromkeys(current, "orange")
    plot = diagram(WORKED_NETWORK, x, tones, {name: found[name] for name in current})
    kink = [
        Note(f"z{i} = 0 : nous sommes sur un coude, où la différence finie mêle deux pentes.", warning=True)
        for u, i in units
        if z[u] == 0
    ]
    return View(
        f"Étape {step}. {sentence} {' ; '.join(lines)}.",
        plot,
        Note(sentence),
        Lines(lines),
        Table(
            "La dérivée de L par rapport à chaque paramètre",
            ["Paramètre", "Règle de la chaîne", "Différence finie"],
            rows,
            marked=(index for index, name in enumerate(order) if name in current),
        ),
        *kink,
    )
