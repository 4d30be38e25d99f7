"""The transformer of lesson 9, which scores the next sign of a commune's name."""

import json
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from ..attending import attention
from ..data import text_of
from ..data.communes import SIGNS
from ..network import Dense
from ..normalisation import layer_norm
from ..vectors import Matrix, Number, Vector

HEADS = 4
Rows = Sequence[Sequence[Number]]
"""One vector for each position."""
Attend = Callable[[Rows, Rows, Rows], Rows]
"""Takes one head's queries, keys and values."""

causal_attention: Attend = partial(attention, causal=True)


def plus(u: Sequence[Number], v: Sequence[Number]) -> list[Number]:
    return [a + b for a, b in zip(u, v, strict=True)]


def in_heads(rows: Rows) -> list[Rows]:
    """Give each head its own share of the coordinates."""
    width = len(rows[0]) // HEADS
    return [[row[head * width : (head + 1) * width] for row in rows] for head in range(HEADS)]


def end_to_end(heads: list[Rows], position: int) -> list[Number]:
    """Join the heads' shares again, for one position."""
    return [z for rows in heads for z in rows[position]]


class Norm(NamedTuple):
    """Layer normalisation, then a learnt gain and bias for each coordinate."""

    gains: Vector
    biases: Vector

    def __call__(self, x: Sequence[Number]) -> list[Number]:
        return [gain * z + bias for z, gain, bias in zip(layer_norm(x), self.gains, self.biases, strict=True)]


class Block(NamedTuple):
    """Two corrections, each added to its input."""

    first_norm: Norm
    query: Dense
    key: Dense
    value: Dense
    mix: Dense
    second_norm: Norm
    widen: Dense
    narrow: Dense

    def __call__(self, xs: Rows, attend: Attend) -> Rows:
        xs = list(map(plus, xs, self.look_back(xs, attend)))
        return [plus(x, self.think(x)) for x in xs]

    def look_back(self, xs: Rows, attend: Attend) -> Rows:
        """The only place where the positions meet."""
        normal = [self.first_norm(x) for x in xs]
        queries = in_heads([self.query(x) for x in normal])
        keys = in_heads([self.key(x) for x in normal])
        values = in_heads([self.value(x) for x in normal])
        answers = [attend(queries[head], keys[head], values[head]) for head in range(HEADS)]
        return [self.mix(end_to_end(answers, position)) for position in range(len(xs))]

    def think(self, x: Sequence[Number]) -> Vector:
        """Lesson 1's network, on one position alone: dense, ReLU, dense."""
        return self.narrow(self.widen(self.second_norm(x)))


class Transformer(NamedTuple):
    signs: Matrix
    positions: Matrix
    blocks: tuple[Block, ...]
    last_norm: Norm
    last: Dense

    def __call__(self, text: str, attend: Attend = causal_attention, first_position: int = 0) -> list[Vector]:
        """After each sign of the text, score those that may follow."""
        xs: Rows = [
            plus(self.signs[SIGNS.index(sign)], self.positions[rank])
            for rank, sign in enumerate(text, first_position)
        ]
        for block in self.blocks:
            xs = block(xs, attend)
        return [self.last(self.last_norm(x)) for x in xs]


# That was the idea. What follows reads the weights.


@cache
def trained_transformer(dense: type[Dense] = Dense) -> Transformer:
    """Build it from the shipped weights, with this kind of dense layer."""
    weights = json.loads(text_of("transformer.json"))

    def part(name: str) -> Any:
        factors, biases = weights[name]
        if name.endswith("norm"):
            return Norm(factors, biases)
        return dense(factors, biases, "relu" if name.endswith("widen") else "identity")

    blocks = tuple(Block(*(part(f"{rank}.{name}") for name in Block._fields)) for rank in (0, 1))
    return Transformer(weights["signs"][0], weights["positions"][0], blocks, part("last_norm"), part("last"))
