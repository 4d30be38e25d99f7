"""Seeded gradient descent. A seed gives the same run, to the last digit, on every machine."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import sqrt
from random import Random
from typing import TypeVar

from . import batches
from .network import Dense, Network, checked_sizes
from .vectors import Number, number, vector

Example = tuple[Sequence[Number], Sequence[Number]]
"""An input and its target."""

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
        self._examples = checked_examples(network, examples)
        if batch_size < 1:
            raise ValueError(f"batch_size: expected at least 1, got {batch_size}")
        self._rate, self._batch_size, self._random = float(number(rate, "rate")), batch_size, Random(seed)
        self._history = [batches.unpack(network)]
        self._diverged = False

    def _run_epoch(self) -> None:
        """Shuffle the examples, then take one step of descent on each batch of them."""
        layers, order = self._history[-1], shuffled(self._examples, self._random)
        for first in range(0, len(order), self._batch_size):
            xs, ys = zip(*order[first : first + self._batch_size], strict=True)
            layers = batches.step(layers, xs, ys, self._rate)
            if has_diverged(layers):
                self._diverged = True
                return
        self._history.append(layers)

    def reach(self, epoch: int) -> int:
        """Train up to `epoch` and return it; if the descent diverges first, return the last sound epoch."""
        if epoch < 0:
            raise ValueError(f"epoch: expected 0 or more, got {epoch}")
        while len(self._history) <= epoch and not self._diverged:
            self._run_epoch()
        return min(epoch, len(self._history) - 1)

    def network(self, epoch: int) -> Network:
        """The network after that many passes over the examples."""
        reached = self.reach(epoch)
        if reached < epoch:
            raise OverflowError(f"the descent diverges after epoch {reached}: lower the rate")
        return batches.pack(self._history[epoch])

    def loss(self, epoch: int) -> float:
        """The mean loss on the examples at that epoch."""
        xs, ys = zip(*self._examples, strict=True)
        return batches.mean_loss(batches.unpack(self.network(epoch)), xs, ys)


def dead_units(network: Network, xs: Iterable[Sequence[Number]]) -> tuple[tuple[int, int], ...]:
    """The (layer, unit) pairs of ReLU units that are off for every input, and so get no gradient."""
    inputs = [floats(x, "input", network.sizes[0]) for x in xs]
    values = batches.forward(batches.unpack(network), inputs)[1:]
    dead = []
    for index, layer in enumerate(network.layers):
        if layer.activation == "relu":
            dead += [(index, unit) for unit, outputs in enumerate(values[index]) if not any(outputs)]
    return tuple(dead)


def shuffled(items: Iterable[T], random: Random) -> list[T]:
    """Only Random.random is promised to give the same draws in every Python; Random.shuffle is not."""
    return sorted(items, key=lambda _: random.random())


def has_diverged(layers: Sequence[batches.Layer]) -> bool:
    return not all(max(map(abs, row)) < DIVERGED for layer in layers for row in layer.rows)


def floats(values: Iterable[Number], what: str, size: int) -> tuple[float, ...]:
    return tuple(map(float, vector(values, what, size)))


def checked_examples(
    network: Network, examples: Iterable[Example]
) -> list[tuple[tuple[float, ...], tuple[float, ...]]]:
    inputs, outputs = network.sizes[0], network.sizes[-1]
    checked = [(floats(x, "input", inputs), floats(y, "target", outputs)) for x, y in examples]
    if not checked:
        raise ValueError("examples: expected at least one, got none")
    return checked
