"""The convolutional network of lesson 7, which reads a digit of 8 × 8 pixels."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from ..classification import softmax
from ..convolution import Conv2D
from ..data import text_of
from ..network import Dense
from ..pooling import max_pool
from ..tensors import flat
from ..vectors import Matrix, Number, Vector

Maps = tuple[Matrix, ...]
"""One small image for each channel."""
Pool = Callable[[Maps, int], Maps]
"""Shrinks each of them, by squares of the given size."""


class Stages(NamedTuple):
    """All that the network computes on one image, in order."""

    first_maps: Maps
    first_pooled: Maps
    second_maps: Maps
    second_pooled: Maps
    scores: Vector
    probabilities: tuple[float, ...]

    @property
    def answer(self) -> int:
        return self.scores.index(max(self.scores))


class DigitReader(NamedTuple):
    first: Conv2D
    second: Conv2D
    last: Dense

    def __call__(self, image: Sequence[Sequence[Number]], pool: Pool = max_pool) -> Stages:
        """The pixels go from 0 to 1."""
        first_maps = self.first([image])  # A convolution, then ReLU: 8 maps of 8 × 8
        first_pooled = pool(first_maps, 2)  # 8 maps of 4 × 4
        second_maps = self.second(first_pooled)  # Again: 16 maps of 4 × 4
        second_pooled = pool(second_maps, 2)  # 16 maps of 2 × 2
        scores = self.last(flat(second_pooled))  # 10 scores
        return Stages(first_maps, first_pooled, second_maps, second_pooled, scores, softmax(scores))

    @property
    def parameter_count(self) -> int:
        return sum(layer.parameter_count for layer in self)


# That was the idea. What follows reads the weights.


@cache
def trained_reader(conv: type[Conv2D] = Conv2D, dense: type[Dense] = Dense) -> DigitReader:
    """Build it from the shipped weights, with these kinds of layers."""
    weights = json.loads(text_of("digit_reader.json"))

    def convolution(name: str) -> Conv2D:
        kernels, biases = weights[name]
        return conv(kernels, biases, "relu", padding=1)

    return DigitReader(convolution("first"), convolution("second"), dense(*weights["last"]))
