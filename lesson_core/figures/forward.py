"""A forward pass with every parameter open to change, and its arithmetic written out."""

from collections.abc import Sequence
from fractions import Fraction

from ..examples import WORKED_NETWORK
from ..kit import Lines, Maths, Readout, Slider, Tone, View, factor, figure, french, point
from ..network import Dense, Network
from ..vectors import Number
from .common import X1, X2, on_or_off
from .worked_diagram import BIASES, PLACES, SYMBOLS, pick, worked_diagram

PARAMETERS = {
    name: Slider(Maths(f"${SYMBOLS[name]}$"), -1, 1, step="0.1", default=pick(WORKED_NETWORK.layers, name))
    for name in PLACES
}
TONES: dict[str, Tone] = {name: "orange" if name in BIASES else "blue" for name in PLACES}


def arithmetic(weights: Sequence[Number], inputs: Sequence[Number], bias: Number) -> str:
    products = (f"{factor(w)}\u00a0×\u00a0{factor(x)}" for w, x in zip(weights, inputs, strict=True))
    return " + ".join([*products, factor(bias)])


@figure("forward", "La passe avant, calcul par calcul", {"x1": X1, "x2": X2, **PARAMETERS})
def forward_figure(x1: Fraction, x2: Fraction, **p: Fraction) -> View:
    first = Dense([[p["w11"], p["w12"]], [p["w21"], p["w22"]]], [p["b1"], p["b2"]], "relu")
    second = Dense([[p["v1"], p["v2"]]], [p["c"]])
    network = Network([first, second])
    (z, h), (_, (output,)) = network.forward([x1, x2])

    lines = []
    for unit in range(2):
        i = unit + 1
        sum_ = arithmetic(first.weights[unit], (x1, x2), first.biases[unit])
        lines.append(f"z_{i} = {sum_} =\u00a0{french(z[unit])}")
        lines.append(rf"h_{i} = \max(0 ; {french(z[unit])}) = {french(h[unit])}")
    lines.append(f"ŷ = {arithmetic(second.weights[0], h, second.biases[0])} =\u00a0{french(output)}")

    return View(
        f"Pour l’entrée {point(x1, x2)}, le neurone 1 est {on_or_off(z[0])} et le neurone 2 est "
        f"{on_or_off(z[1])}. La couche cachée vaut {point(*h)} et la sortie {french(output)}.",
        worked_diagram(network, (x1, x2), TONES),
        Lines(Maths(f"${line}$") for line in lines),
        Readout("output", Maths("Sortie $ŷ$"), output),
    )
