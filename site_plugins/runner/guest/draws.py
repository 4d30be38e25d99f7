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
"""They are all listed before a few are kept, so a draw must end, and soon."""
MOST_DECIMALS = 9
"""A fraction that needs more is written as a ratio."""

Pick = tuple[str, str, int, str]
"""A name, the expression of its values, the rank of the one drawn, and how that one is written."""


def combinations(draws: Sequence[tuple[str, str]], names: dict[str, Any]) -> Iterator[list[Pick]]:
    """Yield each way to draw one value for every name. An expression sees the names drawn before it."""
    if not draws:
        yield []
        return
    (name, values), *later = draws
    for rank, value in enumerate(islice(evaluate(values, names), MOST_COMBINATIONS + 1)):
        for picks in combinations(later, names | bound(name, value)):
            yield [(name, values, rank, written(value)), *picks]


def with_drawn(names: dict[str, Any], picks: Sequence[Pick]) -> dict[str, Any]:
    """Return the names with one variant's values added, each found again by its rank."""
    for name, values, rank, as_drawn in picks:
        drawn = list(islice(evaluate(values, names), rank, rank + 1))
        if list(map(written, drawn)) != [as_drawn]:
            raise RefusalError(f"`{values}` does not give the same values each time; remove its randomness")
        names = names | bound(name, drawn[0])
    return names


def bound(name: str, value: Any) -> dict[str, Any]:
    """Map the name to its value or, for a tuple of names such as (a, b), each to its own."""
    if not name.startswith("("):
        return {name: value}
    names = name.strip("()").split(", ")
    if not (isinstance(value, tuple | list) and len(value) == len(names)):
        raise RefusalError(f"{name} cannot take the value {written(value)}; give tuples of {len(names)}")
    return dict(zip(names, value, strict=True))


def written(value: object) -> str:
    """Write a value for a message, the same way at each build: a function by its name, not its address."""
    if isinstance(value, Fraction):
        is_decimal = 10**MOST_DECIMALS % value.denominator == 0
        return repr(float(value)).removesuffix(".0") if is_decimal else str(value)
    if isinstance(value, tuple | list):
        return f"({', '.join(map(written, value))})"
    if hasattr(value, "tolist"):  # It is numpy's.
        return written(value.tolist())
    text = repr(value)
    return getattr(value, "__name__", type(value).__name__) if " at 0x" in text else text
