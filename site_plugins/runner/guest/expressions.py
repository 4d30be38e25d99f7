"""The Python expressions of checks and questions. In them, 0.1, 1 / 3 and 10**-1 are exact."""

import ast
import math
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational, Real
from types import CodeType, ModuleType
from typing import Any


def public_names(packages: Iterable[ModuleType]) -> dict[str, Any]:
    names: dict[str, Any] = {"Fraction": Fraction, "F": Fraction, "math": math}
    for package in packages:
        public = getattr(package, "__all__", None) or [name for name in vars(package) if name[0] != "_"]
        names |= {name: getattr(package, name) for name in public if hasattr(package, name)}
    return names


def divide(a: Any, b: Any) -> Any:
    return Fraction(a, b) if isinstance(a, int) and isinstance(b, int) and b else a / b


def power(a: Any, b: Any) -> Any:
    return Fraction(a) ** b if isinstance(a, int) and isinstance(b, int) and b < 0 and a else a**b


def round_as_at_school(number: Any, ndigits: int = 0) -> Fraction:
    """Halves go away from zero. Python's own `round` takes 12.5 to 12, which a teacher would mark wrong."""
    (value,) = flatten(number)
    unit = Fraction(10) ** -ndigits
    return math.floor(abs(value) / unit + Fraction(1, 2)) * unit * (-1 if value < 0 else 1)


EXACT: dict[type[ast.operator], Callable[[Any, Any], Any]] = {ast.Div: divide, ast.Pow: power}


class MakeExact(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        if not isinstance(node.value, float):
            return node
        return ast.Call(ast.Name("_exact", ast.Load()), [ast.Constant(repr(node.value))], [])

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.BitXor):
            raise SyntaxError("in Python, a power is written **, not ^")
        if not (exact := EXACT.get(type(node.op))):
            return node
        return ast.Call(ast.Name(f"_{exact.__name__}", ast.Load()), [node.left, node.right], [])


@lru_cache(maxsize=64)
def compiled(expression: str) -> CodeType:
    tree = ast.fix_missing_locations(MakeExact().visit(ast.parse(f"({expression}\n)", mode="eval")))
    return compile(tree, "<expression>", "eval")


def evaluate(expression: str, names: dict[str, Any]) -> Any:
    return eval(compiled(expression), {**names, "_exact": Fraction, "_divide": divide, "_power": power})


def numbers_in(value: object) -> list[Fraction]:
    if not (numbers := list(flatten(value))):
        raise ValueError("expected a number or a tuple of numbers, got nothing")
    return numbers


def shape_of(value: object) -> list[int]:
    """[] for a number, [n] for a vector, [rows, columns] for a matrix."""
    if not isinstance(value, tuple | list):
        return []
    first, *others = map(shape_of, value)
    if len(first) > 1 or any(other != first for other in others):
        raise ValueError("expected a number, a vector, or a matrix whose rows have one length")
    return [len(value), *first]


FUNCTIONS = {"ln": math.log} | {name: getattr(math, name) for name in ("exp", "sqrt", "sin", "cos", "tanh")}
"""With abs, max and min, those that a student's formula may use."""


def flatten(value: object) -> Iterator[Fraction]:
    """A matrix is read row by row. A float counts as the decimal that Python prints for it."""
    if isinstance(value, tuple | list):
        for item in value:
            yield from flatten(item)
    elif isinstance(value, Rational | Decimal) and not isinstance(value, bool):
        yield Fraction(value)
    elif isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value):
        yield Fraction(repr(float(value)))
    else:
        raise TypeError(f"expected a finite number or a tuple of numbers, got {value!r}")
