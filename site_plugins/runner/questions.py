"""A question's answer and its named mistakes are computed at build time, so the page needs no Python."""

from fractions import Fraction
from typing import NamedTuple

from ..problems import Problems
from ..source.records import MOST_DIGITS, Mistake, Question
from .course import Course, CourseError, reporting
from .values import compute, only_one, shown

LARGEST = 10**300


class Accepted(NamedTuple):
    low: Fraction
    high: Fraction


def solve(question: Question, course: Course, problems: Problems) -> dict[Question | Mistake, Accepted]:
    """What the reader may type, for the question and for each of its mistakes that can be computed."""
    parts: list[Question | Mistake] = [question, *(p for p in question.parts if isinstance(p, Mistake))]
    solved = {}
    for part in parts:
        with reporting(part.place, problems):
            solved[part] = accepted(part.expression, question.digits, course)
    if right := solved.get(question):
        for part, wrong in solved.items():
            if part is not question and wrong.low <= right.high and right.low <= wrong.high:
                mend = "change it or the question's numbers"
                problems.report(part.place, f"this mistake gives the right answer; {mend}")
    return solved


def accepted(expression: str, digits: int | None, course: Course) -> Accepted:
    value = only_one(compute(course, expression), expression)
    if abs(value) > LARGEST:
        raise CourseError(f"`{expression}` is past 10**300, which nobody can type; ask for a smaller number")
    if digits is None and (value * 10**MOST_DIGITS).denominator != 1:
        raise CourseError(f"nobody can type {shown(value)} exactly; give the question a `digits: 2` option")
    margin = Fraction(0) if digits is None else Fraction(1, 2 * 10**digits)
    return Accepted(value - margin, value + margin)
