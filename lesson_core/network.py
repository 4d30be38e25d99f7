"""A layer is a function with parameters; a network is layers composed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral
from typing import NamedTuple

from .activations import ACTIVATIONS
from .vectors import Matrix, Number, Vector, dot, is_exact, times, transpose, vector


class Step(NamedTuple):
    """What one layer computes: the pre-activations z = Wx + b, then h = σ(z)."""

    z: Vector
    h: Vector


@dataclass(frozen=True, init=False)
class Dense:
    """h = σ(Wx + b), with one row of W and one bias for each unit."""

    weights: Matrix
    biases: Vector
    activation: str

    def __init__(
        self, weights: Iterable[Iterable[Number]], biases: Iterable[Number], activation: str = "identity"
    ) -> None:
        rows, column = checked_parameters(weights, biases, activation)
        object.__setattr__(self, "weights", rows)
        object.__setattr__(self, "biases", column)
        object.__setattr__(self, "activation", activation)

    @property
    def inputs(self) -> int:
        return len(self.weights[0])

    @property
    def outputs(self) -> int:
        return len(self.weights)

    @property
    def parameter_count(self) -> int:
        return parameter_count([self.inputs, self.outputs])

    def affine(self, x: Sequence[Number]) -> Vector:
        """Wx + b."""
        return tuple([dot(row, x) + bias for row, bias in zip(self.weights, self.biases, strict=True)])

    def forward(self, x: Iterable[Number]) -> Step:
        """The affine map, then σ on each coordinate alone."""
        z = vector(self.affine(vector(x, "input", self.inputs)), "pre-activation")
        return Step(z, tuple(map(ACTIVATIONS[self.activation].apply, z)))

    def __call__(self, x: Iterable[Number]) -> Vector:
        return self.forward(x).h

    def after(self, first: "Dense") -> "Dense":
        """Two affine maps as one: W(W′x + b′) + b = (WW′)x + (Wb′ + b). The σ of `first` is dropped."""
        columns = transpose(first.weights)
        return Dense(
            [times(columns, row) for row in self.weights], self.affine(first.biases), self.activation
        )


@dataclass(frozen=True, init=False)
class Network:
    """Layers applied one after the other."""

    layers: tuple[Dense, ...]

    def __init__(self, layers: Iterable[Dense]) -> None:
        object.__setattr__(self, "layers", checked_layers(layers))

    @property
    def sizes(self) -> tuple[int, ...]:
        """The number of inputs, then the number of units of each layer."""
        return (self.layers[0].inputs, *(layer.outputs for layer in self.layers))

    def forward(self, x: Iterable[Number]) -> tuple[Step, ...]:
        """The forward pass, layer by layer."""
        steps = []
        for layer in self.layers:
            steps.append(layer.forward(x))
            x = steps[-1].h
        return tuple(steps)

    def __call__(self, x: Iterable[Number]) -> Vector:
        return self.forward(x)[-1].h

    def without_activations(self) -> "Network":
        """The same weights and biases, with no σ."""
        return Network(Dense(layer.weights, layer.biases) for layer in self.layers)

    def collapse(self) -> Dense:
        """The one layer that is left once the activations are dropped."""
        result, *rest = self.without_activations().layers
        for layer in rest:
            result = layer.after(result)
        return result


class SharedWeights:
    """A layer that applies one small Dense again and again. It has that one's parameters, and no more."""

    shared: Dense

    @property
    def biases(self) -> Vector:
        return self.shared.biases

    @property
    def activation(self) -> str:
        return self.shared.activation

    @property
    def parameter_count(self) -> int:
        return self.shared.parameter_count


def parameter_count(sizes: Iterable[int]) -> int:
    """From n inputs to m outputs, a layer has m × n weights and m biases."""
    return sum(m * n + m for n, m in pairwise(checked_sizes(sizes)))


# That was the idea. What follows refuses wrong arguments.


def checked_parameters(
    weights: Iterable[Iterable[Number]], biases: Iterable[Number], activation: str
) -> tuple[Matrix, Vector]:
    """A layer's weights and biases: all fractions, or all floats if one of them is."""
    rows = tuple([vector(row, "row of weights") for row in weights])
    lengths = [len(row) for row in rows]
    if len(set(lengths)) != 1 or not rows[0]:
        raise ValueError(f"weights: expected rows of one non-zero length, got lengths {lengths}")
    column = vector(biases, "biases (one for each row of weights)", len(rows))
    if activation not in ACTIVATIONS:
        raise ValueError(f"activation: expected one of {', '.join(ACTIVATIONS)}, got {activation!r}")
    if is_exact(*rows, column):
        return rows, column
    return tuple([tuple(map(float, row)) for row in rows]), tuple(map(float, column))


def checked_layers(layers: Iterable[Dense]) -> tuple[Dense, ...]:
    layers = tuple(layers)
    if not layers:
        raise ValueError("layers: expected at least one Dense, got none")
    for layer in layers:
        if not isinstance(layer, Dense):
            raise TypeError(f"layers: expected a Dense, got {layer!r}")
    for rank, (before, layer) in enumerate(pairwise(layers), start=2):
        if layer.inputs != before.outputs:
            raise ValueError(f"layer {rank}: expected {before.outputs} input(s), got {layer.inputs}")
    return layers


def checked_sizes(sizes: Iterable[int]) -> list[int]:
    sizes = list(sizes)
    if len(sizes) < 2 or not all(isinstance(size, Integral) and size > 0 for size in sizes):
        raise ValueError(f"sizes: expected two or more positive integers, got {sizes}")
    return sizes
