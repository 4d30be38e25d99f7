"""Run the transformer on one more sign, and keep the keys and values of those before: they cannot change."""

from functools import lru_cache
from math import exp, sqrt
from typing import Any, NamedTuple

from ..data.communes import END
from ..numerics.quick import QuickDense, sumprod
from .transformer import Rows, trained_transformer


class Head(NamedTuple):
    """What a head has seen so far, and its last position's query, with the weights that it has given."""

    keys: Any = ()
    values: Any = ()
    query: Any = ()
    weights: tuple[float, ...] = ()


class Reading(NamedTuple):
    """The `heads` are the first block's, then the second's."""

    heads: list[Head]
    probabilities: tuple[float, ...]


def quick_softmax(scores: Any) -> tuple[float, ...]:
    highest = max(scores)
    exponentials = [exp(score - highest) for score in scores]
    total = sum(exponentials)
    return tuple([exponential / total for exponential in exponentials])


@lru_cache(maxsize=500)
def after(start: str) -> Reading:
    """Where the transformer stands, once it has read the start of a name."""
    earlier, heads = iter(after(start[:-1]).heads if start else ()), []

    def attend(queries: Rows, keys: Rows, values: Rows) -> Rows:
        """The model calls this once for each head, always in the same order."""
        past, (query,) = next(earlier, Head()), queries
        keys, values, root = (*past.keys, *keys), (*past.values, *values), sqrt(len(query))
        weights = quick_softmax([sumprod(query, key) / root for key in keys])
        heads.append(Head(keys, values, query, weights))
        return [[sumprod(weights, column) for column in zip(*values, strict=True)]]

    (scores,) = trained_transformer(QuickDense)((END + start)[-1], attend, first_position=len(start))
    return Reading(heads, quick_softmax(scores))


def next_sign(start: str) -> tuple[float, ...]:
    return after(start).probabilities
