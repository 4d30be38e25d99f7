"""An author's formula at the points where a student's will be compared with it."""

import ast
import math
import sys
from collections.abc import Callable, Collection
from typing import Any
from unicodedata import normalize

from .blame import RefusalError
from .expressions import evaluate, flatten

SIDES: dict[str, Callable[..., object]] = {
    "abs": lambda *xs: xs[0] > 0,
    "relu": lambda *xs: xs[0] > 0,
    "max": lambda *xs: xs.index(max(xs)) if xs[1:] else object(),
    "min": lambda *xs: xs.index(min(xs)) if xs[1:] else object(),
}
"""For each function with a kink, which side of it the arguments are on."""


def sample(expression: str, names: dict[str, Any], points: list[dict[str, float]]) -> dict[str, Any]:
    """Its `values`, and the functions whose kink is `unseen`: every point falls on one side of it."""
    # As Python does to the names in its source: it makes φ of ϕ.
    points = [{normalize("NFKC", name): x for name, x in point.items()} for point in points]
    refuse_steps(expression, points[0])
    calls: dict[tuple[str, int], set[tuple[object, str]]] = {}

    def watched(name: str) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            seen = calls.setdefault((name, sys._getframe(1).f_lasti), set())
            seen.add((SIDES[name](*arguments), repr(arguments)))
            return evaluate(name, names)(*arguments, **options)

        return call

    watching = {name: watched(name) for name in SIDES}
    values = [value_at(expression, names | watching | point) for point in points]
    unseen = [name for (name, _), seen in calls.items() if len(seen) > len({side for side, _ in seen}) == 1]
    return {"values": values, "unseen": unseen}


def refuse_steps(expression: str, variables: Collection[str]) -> None:
    for node in ast.walk(ast.parse(f"({expression}\n)", mode="eval")):
        called = ast.unparse(node.func).removeprefix("math.") if isinstance(node, ast.Call) else ""
        is_step = isinstance(getattr(node, "op", None), ast.FloorDiv | ast.Mod)
        if (is_step or called in ("floor", "ceil", "round", "int")) and any(
            isinstance(inner, ast.Name) and inner.id in variables for inner in ast.walk(node)
        ):
            cause = f"a student has no way to type `{ast.unparse(node)}`"
            raise RefusalError(f"{cause}; ask for a number, with `draw:` in place of `variables:`")


def value_at(expression: str, names: dict[str, Any]) -> float | None:
    """None where a formula is not defined."""
    try:
        value = evaluate(expression, names)
        if isinstance(value, complex) or (isinstance(value, float) and not math.isfinite(value)):
            return None
        numbers = [float(number) for number in flatten(value)]
    except (ArithmeticError, ValueError):
        return None
    if len(numbers) != 1:
        raise TypeError(f"expected a formula that gives one number, got {len(numbers)}")
    return numbers[0]
