"""Question blocks: the answer and the named mistakes are computed now, so the page needs no Python."""

from fractions import Fraction
from typing import NamedTuple

from ..course_client import Course, CourseError
from ..problems import Report
from .blocks import ANSWERS, Block
from .checks import compute, decimal_comma, shown

MOST_DIGITS = 10


class Accepted(NamedTuple):
    low: Fraction
    high: Fraction

    def attributes(self) -> str:
        return f'data-low="{float(self.low)}" data-high="{float(self.high)}"'


def render_question(block: Block, number: int, course: Course, report: Report) -> dict[int, tuple[str, str]]:
    """The HTML around the question and around each of its parts, by the offset where each starts."""
    digits = read_digits(block, report)
    answer = accepted(block, digits, course, report)
    hint = f" <small>(arrondie à {shown(Fraction(1, 10**digits))})</small>" if digits is not None else ""
    form = (
        f'<form novalidate autocomplete="off" data-search-exclude><label>Votre réponse{hint} '
        '<input type="text" name="answer" class="lesson-field"></label><button>Vérifier</button>'
        '<div class="lesson-feedback" role="status"></div></form>'
    )
    opening = (
        f'<lesson-question {answer.attributes() if answer else ""} role="group" '
        f'aria-label="Exercice {number}"><p class="lesson-title">Exercice {number}</p>'
    )
    html = {block.start: (opening, "</lesson-question>")}
    for part in (child for child in block.children if child.name in ANSWERS):
        if part.name == "solution":
            html[part.start] = (
                f'{form}<details class="lesson-solution"><summary>Solution</summary>',
                "</details>",
            )
        else:
            wrong = accepted(part, digits, course, report)
            if answer and wrong and wrong.low <= answer.high and answer.low <= wrong.high:
                report(part.start, "this mistake gives the right answer; change it or the question's numbers")
            limits = wrong.attributes() if wrong else ""
            html[part.start] = (f"{form}<aside hidden data-search-exclude {limits}>", "</aside>")
        form = ""
    if not any(child.name == "solution" for child in block.children):
        report(block.start, "this question has no solution; add a `//// solution` block inside it")
    return html


def read_digits(block: Block, report: Report) -> int | None:
    digits = None
    for name, (position, value) in block.options.items():
        if name != "digits":
            report(position, f"a question has no option {name!r}; its only option is digits")
        elif value not in map(str, range(MOST_DIGITS + 1)):
            report(position, f"digits: {value} is out of range; use a whole number from 0 to {MOST_DIGITS}")
        else:
            digits = int(value)
    return digits


def accepted(block: Block, digits: int | None, course: Course, report: Report) -> Accepted | None:
    try:
        value, *others = compute(course, block.argument)
    except CourseError as error:
        report(block.start, str(error))
        return None
    if others:
        too_many = f"`{block.argument}` gives {1 + len(others)} numbers; pick one, as in `…[0]`"
        report(block.start, *decimal_comma(block.argument) or [too_many])
    elif digits is None and (value * 10**MOST_DIGITS).denominator != 1:
        report(block.start, f"nobody can type {shown(value)} exactly; give the question a `digits: 2` option")
    margin = Fraction(0) if digits is None else Fraction(1, 2 * 10**digits)
    return Accepted(value - margin, value + margin)
