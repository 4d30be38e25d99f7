"""The exact values of the expressions in checks and questions."""

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from ..source.python_commas import decimal_comma, mixed_commas
from .course import Course, CourseError

MOST_DECIMALS = 7
LARGEST = 10**90


Drawn = Sequence[Sequence[object]]
"""The values of one variant, as guest/draws.py picks them."""


def ask_about(course: Course, action: str, expression: str, **arguments: Any) -> Any:
    if not expression:
        raise CourseError("there is no expression; write one, such as `parameter_count([4, 3])`")
    return course.ask(action, expression=expression, **arguments)


def compute(course: Course, expression: str, drawn: Drawn, *, to_show: bool = False) -> list[Fraction]:
    return list(map(Fraction, ask_about(course, "evaluate", expression, drawn=drawn, to_show=to_show)))


def writable(course: Course, expression: str, drawn: Drawn) -> Fraction:
    """One number, that a page can show exactly."""
    value = only_one(compute(course, expression, drawn, to_show=True), expression)
    if cause := mixed_commas(expression):
        raise CourseError(cause)
    if abs(value) >= LARGEST:
        raise CourseError(f"`{expression}` has too many digits to write; divide it by a power of ten")
    if (value * 10**MOST_DECIMALS).denominator != 1:
        cause = f"`{expression}` gives {shown(value)}, which does not fit in {MOST_DECIMALS} decimals"
        small = ", after multiplying it by a power of ten" if abs(value) < Fraction(1, 200) else ""
        raise CourseError(f"{cause}; write `round({expression}, 2)`{small}")
    return value


def only_one(values: list[Fraction], expression: str) -> Fraction:
    if len(values) > 1:
        too_many = f"`{expression}` gives {len(values)} numbers; pick one, as in `…[0]`"
        raise CourseError(decimal_comma(expression) or too_many)
    return values[0]


def shown(value: Fraction, decimal_mark: str = ",") -> str:
    """Ready to paste into the text."""
    decimal = Decimal(value.numerator) / Decimal(value.denominator)
    text = f"{decimal:f}" if decimal == value else f"{decimal:.12g}…"
    return text.replace(".", decimal_mark).replace("-", "−")
