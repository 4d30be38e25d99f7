"""A sigmoid whose target is 1, under the square and under cross-entropy."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache

from ...activations import sigmoid
from ...classification import cross_entropy
from ...kit import Maths, Plot, Point, Readout, Slider, Tone, View, figure, french

REACH = 6
Z = Maths("$z$")


def square(z: float) -> float:
    return (sigmoid(z) - 1) ** 2 / 2


def entropy(z: float) -> float:
    """A sigmoid is the softmax of the two scores z and 0."""
    return cross_entropy([z, 0], 0)


@figure("losses", "Deux pertes pour une même erreur", {"z": Slider(Z, -REACH, REACH, step="0.1", default=-5)})
def losses_figure(z: Fraction) -> View:
    p = sigmoid(z)
    square_slope = (p - 1) * p * (1 - p)  # The chain rule brings in the sigmoid's own slope, p(1 − p).
    entropy_slope = p - 1  # The logarithm's slope cancels it.
    return View(
        f"En z = {french(z)}, la pente du carré vaut {french(square_slope, 4)}, "
        f"et celle de l’entropie croisée {french(entropy_slope, 3)}.",
        panel("Le carré", square, float(z), square_slope, 0.6, "orange"),
        panel("L’entropie croisée", entropy, float(z), entropy_slope, 6.2, "blue"),
        Readout("p", Maths("Probabilité $p$"), french(p, 4, pad=True)),
        Readout("square", "Pente du carré", french(square_slope, 4, pad=True)),
        Readout("entropy", "Pente de l’entropie croisée", french(entropy_slope, 4, pad=True)),
    )


def panel(title: str, loss: Callable[[float], float], z: float, slope: float, top: float, tone: Tone) -> Plot:
    plot = Plot(
        (-REACH, REACH),
        (-top / 20, top),
        Z,
        "perte",
        title=title,
        height=210,
        narrow=True,
        x_ticks=(-5, 0, 5),
        drag=("z", None),
    )
    plot.line(graph(loss), tone=tone)
    plot.line([(z + dz, loss(z) + slope * dz) for dz in (-2.5, 2.5)], tone="ink", width=1.3)
    plot.handle((z, loss(z)))
    return plot


@cache
def graph(loss: Callable[[float], float]) -> list[Point]:
    return [(step / 5, loss(step / 5)) for step in range(-5 * REACH, 5 * REACH + 1)]
