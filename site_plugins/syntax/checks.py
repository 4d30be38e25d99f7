"""Hold written numbers to what Python computes."""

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
        if len(numbers) < len(values):
            report(
                check.position,
                f"`{check.expression}` gives {len(values)} number(s), but {len(numbers)} stand before "
                "the check in its paragraph; put the check just after the number(s), written in digits",
            )
            continue
        for written, value in zip(numbers[-len(values) :], values, strict=True):
            if message := disagreement(written, value, check):
                report(check.position, message)


def disagreement(written: Written, value: Fraction, check: Check) -> str:
    if written.doubt:
        return f"cannot read `{written.text}` without guessing; {written.doubt}"
    rounds_to_it = abs(written.value - value) <= written.unit / 2
    if value in (written.value, written.as_denominator) or (rounds_to_it and not check.exact):
        return ""
    mend = "use <!--~ … --> for a rounded number" if rounds_to_it else "correct the text or the expression"
    return f"written {written.text}, computed {shown(value)} by `{check.expression}`; {mend}"


def shown(value: Fraction) -> str:
    """With a decimal comma, ready to paste into the text."""
    decimal = Decimal(value.numerator) / Decimal(value.denominator)
    text = f"{decimal:f}" if decimal == value else f"{decimal:.12g}…"
    return text.replace(".", ",").replace("-", "−")
