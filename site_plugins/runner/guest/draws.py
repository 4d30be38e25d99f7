"""The variants of an exercise: `draw: n in range(3, 9); m in range(1, n)`.

A drawn value can be any Python object, so it travels as its rank among those of its expression.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice
from typing import Any

from .blame import RefusalError
from .expressions import evaluate

MOST_COMBINATIONS = 100_000

Pick = tuple[str, str, int, str]
"""A name, the expression of its values, the rank of the one drawn, and how that one is written."""


def combinations(draws: Sequence[tuple[str, str]], names: dict[str, Any]) -> Iterator[list[Pick]]:
    if not draws:
        yield []
        return
    (name, values), *later = draws
    for rank, value in enumerate(islice(evaluate(values, names), MOST_COMBINATIONS + 1)):
        for picks in combinations(later, names | {name: value}):
            yield [(name, values, rank, written(value)), *picks]


def with_drawn(names: dict[str, Any], picks: Sequence[Pick]) -> dict[str, Any]:
    for name, values, rank, as_drawn in picks:
        drawn = list(islice(evaluate(values, names), rank, rank + 1))
        if list(map(written, drawn)) != [as_drawn]:
            raise RefusalError(f"`{values}` does not give the same values each time; remove its randomness")
        names = names | {name: drawn[0]}
    return names


def written(value: object) -> str:
    if isinstance(value, Fraction):
        return repr(float(value)).removesuffix(".0") if 10**9 % value.denominator == 0 else str(value)
    if isinstance(value, tuple | list):
        return f"({', '.join(map(written, value))})"
    text = repr(value)
    return getattr(value, "__name__", type(value).__name__) if " at 0x" in text else text
