"""The exact values of the expressions in checks and questions."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from ..source.python_commas import decimal_comma, mixed_commas
from .course import CourseError
from .page_python import PagePython

MOST_DECIMALS = 7
LARGEST = 10**90
MOST_WRITTEN = 256
"""The numbers of a 16 × 16 matrix, which is wider than most screens."""


Drawn = Sequence[Sequence[object]]
"""The values of one variant, as guest/draws.py picks them."""


def ask_about(python: PagePython, action: str, expression: str, **arguments: Any) -> Any:
    if not expression:
        raise CourseError("there is no expression; write one, such as `3 * 4 + 3`")
    return python.ask(action, expression=expression, **arguments)


class Entries(NamedTuple):
    """The numbers of a matrix or, as a single row, of a vector."""

    rows: tuple[tuple[Fraction, ...], ...]
    is_matrix: bool


class Polynomial(NamedTuple):
    """Its coefficients go from the highest degree down. Its `variable` is TeX."""

    coefficients: tuple[Fraction, ...]
    variable: str


Written = Fraction | Entries | Polynomial


class Computed(NamedTuple):
    """What a check gives. `matrices` has the shape of each, by the rank of its first value."""

    values: Sequence[Fraction | float]
    matrices: Mapping[int, tuple[int, int]] = {}
    is_set: bool = False


def compute(python: PagePython, expression: str, drawn: Drawn) -> Computed:
    answer = ask_about(python, "check", expression, drawn=drawn)
    values = [Fraction(number) if isinstance(number, str) else float(number) for number in answer["numbers"]]
    return Computed(
        values, {first: (rows, columns) for first, rows, columns in answer["matrices"]}, answer["is_set"]
    )


def writable(python: PagePython, expression: str, drawn: Drawn) -> Written:
    """A number, a vector, a matrix or a polynomial, that a page can show exactly."""
    given = ask_about(python, "evaluate", expression, drawn=drawn)
    if isinstance(given, dict):
        return polynomial(given["coefficients"], given["variable"], expression)
    is_matrix = isinstance(given[0], list)
    rows = tuple(tuple(map(Fraction, row)) for row in (given if is_matrix else [given]))
    numbers = [number for row in rows for number in row]
    if len(numbers) > 1 and (cause := decimal_comma(expression)):
        raise CourseError(f"{cause} or, for a vector, `[{expression}]`")
    if cause := mixed_commas(expression):
        raise CourseError(cause)
    if len(numbers) > MOST_WRITTEN:
        raise CourseError(f"`{expression}` gives {len(numbers)} numbers; write at most {MOST_WRITTEN}")
    for number in numbers:
        check_digits(number, expression)
    return Entries(rows, is_matrix) if len(numbers) > 1 else numbers[0]


def polynomial(ratios: Sequence[str], variable: str, expression: str) -> Polynomial:
    """A coefficient that is no short decimal is written as a fraction, if that is a short one."""
    if cause := mixed_commas(expression):
        raise CourseError(cause)
    if len(ratios) > MOST_WRITTEN:
        raise CourseError(f"`{expression}` has {len(ratios)} coefficients; write at most {MOST_WRITTEN}")
    for number in (coefficients := tuple(map(Fraction, ratios))):
        if abs(number) >= LARGEST or number.denominator > 10**MOST_DECIMALS:
            raise CourseError(f"`{expression}` has the coefficient {shown(number)}; put it in `round(…, 2)`")
    return Polynomial(coefficients, variable)


def check_digits(value: Fraction, expression: str) -> None:
    if abs(value) >= LARGEST:
        raise CourseError(f"`{expression}` has too many digits to write; divide it by a power of ten")
    if (value * 10**MOST_DECIMALS).denominator != 1:
        cause = f"`{expression}` gives {shown(value)}, which does not fit in {MOST_DECIMALS} decimals"
        small = ", after multiplying it by a power of ten" if abs(value) < Fraction(1, 200) else ""
        raise CourseError(f"{cause}; write `round({expression}, 2)`{small}")


def shown(value: Fraction, decimal_mark: str = ",") -> str:
    """Ready to paste into the text."""
    decimal = Decimal(value.numerator) / Decimal(value.denominator)
    text = f"{decimal:f}" if decimal == value else f"{decimal:.12g}…"
    return text.replace(".", decimal_mark).replace("-", "−")
