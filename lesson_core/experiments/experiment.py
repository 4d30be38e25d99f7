"""Training again, with a choice of loss, optimiser and penalty, and a hand that may step in on the way.

With the default Method and no change, it is training.py's run, to the last digit.
"""

from array import array
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ..network import Network
from ..training import DIVERGED, Example, checked_examples, shuffled
from . import unrolled
from .optimisers import OPTIMISERS, PENALTY_SLOPES, Memory, Values


class Method(NamedTuple):
    """The `loss` is "square" or "entropy". A `penalty`, "l1" or "l2", spares the biases."""

    loss: str = "square"
    optimiser: str = "plain"
    batch_size: int = 10
    penalty: str = "none"
    strength: float = 0.0


class Plan(NamedTuple):
    """`rates` lists (epoch, the rate until then); `edits`, (epoch, a parameter's rank, its new value)."""

    rate: float
    rates: tuple[tuple[int, float], ...] = ()
    edits: tuple[tuple[int, int, float], ...] = ()

    def rate_from(self, epoch: int) -> float:
        return next((rate for until, rate in self.rates if epoch < until), self.rate)

    def edits_at(self, epoch: int) -> dict[int, float]:
        return {rank: value for at, rank, value in self.edits if at == epoch}


class Experiment:
    """Epochs are computed when first asked for, and kept."""

    def __init__(
        self, network: Network, examples: Iterable[Example], method: Method, plan: Plan, seed: int
    ) -> None:
        self.shape = unrolled.Shape(network.sizes, network.layers[0].activation)
        self.method, self._plan, self._seed = method, plan, seed
        self._examples = [(*x, *y) for x, y in checked_examples(network, examples)]
        self._is_weight = [source < self.shape.sizes[layer - 1] for layer, _, source in self.shape.places()]
        self._history: list[tuple[Values, Memory]] = [(unrolled.flattened(network), ())]
        self._random, self._diverged = Random(seed), False

    def _run_epoch(self) -> None:
        epoch, method = len(self._history) - 1, self.method
        parameters: Values = self.parameters(epoch)
        memory = self._history[epoch][1]
        order, rate = shuffled(self._examples, self._random), self._plan.rate_from(epoch)
        for first in range(0, len(order), method.batch_size):
            batch = order[first : first + method.batch_size]
            sums = self._sums(parameters, batch)
            parameters, memory = OPTIMISERS[method.optimiser](parameters, sums, len(batch), rate, memory)
            if not max(map(abs, parameters)) < DIVERGED:
                self._diverged = True
                return
        # As arrays, thousands of epochs take a third of the room.
        self._history.append((array("d", parameters), tuple([array("d", kept) for kept in memory])))

    def _sums(self, parameters: Values, batch: list[tuple[float, ...]]) -> list[float]:
        sums = unrolled.gradient(self.shape, self.method.loss)(parameters, batch)
        if self.method.penalty == "none":
            return sums
        slope, pull = PENALTY_SLOPES[self.method.penalty], self.method.strength * len(batch)
        triples = zip(sums, parameters, self._is_weight, strict=True)
        return [total + pull * slope(theta) if is_weight else total for total, theta, is_weight in triples]

    def reach(self, epoch: int) -> int:
        """Train up to `epoch` and return it; if the descent diverges first, return the last sound epoch."""
        while len(self._history) <= epoch and not self._diverged:
            self._run_epoch()
        return min(epoch, len(self._history) - 1)

    def parameters(self, epoch: int) -> list[float]:
        if (reached := self.reach(epoch)) < epoch:
            raise OverflowError(f"the descent diverges after epoch {reached}: lower the rate")
        parameters = list(self._history[epoch][0])
        for rank, value in self._plan.edits_at(epoch).items():
            parameters[rank] = value
        return parameters

    def network(self, epoch: int) -> Network:
        return self.shape.network(self.parameters(epoch))

    def gradient(self, epoch: int) -> list[float]:
        """That of the mean loss on all the examples, with the penalty."""
        return [total / len(self._examples) for total in self._sums(self.parameters(epoch), self._examples)]

    def follow(self, plan: Plan) -> int:
        """Take another plan, and forget the epochs that it changes. Returns the first that may differ."""
        old, self._plan = self._plan, plan
        for epoch in range(len(self._history) if plan != old else 0):
            if (plan.rate_from(epoch), plan.edits_at(epoch)) != (old.rate_from(epoch), old.edits_at(epoch)):
                del self._history[epoch + 1 :]
                self._random, self._diverged = Random(self._seed), False
                for _ in range(epoch * len(self._examples)):  # The draws that shuffled the epochs before.
                    self._random.random()
                return epoch
        return len(self._history)
