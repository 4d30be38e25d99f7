"""An author's formula at the points where a student's will be compared with it."""

import ast
import math
import sys
from collections.abc import Callable, Collection
from typing import Any
from unicodedata import normalize

from .blame import RefusalError
from .expressions import evaluate, flatten, parsed, plain

SIDES: dict[str, Callable[..., object]] = {
    "abs": lambda *xs: xs[0] > 0,
    "relu": lambda *xs: xs[0] > 0,
    "max": lambda *xs: xs.index(max(xs)) if xs[1:] else object(),
    "min": lambda *xs: xs.index(min(xs)) if xs[1:] else object(),
}
"""For each function with a kink, which side of it the arguments are on.

Given one list, `max` and `min` get a new side each time, so that they are never reported.
"""

Call = tuple[object, str]
"""One call of such a function: the side, and the arguments as text."""


def sample(expression: str, names: dict[str, Any], points: list[dict[str, float]]) -> dict[str, Any]:
    """Compute a formula's `values` at the points, and list the functions whose kink stays `unseen`."""
    # As Python does to the names in its source: it makes φ of ϕ.
    points = [{normalize("NFKC", name): x for name, x in point.items()} for point in points]
    refuse_steps(expression, points[0])
    calls_by_place: dict[tuple[str, int], set[Call]] = {}

    def watched(name: str) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            # The caller's offset in its bytecode tells apart the two `abs` of abs(x) + abs(x - 9).
            place = (name, sys._getframe(1).f_lasti)
            calls_by_place.setdefault(place, set()).add((SIDES[name](*arguments), repr(arguments)))
            return evaluate(name, names)(*arguments, **options)

        return call

    watching = {name: watched(name) for name in SIDES}
    values = [value_at(expression, names | watching | point) for point in points]
    unseen = [name for (name, _), calls in calls_by_place.items() if stays_on_one_side(calls)]
    return {"values": values, "unseen": unseen}


def stays_on_one_side(calls: set[Call]) -> bool:
    """Whether the arguments vary from point to point, yet never cross the kink."""
    sides = {side for side, _ in calls}
    return len(calls) > 1 and len(sides) == 1


def refuse_steps(expression: str, variables: Collection[str]) -> None:
    """Refuse a formula that rounds a variable or takes its remainder, since a few points cannot judge it."""
    for node in filter(is_step, ast.walk(parsed(expression))):
        if any(isinstance(inner, ast.Name) and inner.id in variables for inner in ast.walk(node)):
            cause = f"`{ast.unparse(node)}` moves by steps, which a comparison at a few points may miss"
            raise RefusalError(f"{cause}; ask for a number, with `draw:` in place of `variables:`")


def is_step(node: ast.AST) -> bool:
    if isinstance(node, ast.Call):
        return ast.unparse(node.func).removeprefix("math.") in ("floor", "ceil", "round", "int")
    return isinstance(node, ast.BinOp) and isinstance(node.op, ast.FloorDiv | ast.Mod)


def value_at(expression: str, names: dict[str, Any]) -> float | None:
    """Compute a formula at one point. Return None if it is not defined there."""
    try:
        value = plain(evaluate(expression, names))
        if isinstance(value, complex) or (isinstance(value, float) and not math.isfinite(value)):
            return None
        numbers = [float(number) for number in flatten(value)]
    except (ArithmeticError, ValueError):
        return None
    if len(numbers) != 1:
        raise TypeError(f"expected a formula that gives one number, got {len(numbers)}")
    return numbers[0]
