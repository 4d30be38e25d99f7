"""A question's answer and its named mistakes are computed at build time, so the page needs no Python."""

import re
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import combinations
from typing import Any, NamedTuple

from ..problems import Problems
from ..source.options import CALCULATION, REFUSABLE
from ..source.python_commas import decimal_comma, mixed_commas
from ..source.records import MOST_DIGITS, Mistake, Question
from .course import CourseError, reporting
from .formulas import Sampled, sampled
from .page_python import PagePython
from .values import Drawn, ask_about, shown

LARGEST = 10**300
"""Near the end of what a float holds. Its inverse is the smallest answer."""
MOST_ENTRIES = 64
"""Those of an 8 × 8 matrix. The student has a field to fill for each."""
ROUNDING = Fraction(1, 10**12)
"""The share of its size by which a float may be off. browser/question/judge.js allows the same."""
TYPABLE = {*REFUSABLE, "math", "pi", "e", "log", "F", "Fraction"}
"""Names in an author's expression for which a student can type an equivalent."""


class Numbers(NamedTuple):
    """A number, a vector or a matrix, row by row. An entry is right within `margin`.

    One that `is_float`, such as √2, is known only to within ROUNDING of its size.
    """

    values: list[Fraction]
    shape: list[int]
    margin: Fraction
    is_float: bool = False

    def overlaps(self, mistake: "Numbers") -> bool:
        """Whether a student who makes this mistake would be told that she is right."""
        unit = 2 * self.margin
        rounded = [round(value / unit) * unit for value in mistake.values] if unit else mistake.values
        slack = ROUNDING if self.is_float or mistake.is_float else 0
        return any(
            all(abs(a - b) <= self.margin + slack * abs(a) for a, b in zip(self.values, typed, strict=True))
            for typed in (mistake.values, rounded)
        )

    def for_the_page(self) -> dict[str, object]:
        exactly: dict[str, object] = {"values": list(map(str, self.values)), "margin": str(self.margin)}
        return exactly | ({"isFloat": True} if self.is_float else {})


Expected = Numbers | Sampled
Solved = dict[Question | Mistake, Expected]


def solve(question: Question, drawn: Drawn, python: PagePython, problems: Problems) -> Solved:
    """Compute what the reader may type, for the question and for each of its mistakes that does not fail."""
    solved = with_mistakes(question, drawn, python, problems)
    for asked, expected in solved.items():
        if cause := mixed_commas(asked.expression):
            is_plain = isinstance(expected, Numbers) and not (expected.shape or drawn)
            (problems.doubt if is_plain else problems.report)(asked.place, cause)
    if question in solved:
        doubt_answer(question, solved[question], problems)
    return solved


def doubt_answer(question: Question, right: Expected, problems: Problems) -> None:
    """Tell the author if the question would accept a wrong answer, or ask for one that is hard to type."""
    if isinstance(right, Sampled):
        if right.unseen_kinks:
            cause = f"every point tried falls on one side of the kink of `{right.unseen_kinks[0]}`"
            problems.doubt(question.place, f"{cause}, so a formula without it is accepted; widen the range")
        return
    largest = max(right.values, key=abs)
    if 0 < abs(largest) <= right.margin:
        cause = f"with `digits: {question.digits}`, 0 is accepted for {shown(largest)}"
        problems.doubt(question.place, f"{cause}; ask for more digits")
    if right.is_float:
        doubt_float(question, largest, problems)


def doubt_float(question: Question, value: Fraction, problems: Problems) -> None:
    """Report a float with no `digits` that a student may have no way to type as a calculation."""
    mend = "give the question a `digits: 2` option"
    names = set(re.findall(r"\b[^\W\d]\w*", question.expression))
    drawn_names = {name for draw in question.draws for name in draw.names}
    if CALCULATION in question.without:
        problems.report(question.place, f"nobody can type {shown(value)} as a plain number; {mend}")
    elif names - TYPABLE - drawn_names:
        cause = f"{shown(value)} is accepted only as an exact calculation"
        problems.doubt(question.place, f"{cause}; if a student should round it, {mend}")


def report_lookalikes(
    family: Sequence[Question], stated: Sequence[object], solved: Solved, problems: Problems
) -> None:
    """Report the first variant whose statement shows the same values as another's, with another answer."""
    first_seen: dict[str, Question] = {}
    for question, values in zip(family, stated, strict=True):
        if question in solved:
            twin = first_seen.setdefault(repr(values), question)
            if solved[twin].values != solved[question].values:
                cause = f"the statement reads as with {twin.place.variant}, and the answer differs"
                problems.report(question.place, f"{cause}; show each drawn value, as in `<!--=> n -->`")
                return


def doubt_twin_mistakes(family: Sequence[Question], solved: Solved, problems: Problems) -> None:
    """Note a mistake that, in every variant, has the value of an earlier one: its advice is never shown."""
    by_variant = ([part for part in variant.parts if isinstance(part, Mistake)] for variant in family)
    mistakes = [same for same in zip(*by_variant, strict=True) if all(each in solved for each in same)]
    for earlier, later in combinations(mistakes, 2):
        pairs: Iterable[tuple[Any, Any]] = (
            (solved[a], solved[b]) for a, b in zip(earlier, later, strict=True)
        )
        if all(a.overlaps(b) for a, b in pairs):
            cause = f"this mistake has the value of `{earlier[0].expression}`, so its advice is never shown"
            problems.doubt(
                later[0].place._replace(variant=""), f"{cause}; merge the two, or change the numbers"
            )


def with_mistakes(question: Question, drawn: Drawn, python: PagePython, problems: Problems) -> Solved:
    """Compute the answer, then each mistake, and report a mistake that would be marked right."""
    compute: Callable[..., Any] = sampled if question.variables else numbers
    solved: Solved = {}
    with reporting(question.place, problems):
        solved[question] = right = compute(question.expression, question, drawn, python, None)
        for mistake in (part for part in question.parts if isinstance(part, Mistake)):
            with reporting(mistake.place, problems):
                solved[mistake] = wrong = compute(mistake.expression, question, drawn, python, right)
                if right.overlaps(wrong):
                    raise CourseError(
                        "this mistake gives the right answer; change it or the question's numbers"
                    )
    return solved


def numbers(
    expression: str, question: Question, drawn: Drawn, python: PagePython, right: Numbers | None
) -> Numbers:
    """Compute an answer or, given the `right` one, a mistake. Refuse what a student could not type."""
    answer = ask_about(python, "answer", expression, drawn=drawn)
    values, shape = list(map(Fraction, answer["numbers"])), answer["shape"]
    if shape and (cause := decimal_comma(expression)):
        raise CourseError(f"{cause} or, for a vector, `[{expression}]`")
    if right and shape != right.shape:
        cause = f"this mistake is {in_words(shape)}, and the answer {in_words(right.shape)}"
        raise CourseError(f"{cause}; give them the same shape")
    if len(values) > MOST_ENTRIES:
        raise CourseError(f"`{expression}` gives {len(values)} numbers; ask for at most {MOST_ENTRIES}")
    if max(map(abs, values)) > LARGEST:
        raise CourseError(f"`{expression}` is past 10**300, which nobody can type; ask for a smaller number")
    if question.digits is not None:
        return Numbers(values, shape, margin=Fraction(1, 2 * 10**question.digits))
    if any(0 < abs(value) * LARGEST < 1 for value in values):
        raise CourseError(f"`{expression}` is under 10**-300, which nobody can type; change its unit")
    inexact = [value for value in values if answer["has_floats"] and not is_short(value)]
    if noise := [value for value in inexact if abs(value) < ROUNDING]:
        cause = f"`{expression}` gives {float(noise[0]):.3g}, which may be a rounding error"
        raise CourseError(f"{cause}; if it is 0, put it in `round(…, 10)`, or else change its unit")
    return Numbers(values, shape, Fraction(0), is_float=bool(inexact))


def is_short(value: Fraction) -> bool:
    """Whether it has so few digits that a float which prints so is that very decimal."""
    return (value * 10**MOST_DIGITS).denominator == 1 or Fraction(f"{float(value):.{MOST_DIGITS}g}") == value


def in_words(shape: list[int]) -> str:
    return ("one number", "a vector of {}", "a {} × {} matrix")[len(shape)].format(*shape)
