"""XOR by hand: the hidden layer moves the four points until one straight line can part them."""

from fractions import Fraction

from ...decision import exact_decision
from ...examples import XOR_INPUTS, XOR_NETWORK
from ...kit import Checkbox, Maths, Plot, Point, Readout, Slider, Table, View, figure, point
from ...network import Dense, Network
from ...regions import plane_regions
from ..common import OUTPUT_NAME, X1_NAME, X2_NAME

HIDDEN, LAST = XOR_NETWORK.layers
HALF = Fraction(1, 2)
# With ½ taken from the output, the boundary ŷ = ½ is where it changes sign.
CENTRED = Dense(LAST.weights, [-0.5])
TARGETS = [x1 ^ x2 for x1, x2 in XOR_INPUTS]


@figure(
    "xor",
    "XOR, avant et après la couche cachée",
    {
        "b": Slider(Maths("Biais $b^{(1)}_2$"), -2, 0, step="0.1", default=HIDDEN.biases[1]),
        "relu": Checkbox("ReLU", True),
    },
)
def xor_figure(b: Fraction, relu: bool) -> View:
    hidden = Dense(HIDDEN.weights, [HIDDEN.biases[0], b], "relu" if relu else "identity")
    images = [hidden(x) for x in XOR_INPUTS]
    outputs = [LAST(h)[0] for h in images]
    right = sum((output > HALF) == (target == 1) for output, target in zip(outputs, TARGETS, strict=True))

    before = Plot(
        (-0.5, 1.5),
        (-0.5, 1.5),
        X1_NAME,
        X2_NAME,
        title="Avant : les entrées",
        narrow=True,
        aspect=1,
        height=270,
        x_ticks=(0, 1),
        y_ticks=(0, 1),
    )
    draw(before, Network([hidden, CENTRED]), list(XOR_INPUTS))
    low = -0.75 if relu else -2.5
    after = Plot(
        (-0.5, 2.5),
        (low, 2.5),
        Maths("$h_1$"),
        Maths("$h_2$"),
        title="Après : les neurones",
        narrow=True,
        aspect=1,
        height=270,
        x_ticks=(0, 1, 2),
    )
    draw(after, Network([CENTRED]), [(h1, h2) for h1, h2 in images])

    rows = [[point(*x), point(*h), y] for x, h, y in zip(XOR_INPUTS, images, outputs, strict=True)]
    return View(
        f"Les quatre sorties valent {point(*outputs)}, pour les cibles {point(*TARGETS)}.",
        before,
        after,
        Readout("right", "Points bien classés", f"{right} sur 4"),
        Table("Les quatre passes avant", [Maths(r"$\mathbf{x}$"), Maths(r"$\mathbf{h}$"), OUTPUT_NAME], rows),
    )


def draw(plot: Plot, network: Network, points: list[Point]) -> None:
    decision = exact_decision(plane_regions(network, (plot.x.low, plot.x.high), (plot.y.low, plot.y.high)))
    plot.area(*decision.positive, opacity=0.2)
    plot.area(*decision.negative, tone="orange", opacity=0.12)
    plot.line(*decision.frontier, tone="ink", width=2)
    by_target = {
        target: [p for p, y in zip(points, TARGETS, strict=True) if y == target] for target in (0, 1)
    }
    plot.scatter(by_target[1], size=13, label="cible 1")
    plot.scatter(by_target[0], tone="orange", shape="square", size=12, label="cible 0")
