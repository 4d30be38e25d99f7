"""Training again, with a choice of loss, optimiser and penalty, and a hand that may step in on the way.

With the default Method and no change, it is training.py's run, to the last digit.
"""

from array import array
from collections.abc import Iterable, Sequence
from random import Random
from typing import NamedTuple

from ..network import Network
from ..numerics import unrolled
from ..training import Example, Training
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


class Experiment(Training):
    """A Training whose steps follow a Method, and whose rate and parameters follow a Plan."""

    def __init__(
        self, network: Network, examples: Iterable[Example], method: Method, plan: Plan, seed: int
    ) -> None:
        super().__init__(network, examples, plan.rate, seed, method.batch_size)
        self.method, self._plan, self._seed = method, plan, seed
        self._is_weight = [source < self.shape.sizes[layer - 1] for layer, _, source in self.shape.places()]
        self._memories: list[Memory] = [()]  # What the optimiser remembers as each epoch starts.
        self._memory: Memory = ()

    def _run_epoch(self, epoch: int) -> None:
        self._memory = self._memories[epoch]
        super()._run_epoch(epoch)
        self._memories[epoch + 1 :] = [tuple([array("d", kept) for kept in self._memory])]

    def _step(self, parameters: Values, batch: Sequence[Values], epoch: int) -> Values:
        optimise, rate = OPTIMISERS[self.method.optimiser], self._plan.rate_from(epoch)
        sums = self._sums(parameters, batch)
        parameters, self._memory = optimise(parameters, sums, len(batch), rate, self._memory)
        return parameters

    def _sums(self, parameters: Values, batch: Sequence[Values]) -> list[float]:
        """Each derivative of the loss and the penalty, added up over the batch."""
        sums = unrolled.gradient(self.shape, self.method.loss)(parameters, batch)
        if self.method.penalty == "none":
            return sums
        slope, pull = PENALTY_SLOPES[self.method.penalty], self.method.strength * len(batch)
        triples = zip(sums, parameters, self._is_weight, strict=True)
        return [total + pull * slope(theta) if is_weight else total for total, theta, is_weight in triples]

    def parameters(self, epoch: int) -> list[float]:
        """The parameters at that epoch, with the values that the plan sets there."""
        parameters = super().parameters(epoch)
        for rank, value in self._plan.edits_at(epoch).items():
            parameters[rank] = value
        return parameters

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
