"""A question's answer and its named mistakes are computed at build time, so the page needs no Python."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..problems import Problems
from ..source.python_commas import decimal_comma, mixed_commas
from ..source.records import MOST_DIGITS, Exercise, Mistake, Question
from .course import Course, CourseError, reporting
from .formulas import Sampled, sampled
from .values import Drawn, ask_about, shown

LARGEST = 10**300
MOST_ENTRIES = 64


class Numbers(NamedTuple):
    """A number, a vector or a matrix, row by row. An entry is right within `margin`."""

    values: list[Fraction]
    shape: list[int]
    margin: Fraction

    def overlaps(self, other: "Numbers") -> bool:
        return all(abs(a - b) <= 2 * self.margin for a, b in zip(self.values, other.values, strict=True))

    def for_the_page(self) -> dict[str, object]:
        return {"values": list(map(str, self.values)), "margin": str(self.margin)}


Expected = Numbers | Sampled
Solved = dict[Question | Mistake, Expected]


def solve(question: Question, drawn: Drawn, course: Course, problems: Problems) -> Solved:
    """What the reader may type, for the question and for each of its mistakes that can be computed."""
    compute: Callable[..., Expected] = sampled if question.variables else numbers
    solved = with_mistakes(
        question, problems, lambda text, right: compute(text, question, drawn, course, right)
    )
    right = solved.get(question)
    for asked, expected in solved.items():
        if cause := mixed_commas(asked.expression):
            is_plain = isinstance(expected, Numbers) and not (expected.shape or drawn)
            (problems.note if is_plain else problems.report)(asked.place, cause)
    if isinstance(right, Sampled) and right.unseen_kinks:
        cause = f"every point tried falls on one side of the kink of `{right.unseen_kinks[0]}`"
        problems.note(question.place, f"{cause}, so a formula without it is accepted; widen the range")
    if isinstance(right, Numbers) and any(right.values) and max(map(abs, right.values)) <= right.margin:
        cause = f"with `digits: {question.digits}`, 0 is accepted for {shown(max(right.values, key=abs))}"
        problems.note(question.place, f"{cause}; ask for more digits")
    return solved


def report_lookalikes(
    family: Sequence[Exercise], stated: Sequence[object], solved: Solved, problems: Problems
) -> None:
    """Two variants whose statements show the same values must have the same answer."""
    first_seen: dict[str, Question] = {}
    for question, values in zip(family, stated, strict=True):
        if isinstance(question, Question) and question in solved:
            twin = first_seen.setdefault(repr(values), question)
            if solved[twin].values != solved[question].values:
                cause = f"the statement reads as with {twin.place.variant}, and the answer differs"
                problems.report(question.place, f"{cause}; show each drawn value, as in `<!--=> n -->`")
                return


def with_mistakes(question: Question, problems: Problems, compute: Callable[[str, Any], Any]) -> Solved:
    """`compute` takes an expression and, for a mistake, the right answer."""
    solved: Solved = {}
    with reporting(question.place, problems):
        solved[question] = right = compute(question.expression, None)
        for mistake in (part for part in question.parts if isinstance(part, Mistake)):
            with reporting(mistake.place, problems):
                solved[mistake] = wrong = compute(mistake.expression, right)
                if right.overlaps(wrong):
                    raise CourseError(
                        "this mistake gives the right answer; change it or the question's numbers"
                    )
    return solved


def numbers(
    expression: str, question: Question, drawn: Drawn, course: Course, right: Numbers | None
) -> Numbers:
    answer, digits = ask_about(course, "answer", expression, drawn=drawn), question.digits
    values, shape = list(map(Fraction, answer["numbers"])), answer["shape"]
    if shape and (cause := decimal_comma(expression)):
        raise CourseError(f"{cause} or, for a vector, `[{expression}]`")
    if right and shape != right.shape:
        cause = f"this mistake is {in_words(shape)}, and the answer {in_words(right.shape)}"
        raise CourseError(f"{cause}; give them the same shape")
    if len(values) > MOST_ENTRIES:
        raise CourseError(f"`{expression}` gives {len(values)} numbers; ask for at most {MOST_ENTRIES}")
    for value in values:
        if abs(value) > LARGEST:
            raise CourseError(
                f"`{expression}` is past 10**300, which nobody can type; ask for a smaller number"
            )
        if digits is None and (value * 10**MOST_DIGITS).denominator != 1:
            raise CourseError(
                f"nobody can type {shown(value)} exactly; give the question a `digits: 2` option"
            )
    return Numbers(values, shape, Fraction(0) if digits is None else Fraction(1, 2 * 10**digits))


def in_words(shape: list[int]) -> str:
    return ("one number", "a vector of {}", "a {} × {} matrix")[len(shape)].format(*shape)
