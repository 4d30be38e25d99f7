"""The exact values of the expressions in checks and questions."""

import re
from decimal import Decimal
from fractions import Fraction

from .course import Course, CourseError


def compute(course: Course, expression: str) -> list[Fraction]:
    if not expression:
        raise CourseError("there is no expression; write one, such as `parameter_count([4, 3])`")
    return [Fraction(value) for value in course.ask("evaluate", expression=expression)]


def decimal_comma(expression: str) -> str:
    """The likely cause, if there is one, when an expression gives more numbers than its author meant."""
    found = re.match(r"[^([]*?([0-9]+),([0-9]+)", expression)
    return (
        f"in Python, `{found[1]},{found[2]}` is two numbers; write `{found[1]}.{found[2]}`" if found else ""
    )


def shown(value: Fraction, decimal_mark: str = ",") -> str:
    """Ready to paste into the text."""
    decimal = Decimal(value.numerator) / Decimal(value.denominator)
    text = f"{decimal:f}" if decimal == value else f"{decimal:.12g}…"
    return text.replace(".", decimal_mark).replace("-", "−")
