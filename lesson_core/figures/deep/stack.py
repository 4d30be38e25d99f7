"""Thirty untrained layers: the size of the signal on its way up, and of the gradient on its way down."""

from fractions import Fraction
from functools import cache
from math import fsum, sqrt
from operator import mul
from random import Random
from typing import NamedTuple

from ...kit import (
    Checkbox,
    Maths,
    Plot,
    Readout,
    Slider,
    Ticks,
    View,
    figure,
    french,
    scientific,
    superscript,
)
from ...normalisation import layer_norm

LAYERS, WIDTH, SEED = 30, 24, 5
EPSILON = 1e-5
Floats = list[float]


class Design(NamedTuple):
    """A layer is x ↦ W ReLU(x), whose weights have the variance `gain` / WIDTH.

    If it `normalises`, it first passes x through layer_norm. If it is `residual`, it adds x to its result.
    """

    gain: float
    normalises: bool = False
    residual: bool = False


@cache
def draws() -> tuple[Floats, Floats, list[list[Floats]]]:
    """An input, the gradient that the last layer receives, and each layer's weights, all of variance 1."""
    random = Random(SEED)

    def row() -> Floats:
        return [sqrt(3) * (2 * random.random() - 1) for _ in range(WIDTH)]

    return row(), row(), [[row() for _ in range(WIDTH)] for _ in range(LAYERS)]


@cache
def transposed(layer: int) -> list[Floats]:
    return [list(column) for column in zip(*draws()[2][layer], strict=True)]


def mean_product(u: Floats, v: Floats) -> float:
    return fsum(map(mul, u, v)) / WIDTH


def forward(design: Design, x: Floats) -> list[Floats]:
    """The input, then what each layer gives."""
    signals, scale = [x], sqrt(design.gain / WIDTH)
    for weights in draws()[2]:
        h = [z if z > 0 else 0.0 for z in (layer_norm(x, EPSILON) if design.normalises else x)]
        branch = [scale * fsum(map(mul, row, h)) for row in weights]
        x = [a + b for a, b in zip(x, branch, strict=True)] if design.residual else branch
        signals.append(x)
    return signals


def backward(design: Design, signals: list[Floats], g: Floats) -> list[Floats]:
    """The gradient with respect to each of the signals, given that with respect to the last."""
    gradients, scale = [g], sqrt(design.gain / WIDTH)
    for layer in reversed(range(LAYERS)):
        x = signals[layer]
        z = list(layer_norm(x, EPSILON)) if design.normalises else x
        columns = zip(transposed(layer), z, strict=True)
        branch = [scale * fsum(map(mul, column, g)) if active > 0 else 0.0 for column, active in columns]
        if design.normalises:
            branch = through_the_norm(branch, x, z)
        g = [a + b for a, b in zip(g, branch, strict=True)] if design.residual else branch
        gradients.append(g)
    return gradients[::-1]


def through_the_norm(g: Floats, x: Floats, z: Floats) -> Floats:
    """To shift or to stretch x does not change z, so the gradient loses its parts along those two ways."""
    deviation = sqrt(mean_product(x, x) - (fsum(x) / WIDTH) ** 2 + EPSILON)
    shift, stretch = fsum(g) / WIDTH, mean_product(g, z)
    return [(slope - shift - stretch * normal) / deviation for slope, normal in zip(g, z, strict=True)]


@cache
def mean_squares(design: Design) -> tuple[Floats, Floats]:
    """Of the signals against the input's, and of their gradients against the last one's."""
    x, g, _ = draws()
    signals = forward(design, x)
    sizes = [mean_product(signal, signal) / mean_product(x, x) for signal in signals]
    return sizes, [
        mean_product(slopes, slopes) / mean_product(g, g) for slopes in backward(design, signals, g)
    ]


def size_in_words(size: float) -> str:
    return french(float(f"{size:.2g}")) if 0.01 <= size < 1000 else scientific(size)


@figure(
    "stack",
    "Trente couches, avant tout entraînement",
    {
        "gain": Slider(Maths(r"$n\,\text{Var}(w)$"), "0.5", 4, step="0.25", default=1),
        "normalises": Checkbox("Normalisation"),
        "residual": Checkbox("Connexions résiduelles"),
    },
)
def stack_figure(gain: Fraction, normalises: bool, residual: bool) -> View:
    sizes, slopes = mean_squares(Design(float(gain), normalises, residual))
    ticks: Ticks = {
        10.0**power: "1" if not power else "10" + superscript(power) for power in (-16, -8, 0, 8, 16)
    }
    plots = [
        Plot(
            (0, LAYERS),
            (1e-20, 1e16),
            "couche",
            "carré moyen",
            title=title,
            y_log=True,
            x_ticks=(0, 10, 20, LAYERS),
            y_ticks=ticks,
            narrow=True,
        )
        for title in ("Signal →", "← Gradient")
    ]
    if not (normalises or residual):
        plots[0].line(
            [(0, 1), (LAYERS, float(gain / 2) ** LAYERS)], tone="grey", stroke="dotted", label="prévu"
        )
    plots[0].line(enumerate(sizes), label="mesuré")
    plots[1].line(enumerate(slopes), tone="orange", label="mesuré")
    signal, gradient = size_in_words(sizes[-1]), size_in_words(slopes[0])
    return View(
        f"En traversant les {LAYERS} couches, le carré moyen du signal est multiplié par {signal}, "
        f"et celui du gradient par {gradient}.",
        *plots,
        Readout("signal", "Signal, à la sortie", signal),
        Readout("gradient", "Gradient, à l’entrée", gradient),
    )
