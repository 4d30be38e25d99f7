"""Dense networks that learn the digits in the reader's browser."""

from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache

from ...data.digits import SIDE, Digit, for_training, for_validation
from ...experiments.experiment import Experiment, Method, Plan
from ...kit import ColourScale, Hidden, Menu, Note, Player, Plot, Readout, Toolbar, View, counted, figure
from ...network import Network, parameter_count
from ...numerics import unrolled
from ...training import random_network
from ..common import percent
from .images import INK, bare_plot

ONE_LAYER, HIDDEN_LAYER = (64, 10), (64, 16, 10)
EPOCHS, RATE, SEED = 10, 0.15, 3
MOST_SHOWN = 12
Sizes = tuple[int, ...]


def training_on(digits: Sequence[Digit], sizes: Sizes) -> Experiment:
    """Plain descent on the cross-entropy, in batches of ten."""
    examples = [(digit.inputs, [float(digit.label == k) for k in range(10)]) for digit in digits]
    return Experiment(random_network(sizes, seed=SEED), examples, Method("entropy"), Plan(RATE), SEED)


def answers(network: Network, digits: Sequence[Digit]) -> list[int]:
    return [
        scores.index(max(scores)) for scores in unrolled.outputs(network, [digit.inputs for digit in digits])
    ]


def accuracy(given: Sequence[int], digits: Sequence[Digit]) -> float:
    return sum(answer == digit.label for answer, digit in zip(given, digits, strict=True)) / len(digits)


@cache
def training(sizes: Sizes) -> Experiment:
    return training_on(for_training(), sizes)


@lru_cache(maxsize=2 * (EPOCHS + 1))
def on_validation(sizes: Sizes, epoch: int) -> list[int]:
    return answers(training(sizes).network(epoch), for_validation())


def score_readouts(sizes: Sizes, epoch: int) -> list[Readout]:
    return [
        Readout(
            "right",
            "Réussite en validation",
            percent(accuracy(on_validation(sizes, epoch), for_validation())),
        ),
        Readout("parameters", "Paramètres", parameter_count(sizes), "-".join(map(str, sizes))),
    ]


@figure("templates", "Les poids de chaque classe", {"epoch": Player("Époque", EPOCHS, speed=1.5)})
def templates_figure(epoch: int) -> View:
    (layer,) = training(ONE_LAYER).network(epoch).layers
    corners = [(9 * (digit % 5), -3 - 11.5 * (digit // 5)) for digit in range(10)]
    images = [[row[start : start + SIDE] for start in range(0, len(row), SIDE)] for row in layer.weights]
    plot = bare_plot(44, 22.5, 280)
    plot.pictures(dict(zip(corners, images, strict=True)), ColourScale(-1, 1, "poids"))
    for digit, (x, y) in enumerate(corners):
        plot.text((x + SIDE / 2, y), str(digit), dy=-10, bold=True)
    return View(
        f"Les 64 poids de chaque sortie, rangés comme les pixels, après {counted(epoch, 'époque')}.",
        plot,
        *score_readouts(ONE_LAYER, epoch),
    )


@figure(
    "confusion",
    "La matrice de confusion",
    {"epoch": Player("Époque", EPOCHS, speed=1.5, spares=["square"]), "square": Hidden(r"\d\d")},
)
def confusion_figure(epoch: int, square: str) -> View:
    cases = list(zip(for_validation(), on_validation(HIDDEN_LAYER, epoch), strict=True))
    counts = Counter((digit.label, answer) for digit, answer in cases)
    commonest_error = max(counts, key=lambda pair: (pair[0] != pair[1], counts[pair]))
    truth, said = map(int, square) if square else commonest_error
    chosen = [digit for digit, answer in cases if (digit.label, answer) == (truth, said)]

    matrix = matrix_plot(counts)
    matrix.line([(said + dx, -truth - dy) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))], tone="ink")
    gallery = bare_plot(
        6 * 9 - 1, 2 * 9 - 1, 95, f"Des {truth}, lus {said} : {counted(len(chosen), 'image')}"
    )
    gallery.pictures(
        {(9 * (k % 6), -9 * (k // 6)): digit.image for k, digit in enumerate(chosen[:MOST_SHOWN])}, INK
    )
    gallery.half = True
    digits = {str(digit): str(digit) for digit in range(10)}
    return View(
        f"Après {counted(epoch, 'époque')}, l’erreur la plus fréquente est un {commonest_error[0]} "
        f"lu {commonest_error[1]}, sur {counted(counts[commonest_error], 'image')}.",
        matrix,
        gallery,
        *score_readouts(HIDDEN_LAYER, epoch),
        Note("Cliquez sur une case, ou choisissez-la ici."),
        Toolbar(
            "",
            Menu("Vrai chiffre", digits, str(truth), {"square": f"{{value}}{said}"}),
            Menu("Réponse", digits, str(said), {"square": f"{truth}{{value}}"}),
        ),
    )


def matrix_plot(counts: Counter[tuple[int, int]]) -> Plot:
    """The right answers are in blue, on the diagonal, and the errors in orange."""
    plot = Plot(
        (0, 10),
        (-10, 0),
        "réponse",
        "vrai chiffre",
        aspect=1,
        height=280,
        half=True,
        x_ticks={digit + 0.5: str(digit) for digit in range(10)},
        y_ticks={-digit - 0.5: str(digit) for digit in range(10)},
    )
    shades = [[counts[i, j] * (1 if i == j else -4) for j in range(10)] for i in range(10)]
    plot.cells(shades, ColourScale(-90, 90), digits=None)
    for (truth, said), count in sorted(counts.items()):
        plot.text((said + 0.5, -truth - 0.5), str(count))
        plot.button(
            (said + 0.5, -truth - 0.5),
            "",
            {"square": f"{truth}{said}"},
            label=f"Des {truth}, lus {said}",
            size=24,
        )
    return plot
