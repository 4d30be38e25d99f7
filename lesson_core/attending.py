"""Attention is a weighted mean whose weights are computed: a query is compared with each key."""

from collections.abc import Iterable, Sequence
from math import sqrt

from .classification import softmax
from .tensors import tensor
from .vectors import Matrix, Number, Vector, dot, transpose

Rows = Iterable[Iterable[Number]]


def attention_weights(query: Sequence[Number], keys: Iterable[Sequence[Number]]) -> tuple[float, ...]:
    """The more a key points the query's way, the more it weighs. √d keeps the scores' size, whatever d."""
    return softmax([dot(query, key) / sqrt(len(query)) for key in keys])


def weighted_mean(weights: Sequence[float], values: Matrix) -> Vector:
    return tuple([dot(weights, column) for column in transpose(values)])


def attention(queries: Rows, keys: Rows, values: Rows, causal: bool = False) -> Matrix:
    """Give one output for each query. All four have one row a position.

    If it is `causal`, a position sees only itself and those before it.
    """
    queries, keys, values = checked(queries, keys, values, causal)
    outputs = []
    for position, query in enumerate(queries):
        seen = position + 1 if causal else len(keys)
        outputs.append(weighted_mean(attention_weights(query, keys[:seen]), values[:seen]))
    return tuple(outputs)


# That was the idea. What follows refuses wrong arguments.


def checked(queries: Rows, keys: Rows, values: Rows, causal: bool) -> tuple[Matrix, Matrix, Matrix]:
    axes = ("position", "coordinate")
    (q, (asking, width)), (k, (count, key_width)) = (
        tensor(queries, "queries", axes),
        tensor(keys, "keys", axes),
    )
    v, _ = tensor(values, "values", axes, first=count)
    if key_width != width:
        raise ValueError(f"keys: expected {width} coordinate(s), as the queries have, got {key_width}")
    if causal and asking != count:
        raise ValueError(f"queries: causal attention expects one for each key, so {count}, got {asking}")
    return q, k, v
