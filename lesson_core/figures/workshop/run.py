"""One set-up of the workshop: its data, its training, and what is measured on it, each computed once."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import fsum
from typing import NamedTuple

from ...batches import outputs
from ...datasets import Sample, from_samples, generated
from ...network import Network
from ...training import Training, random_network
from .own_points import read_points


class Score(NamedTuple):
    """The mean loss, and the share of points on the right side."""

    loss: float
    right: float


def scored(network: Network, samples: Sequence[Sample]) -> Score:
    answers = outputs(network, [(x, y) for x, y, _ in samples])
    squares, right = [], 0
    for (answer,), (_, _, label) in zip(answers, samples, strict=True):
        error = answer - label
        squares.append(error * error)
        if (answer > 0) == (label > 0):
            right += 1
    return Score(loss=fsum(squares) / 2 / len(samples), right=right / len(samples))


class Run:
    """A network that learns from the training points alone."""

    def __init__(
        self,
        data: str,
        activation: str,
        rate: str,
        layer1: int,
        layer2: int,
        layer3: int,
        noise: Fraction,
        seed: int,
        points: str,
    ) -> None:
        self.noise = noise
        self.own = read_points(points) if data == "own" else None
        if self.own:
            self.data, self.classes = from_samples(self.own.samples, seed), self.own.classes
        else:
            self.data, self.classes = generated(data, float(noise), seed), ("+1", "−1")

        hidden_sizes = [size for size in (layer1, layer2, layer3) if size > 0]
        first = random_network(
            [2, *hidden_sizes, 1], "identity" if activation == "none" else activation, seed
        )
        self.training = Training(first, self.data.examples(self.data.train), float(rate), seed)
        self._scores: dict[tuple[int, str], Score] = {}

    def network(self, epoch: int) -> Network:
        """The network at that epoch, in the data's own coordinates."""
        return self.data.unscaled(self.training.network(epoch))

    def score(self, epoch: int, part: str) -> Score:
        """On the "train" or the "test" points."""
        if (epoch, part) not in self._scores:
            network = self.network(epoch)
            self._scores[epoch, "train"] = scored(network, self.data.train)
            if self.data.test:
                self._scores[epoch, "test"] = scored(network, self.data.test)
        return self._scores[epoch, part]


current_run = lru_cache(maxsize=1)(Run)
"""The run for these controls. It is kept until one of them moves, so each epoch is trained once."""
