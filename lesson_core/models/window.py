"""The dense network of lesson 8, which scores the next sign from the last few."""

import json
from functools import cache
from typing import NamedTuple

from ..data import text_of
from ..data.communes import END, SIGNS
from ..network import Dense
from ..vectors import Matrix, Vector

WINDOW = 6


class WindowNetwork(NamedTuple):
    embeddings: Matrix
    hidden: Dense
    last: Dense

    def __call__(self, start: str) -> Vector:
        """Score each sign that may follow the start of a name."""
        window = (END * WINDOW + start)[-WINDOW:]
        end_to_end = [x for sign in window for x in self.embeddings[SIGNS.index(sign)]]
        return self.last(self.hidden(end_to_end))  # The hidden layer ends with ReLU.

    @property
    def parameter_count(self) -> int:
        return sum(map(len, self.embeddings)) + self.hidden.parameter_count + self.last.parameter_count


# That was the idea. What follows reads the weights.


@cache
def trained_window(dense: type[Dense] = Dense) -> WindowNetwork:
    """Build it from the shipped weights, with this kind of dense layer."""
    weights = json.loads(text_of("window.json"))
    (embeddings,), (hidden, biases) = weights["signs"], weights["hidden"]
    return WindowNetwork(embeddings, dense(hidden, biases, "relu"), dense(*weights["last"]))
