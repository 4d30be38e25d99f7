"""Three neurons learn a parabola, from three starts. Those that start alike stay alike."""

from functools import cache

from ...kit import Choice, Maths, Player, Plot, Readout, Table, View, counted, figure, french
from ...network import Dense, Network
from ...slices import slice_pieces
from ...training import Training
from ..common import OUTPUT_NAME, broken_line, measured

EXAMPLES = [(step / 5, step * step / 25) for step in range(-10, 11)]
STARTS = {
    "same": ([0.5] * 3, [0.2] * 3, [0.3] * 3),
    "zero": ([0.0] * 3, [0.0] * 3, [0.0] * 3),
    "different": ([0.5, -0.8, 0.9], [0.2, -0.1, -0.7], [0.3, 0.2, 0.1]),
}
"""Each hidden neuron's weight in, its bias, and its weight out."""


@cache
def training(start: str) -> Training:
    weights_in, biases, weights_out = STARTS[start]
    network = Network([Dense([[w] for w in weights_in], biases, "relu"), Dense([weights_out], [0.0])])
    return Training(network, [([x], [y]) for x, y in EXAMPLES], rate=0.05, batch_size=7)


@figure(
    "start",
    "Trois départs",
    {
        "epoch": Player("Époque", 60, speed=12, restarts=False),
        "start": Choice("Neurones", {"same": "identiques", "zero": "nuls", "different": "différents"}),
    },
)
def start_figure(epoch: int, start: str) -> View:
    network, loss = training(start).network(epoch), measured(training(start).loss(epoch), 3)
    hidden, last = network.layers
    corners = broken_line(slice_pieces(network, [-2.0], [2.0]))
    neurons = list(zip((w for (w,) in hidden.weights), hidden.biases, last.weights[0], strict=True))

    plot = Plot((-2.1, 2.1), (-0.5, 4.3), Maths("$x$"), OUTPUT_NAME, height=250)
    plot.scatter(EXAMPLES, tone="orange", size=8, hollow=True, label="exemples")
    plot.line(corners, label="réseau")
    plot.marker(*corners[1:-1], tone="purple", shape="diamond", label="coude")

    rows = [
        [str(rank), *(french(value, 3, pad=True) for value in neuron)]
        for rank, neuron in enumerate(neurons, 1)
    ]
    return View(
        f"À l’époque {epoch}, la perte vaut {loss}, et le réseau a {counted(len(corners) - 2, 'coude')}.",
        plot,
        Readout("loss", "Perte moyenne", loss),
        Readout("distinct", "Neurones distincts", len(set(neurons))),
        Readout("bias", "Biais de sortie", french(last.biases[0], 3, pad=True)),
        Table("Les trois neurones cachés", ["Neurone", "poids entrant", "biais", "poids sortant"], rows),
    )
