"""The chain rule, run backwards from the loss to every parameter."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from .activations import ACTIVATIONS
from .network import Dense, Network
from .vectors import Matrix, Number, Vector, dot, number, times, transpose, vector


class Gradient(NamedTuple):
    """For one layer: ∂L/∂W, ∂L/∂b (which is also ∂L/∂z) and ∂L/∂h."""

    weights: Matrix
    biases: Vector
    outputs: Vector


class Backward(NamedTuple):
    """The loss on one example, and its gradient for each layer, first layer first."""

    loss: Number
    gradients: tuple[Gradient, ...]


def errors(output: Vector, target: Iterable[Number]) -> Vector:
    """ŷ − y."""
    return tuple(
        got - wanted for got, wanted in zip(output, vector(target, "target", len(output)), strict=True)
    )


def loss(network: Network, x: Iterable[Number], target: Iterable[Number]) -> Number:
    """L = ½ Σ (ŷ − y)²."""
    error = errors(network(x), target)
    return number(dot(error, error) / 2, "loss")


def backpropagate(network: Network, x: Iterable[Number], target: Iterable[Number]) -> Backward:
    """One forward pass, then one backward pass."""
    x = vector(x, "input")
    values = [x, *(step.h for step in network.forward(x))]
    error = d_h = errors(values[-1], target)
    gradients: list[Gradient] = []
    for index, layer in reversed(list(enumerate(network.layers))):
        slope = ACTIVATIONS[layer.activation].slope
        inputs, outputs = values[index], values[index + 1]
        d_z = tuple(d * slope(h) for d, h in zip(d_h, outputs, strict=True))
        d_weights = tuple(tuple(d * value for value in inputs) for d in d_z)
        gradients.insert(0, finite(Gradient(d_weights, d_z, d_h)))
        d_h = times(transpose(layer.weights), d_z)
    return Backward(number(dot(error, error) / 2, "loss"), tuple(gradients))


def descend(network: Network, gradients: Sequence[Gradient], rate: Number) -> Network:
    """One step of gradient descent: every parameter moves against its derivative."""
    rate = number(rate, "rate")

    def moved(values: Vector, slopes: Vector) -> list[Number]:
        return [v - rate * s for v, s in zip(values, vector(slopes, "gradient", len(values)), strict=True)]

    if len(gradients) != len(network.layers):
        raise ValueError(f"gradients: expected {len(network.layers)} (one a layer), got {len(gradients)}")
    return Network(
        Dense(map(moved, layer.weights, d.weights), moved(layer.biases, d.biases), layer.activation)
        for layer, d in zip(network.layers, gradients, strict=True)
    )


def nudged(network: Network, layer: int, unit: int, source: int | None, amount: Number) -> Network:
    """The network with `amount` added to one weight, or to the unit's bias if `source` is None."""
    layers = list(network.layers)
    weights, biases = [list(row) for row in layers[layer].weights], list(layers[layer].biases)
    if source is None:
        biases[unit] += amount
    else:
        weights[unit][source] += amount
    layers[layer] = Dense(weights, biases, layers[layer].activation)
    return Network(layers)


def finite_difference(
    network: Network,
    x: Sequence[Number],
    target: Sequence[Number],
    layer: int,
    unit: int,
    source: int | None = None,
    step: Number = Fraction(1, 1000),
) -> Number:
    """(L(θ + ε) − L(θ − ε)) / 2ε for one parameter θ: a slope measured without the chain rule."""
    ahead, behind = (loss(nudged(network, layer, unit, source, e), x, target) for e in (step, -step))
    return (ahead - behind) / (2 * step)


# That was the idea. What follows guards it against overflow.


def finite(gradient: Gradient) -> Gradient:
    """The gradient itself, unless a float in it has become infinite."""
    for values in (gradient.biases, *gradient.weights):
        vector(values, "gradient")
    return gradient
