"""The Python expressions of checks and questions. In them, 0.1, 1 / 3 and 10**-1 are exact."""

import ast
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational, Real
from types import CodeType, ModuleType
from typing import Any

IN_FORMULAS = {"ln": "log"} | {name: name for name in "exp sqrt sin cos tan tanh pi".split()}
"""With abs, max and min, the names that a student's formula may use, and what `math` calls each."""
FUNCTIONS = {name: getattr(math, original) for name, original in IN_FORMULAS.items()}
OUR_IMPORTS = {
    **{name: f"from math import {original} as {name}" for name, original in IN_FORMULAS.items()},
    **{name: f"from fractions import Fraction as {name}" for name in ("Fraction", "F")},
    "math": "import math",
}


def exported_by(package: ModuleType) -> list[str]:
    public = getattr(package, "__all__", None) or [name for name in vars(package) if name[0] != "_"]
    return [name for name in public if hasattr(package, name)]


def public_names(packages: Iterable[ModuleType]) -> dict[str, Any]:
    """Gather the names that an expression may use: a few of our own, and those that the packages export."""
    names: dict[str, Any] = {"Fraction": Fraction, "F": Fraction, "math": math}
    return names | {name: getattr(package, name) for package in packages for name in exported_by(package)}


def public_imports(packages: Iterable[ModuleType]) -> dict[str, str]:
    """Give the statement that imports each of those names."""
    theirs = {name: package.__name__ for package in packages for name in exported_by(package)}
    return OUR_IMPORTS | {name: f"from {package} import {name}" for name, package in theirs.items()}


def divide(a: Any, b: Any) -> Any:
    return Fraction(a, b) if isinstance(a, int) and isinstance(b, int) and b else a / b


def power(a: Any, b: Any) -> Any:
    return Fraction(a) ** b if isinstance(a, int) and isinstance(b, int) and b < 0 and a else a**b


def round_as_at_school(number: Any, ndigits: int = 0) -> Any:
    """Round halves away from zero. Python's `round` takes 12.5 to 12, which a teacher would mark wrong.

    A vector or a matrix has each of its numbers rounded.
    """
    if isinstance(number := plain(number), list):
        return [round_as_at_school(item, ndigits) for item in number]
    (value,) = flatten(number)
    unit = Fraction(10) ** -ndigits
    return math.floor(abs(value) / unit + Fraction(1, 2)) * unit * (-1 if value < 0 else 1)


class Polynomial:
    """What `polynomial([1, 0, -3], "w")` gives: w² − 3, for the page to write."""

    def __init__(self, coefficients: object, variable: str = "x") -> None:
        if len(shape_of(listed := plain(coefficients))) != 1:
            raise ValueError("expected a list of coefficients, from the highest degree down")
        if not re.fullmatch(r"(?:[^\W\d_]|\\[A-Za-z]+)(?:_\w|_\{\w+\})?", str(variable)):
            raise ValueError(f'expected a variable such as "x", "w_1" or r"\\theta", got {variable!r}')
        self.coefficients, self.variable = numbers_in(listed), variable

    def __repr__(self) -> str:
        return "a polynomial, which is only for writing: <!--=> polynomial(…) -->"


EXACT: dict[type[ast.operator], Callable[[Any, Any], Any]] = {ast.Div: divide, ast.Pow: power}


class MakeExact(ast.NodeTransformer):
    """Rewrites `0.1 / x**n` as `_divide(_exact('0.1'), _power(x, n))`. `evaluate` supplies those names."""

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


def parsed(expression: str) -> ast.Expression:
    """Parse an expression. The brackets let it span lines, and the line break lets it end with a comment."""
    return ast.parse(f"({expression}\n)", mode="eval")


@lru_cache(maxsize=64)
def compiled(expression: str) -> CodeType:
    tree = ast.fix_missing_locations(MakeExact().visit(parsed(expression)))
    return compile(tree, "<expression>", "eval")


def evaluate(expression: str, names: dict[str, Any]) -> Any:
    code = compiled(expression)
    try:
        return eval(code, {**names, "_exact": Fraction, "_divide": divide, "_power": power})
    except Exception:
        if "numpy" not in sys.modules:
            raise
    # numpy's functions refuse fractions in many ways. Its results are floats in any case.
    return eval(compile(parsed(expression), "<expression>", "eval"), dict(names))


def plain(value: Any) -> Any:
    """Turn the arrays and the numbers of numpy and pandas into Python's own, at any depth."""
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    array = value.to_numpy() if hasattr(value, "to_numpy") else value
    return array.tolist() if hasattr(array, "tolist") else value


def numbers_in(value: object) -> list[Fraction]:
    if not (numbers := list(flatten(value))):
        raise ValueError("expected a number or a tuple of numbers, got nothing")
    return numbers


def shape_of(value: object) -> list[int]:
    """Return [] for a number, [n] for a vector, [rows, columns] for a matrix."""
    if not isinstance(value, tuple | list):
        return []
    first, *others = map(shape_of, value)
    if len(first) > 1 or any(other != first for other in others):
        raise ValueError("expected a number, a vector, or a matrix whose rows have one length")
    return [len(value), *first]


def matrices_in(value: object, first: int = 0) -> Iterator[tuple[int, int, int]]:
    """Yield each matrix of a value: the rank of its first number, and how many rows and columns it has."""
    if not isinstance(value, tuple | list):
        return
    widths = {len(row) if isinstance(row, tuple | list) else 0 for row in value}
    if len(widths) == 1 and len(list(flatten(value))) == len(value) * (width := widths.pop()) > 0:
        yield first, len(value), width
        return
    for item in value:
        yield from matrices_in(item, first)
        first += len(list(flatten(item)))


def leaves(value: object) -> Iterator[object]:
    if isinstance(value, tuple | list):
        for item in value:
            yield from leaves(item)
    else:
        yield value


def has_floats(value: object) -> bool:
    """Whether a value holds a float, which the machine may have rounded."""
    return any(isinstance(leaf, float) for leaf in leaves(value))


def flatten(value: object) -> Iterator[Fraction]:
    """Yield the numbers of a value, row by row. A float counts as the decimal that Python prints for it."""
    for leaf in leaves(value):
        if isinstance(leaf, Rational | Decimal) and not isinstance(leaf, bool):
            yield Fraction(leaf)
        elif isinstance(leaf, Real) and not isinstance(leaf, bool) and math.isfinite(leaf):
            yield Fraction(repr(float(leaf)))
        else:
            raise TypeError(f"expected a finite number or a tuple of numbers, got {leaf!r}")
