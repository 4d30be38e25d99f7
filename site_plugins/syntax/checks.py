"""Hold written numbers to what Python computes."""

import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from ..course_client import Course, CourseError
from ..problems import Report
from .numbers import Written, numbers_before_checks


class Check(NamedTuple):
    position: int
    exact: bool
    expression: str


def compute(course: Course, expression: str) -> list[Fraction]:
    if not expression:
        raise CourseError("there is no expression; write one, such as `parameter_count([4, 3])`")
    return [Fraction(value) for value in course.ask("evaluate", expression=expression)]


def verify(checks: Sequence[Check], readable: str, course: Course, report: Report) -> None:
    for check, numbers in zip(checks, numbers_before_checks(readable), strict=True):
        try:
            values = compute(course, check.expression)
        except CourseError as error:
            report(check.position, str(error))
            continue
        messages = disagreements(numbers, values, check)
        if messages and disagreements(as_terms(numbers, len(values)), values, check):
            for message in decimal_comma(check.expression) or messages:
                report(check.position, message)


def as_terms(numbers: list[Written], count: int) -> list[Written]:
    """The last numbers with 3/8 read as 3 and 8; none if that would check a denominator alone."""
    terms: list[Written] = []
    for number in reversed(numbers):
        if len(terms) < count:
            terms[:0] = number.terms or [number]
    return terms if len(terms) == count else []


def decimal_comma(expression: str) -> list[str]:
    """The likely cause, when an expression gives more numbers than its author meant."""
    found = re.match(r"[^([]*?([0-9]+),([0-9]+)", expression)
    return (
        [f"in Python, `{found[1]},{found[2]}` is two numbers; write `{found[1]}.{found[2]}`"] if found else []
    )


def disagreements(numbers: list[Written], values: list[Fraction], check: Check) -> list[str]:
    if len(numbers) < len(values):
        return [
            f"`{check.expression}` gives {len(values)} number(s), but {len(numbers)} stand before "
            "the check in its paragraph; put the check just after the number(s), written in digits"
        ]
    pairs = zip(numbers[-len(values) :], values, strict=True)
    return [message for written, value in pairs if (message := disagreement(written, value, check))]


def disagreement(written: Written, value: Fraction, check: Check) -> str:
    if written.doubt:
        return f"cannot read `{written.text}` without guessing; {written.doubt}"
    rounds_to_it = abs(written.value - value) <= written.unit / 2
    if value == written.value or (rounds_to_it and not check.exact):
        return ""
    mend = "use <!--~ … --> for a rounded number" if rounds_to_it else "correct the text or the expression"
    return f"written {written.text}, computed {shown(value)} by `{check.expression}`; {mend}"


def shown(value: Fraction) -> str:
    """With a decimal comma, ready to paste into the text."""
    decimal = Decimal(value.numerator) / Decimal(value.denominator)
    text = f"{decimal:f}" if decimal == value else f"{decimal:.12g}…"
    return text.replace(".", ",").replace("-", "−")
