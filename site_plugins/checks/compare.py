"""Hold written numbers to what Python computes."""

import re
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..language import Language
from ..problems import Place, Problems
from ..runner.course import Course, reporting
from ..runner.values import compute, decimal_comma, shown
from .numbers import Written, numbers_before_checks

MAYBE_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


class Check(NamedTuple):
    position: int
    exact: bool
    expression: str


def verify(
    checks: Sequence[Check],
    readable: str,
    place_of: Callable[[int], Place],
    course: Course,
    language: Language,
    problems: Problems,
) -> None:
    for check, numbers in zip(checks, numbers_before_checks(readable), strict=True):
        place = place_of(check.position)
        with reporting(place, problems):
            values = compute(course, check.expression)
            messages = disagreements(numbers, values, check)
            if messages and disagreements(as_terms(numbers, len(values)), values, check):
                for message in messages:
                    problems.report(place, decimal_comma(check.expression) or message)
            for number in numbers[-len(values) :]:
                if language.decimal_mark != "," and (found := MAYBE_THOUSANDS.search(number.text)):
                    point, space = found[0].replace(",", "."), found[0].replace(",", " ")
                    problems.note(place, f"`{found[0]}` was read as {point}; for thousands, write `{space}`")


def as_terms(numbers: list[Written], count: int) -> list[Written]:
    """The last numbers with 3/8 read as 3 and 8; none if that would check a denominator alone."""
    terms: list[Written] = []
    for number in reversed(numbers):
        if len(terms) < count:
            terms[:0] = number.terms or [number]
    return terms if len(terms) == count else []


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
