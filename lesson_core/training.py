"""Seeded gradient descent. A seed gives the same run, to the last digit, on every machine."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import fsum, sqrt
from random import Random
from typing import TypeVar

from .network import Dense, Network, checked_sizes
from .numerics import unrolled
from .vectors import Number, number, vector

Example = tuple[Sequence[Number], Sequence[Number]]
"""An input and its target."""

Values = Sequence[float]
T = TypeVar("T")

DIVERGED = 1e6
"""A parameter this large means that the descent has run away; a few steps later it would overflow."""


def random_network(sizes: Sequence[int], activation: str = "relu", seed: int = 0) -> Network:
    """Uniform weights whose spread keeps the signal's size from layer to layer. The output has no σ."""
    random = Random(seed)

    def layer(n: int, m: int, hidden: bool) -> Dense:
        bound = sqrt((6 if hidden and activation != "identity" else 1) / n)
        weights = [[bound * (2 * random.random() - 1) for _ in range(n)] for _ in range(m)]
        biases = [2 * random.random() - 1 if hidden else 0.0 for _ in range(m)]
        return Dense(weights, biases, activation if hidden else "identity")

    *hidden_shapes, output_shape = pairwise(checked_sizes(sizes))
    hidden_layers = [layer(n, m, hidden=True) for n, m in hidden_shapes]
    return Network([*hidden_layers, layer(*output_shape, hidden=False)])


class Training:
    """A run of mini-batch gradient descent. Epochs are computed when first asked for, and kept."""

    def __init__(
        self, network: Network, examples: Iterable[Example], rate: Number, seed: int = 0, batch_size: int = 10
    ) -> None:
        if batch_size < 1:
            raise ValueError(f"batch_size: expected at least 1, got {batch_size}")
        self.shape = unrolled.Shape.of(network)
        self._examples = checked_examples(network, examples)
        self._rate, self._batch_size, self._random = float(number(rate, "rate")), batch_size, Random(seed)
        self._history: list[Values] = [unrolled.flattened(network)]
        self._diverged = False

    def _run_epoch(self, epoch: int) -> None:
        """Shuffle the examples, then take one step of descent on each batch of them."""
        parameters: Values = self.parameters(epoch)
        order = shuffled(self._examples, self._random)
        for first in range(0, len(order), self._batch_size):
            parameters = self._step(parameters, order[first : first + self._batch_size], epoch)
            if has_diverged(parameters):
                self._diverged = True
                return
        self._history.append(array("d", parameters))  # A third of the room that a list takes.

    def _step(self, parameters: Values, batch: Sequence[Values], epoch: int) -> Values:
        """θ ← θ − η g, where g is the mean gradient on the batch."""
        sums = unrolled.gradient(self.shape, "square")(parameters, batch)
        scale = self._rate / len(batch)
        return [theta - scale * total for theta, total in zip(parameters, sums, strict=True)]

    def reach(self, epoch: int) -> int:
        """Train up to `epoch` and return it; if the descent diverges first, return the last sound epoch."""
        if epoch < 0:
            raise ValueError(f"epoch: expected 0 or more, got {epoch}")
        while len(self._history) <= epoch and not self._diverged:
            self._run_epoch(len(self._history) - 1)
        return min(epoch, len(self._history) - 1)

    def parameters(self, epoch: int) -> list[float]:
        """The parameters after that many passes over the examples: each unit's weights, then its bias."""
        reached = self.reach(epoch)
        if reached < epoch:
            raise OverflowError(f"the descent diverges after epoch {reached}: lower the rate")
        return list(self._history[epoch])

    def network(self, epoch: int) -> Network:
        """The network after that many passes over the examples."""
        return self.shape.network(self.parameters(epoch))

    def loss(self, epoch: int) -> float:
        """The mean over the examples of ½ Σ (ŷ − y)², at that epoch."""
        inputs = self.shape.sizes[0]
        answers = unrolled.outputs(self.network(epoch), [example[:inputs] for example in self._examples])
        errors = []
        for answer, example in zip(answers, self._examples, strict=True):
            errors += [got - wanted for got, wanted in zip(answer, example[inputs:], strict=True)]
        return fsum([error * error for error in errors]) / (2 * len(self._examples))


def dead_units(network: Network, xs: Iterable[Sequence[Number]]) -> tuple[tuple[int, int], ...]:
    """The (layer, unit) pairs of ReLU units that are off for every input, and so get no gradient."""
    shape = unrolled.Shape.of(network)
    inputs = [floats(x, "input", shape.sizes[0]) for x in xs]
    by_input = unrolled.values(shape, of_all_units=True, exactly=True)(unrolled.flattened(network), inputs)
    dead = []
    for rank, (layer, unit, _) in enumerate(shape.units(), start=shape.sizes[0]):
        if shape.activations[layer - 1] == "relu" and not any(values[rank] for values in by_input):
            dead.append((layer - 1, unit))
    return tuple(dead)


def shuffled(items: Iterable[T], random: Random) -> list[T]:
    """Only Random.random is promised to give the same draws in every Python; Random.shuffle is not."""
    return sorted(items, key=lambda _: random.random())


def has_diverged(parameters: Values) -> bool:
    return not max(map(abs, parameters)) < DIVERGED


def floats(values: Iterable[Number], what: str, size: int) -> tuple[float, ...]:
    return tuple(map(float, vector(values, what, size)))


def checked_examples(network: Network, examples: Iterable[Example]) -> list[Values]:
    """Each example as one row of floats: its input, then its target."""
    inputs, outputs = network.sizes[0], network.sizes[-1]
    checked: list[Values] = [floats(x, "input", inputs) + floats(y, "target", outputs) for x, y in examples]
    if not checked:
        raise ValueError("examples: expected at least one, got none")
    return checked
