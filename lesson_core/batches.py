"""The forward and backward passes again, on many examples at once: floats only, no checks, for speed.

network.py and backpropagation.py are the ones to read first; the tests hold this file to them.
"""

from collections.abc import Callable, Sequence
from math import fsum, tanh
from operator import mul
from typing import NamedTuple, cast

from .activations import ACTIVATIONS
from .network import Dense, Network
from .vectors import Number

Rows = Sequence[Sequence[float]]


class Layer(NamedTuple):
    """Each unit is one row: its weights, then its bias, which multiplies a constant input of 1."""

    rows: Rows
    activation: str


def unpack(network: Network) -> list[Layer]:
    def rows(layer: Dense) -> Rows:
        return [[*map(float, row), float(b)] for row, b in zip(layer.weights, layer.biases, strict=True)]

    return [Layer(rows(layer), layer.activation) for layer in network.layers]


def pack(layers: Sequence[Layer]) -> Network:
    return Network(Dense([r[:-1] for r in rows], [r[-1] for r in rows], name) for rows, name in layers)


def products(rows: Rows, columns: Rows) -> list[list[float]]:
    """The dot product of each row with each column."""
    return [[fsum(map(mul, row, column)) for column in columns] for row in rows]


def forward(layers: Sequence[Layer], xs: Rows, *, replayable: bool = True) -> list[Rows]:
    """The values of the inputs, then of each layer: one row a unit, one column an example.

    What is only displayed need not be `replayable` to the last digit, and takes the machine's quick tanh.
    """
    ones = [1.0] * len(xs)
    values: list[Rows] = [list(zip(*xs, strict=True))]
    for rows, activation in layers:
        z = products(rows, list(zip(*values[-1], ones, strict=True)))
        values.append(activated(z, activation, replayable))
    return values


def activated(z: Rows, activation: str, replayable: bool) -> Rows:
    """σ on every value."""
    if activation == "identity":
        return z
    if activation == "relu":  # Written out: a function call for each value would be most of the cost.
        return [[value if value > 0.0 else 0.0 for value in unit] for unit in z]
    if activation == "tanh" and not replayable:
        return [list(map(tanh, unit)) for unit in z]
    if activation == "sigmoid" and not replayable:
        return [[0.5 + 0.5 * tanh(0.5 * value) for value in unit] for unit in z]
    apply = cast(Callable[[float], float], ACTIVATIONS[activation].apply)
    return [list(map(apply, unit)) for unit in z]


def outputs(network: Network, xs: Rows) -> list[tuple[float, ...]]:
    """The network's output for each example."""
    return list(zip(*forward(unpack(network), xs, replayable=False)[-1], strict=True))


def residuals(last: Rows, ys: Rows) -> list[list[float]]:
    """ŷ − y: one row an output, one column an example."""
    targets = zip(*ys, strict=True)
    return [[a - b for a, b in zip(got, y, strict=True)] for got, y in zip(last, targets, strict=True)]


def mean_loss(layers: Sequence[Layer], xs: Rows, ys: Rows) -> float:
    """The mean over the examples of ½ Σ (ŷ − y)²."""
    errors = residuals(forward(layers, xs)[-1], ys)
    return fsum([error * error for row in errors for error in row]) / (2 * len(xs))


def step(layers: Sequence[Layer], xs: Rows, ys: Rows, rate: float) -> list[Layer]:
    """One step of gradient descent on the mean loss."""
    values = forward(layers, xs)
    ones, scale = [1.0] * len(xs), rate / len(xs)
    d_h = residuals(values[-1], ys)
    moved: list[Layer] = []
    for index in reversed(range(len(layers))):
        rows, activation = layers[index]
        slope: Callable[[float], Number] = ACTIVATIONS[activation].slope
        d_z = [list(map(mul, d, map(slope, h))) for d, h in zip(d_h, values[index + 1], strict=True)]
        gradient = products(d_z, [*values[index], ones])
        new_rows = [
            [w - scale * g for w, g in zip(row, slopes, strict=True)]
            for row, slopes in zip(rows, gradient, strict=True)
        ]
        moved.insert(0, Layer(new_rows, activation))
        if index > 0:  # Nothing needs the derivative for the inputs.
            *weights_by_input, _biases = zip(*rows, strict=True)
            d_h = products(weights_by_input, list(zip(*d_z, strict=True)))
    return moved
