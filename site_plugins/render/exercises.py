"""The HTML around questions, choices and cells, and the summary of the reader's answers."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from ..bundle.cache import digest
from ..runner.cells import Piece
from ..runner.formulas import Sampled
from ..runner.questions import Expected, Solved
from ..runner.values import shown
from ..source.records import Cell, Exercise, Mistake, Proposal, Question, Record
from .templates import Around, Templates

LABEL = "\x02label\x03"
"""Stands for an option's label as plain text, until the page is converted."""


class Listed(NamedTuple):
    """An exercise, as the store and the summaries know it."""

    key: str
    number: int

    @property
    def anchor(self) -> str:
        return f"lesson-exercise-{self.number}"


class Sheet(NamedTuple):
    """The exercises of one page. `url` is from the page that shows the summary, or empty for itself."""

    title: str
    url: str
    exercises: Sequence[Listed]


def exercise_html(
    family: Sequence[Exercise], listed: Listed, solved: Solved, templates: Templates, solutions: bool
) -> dict[Record, Around]:
    """For each variant of an exercise, and each of their parts."""
    html: dict[Record, Around] = {}
    for exercise in family:
        expected = solved.get(exercise) if isinstance(exercise, Question) else None
        html[exercise] = templates.around(
            "question",
            listed=listed,
            is_first=exercise is family[0],
            is_last=exercise is family[-1],
            values=exercise.place.variant,
            expected=expected and expected.for_the_page(),
            points=expected.points if isinstance(expected, Sampled) else None,
        )
        for part in exercise.parts:
            if isinstance(part, Mistake):
                mistake = solved.get(part)
                html[part] = templates.around("mistake", expected=mistake and mistake.for_the_page())
            elif isinstance(part, Proposal):
                html[part] = option_html(part, exercise, templates)
            else:
                html[part] = templates.around("solution") if solutions else Around()
        add_form(html, exercise, expected, templates, varies=len(family) > 1)
    return html


def options_of(exercise: Exercise) -> list[Proposal]:
    return [part for part in exercise.parts if isinstance(part, Proposal)]


def has_several_right(exercise: Exercise) -> bool:
    return sum(option.is_right for option in options_of(exercise)) > 1


def option_html(option: Proposal, choice: Exercise, templates: Templates) -> Around:
    kind = "checkbox" if has_several_right(choice) else "radio"
    values = {
        "kind": kind,
        "rank": options_of(choice).index(option),
        "is_right": option.is_right,
        "text": LABEL,
    }
    before, between, after = templates.pieces("option", **values)
    return Around(before, after, ("", between))


def add_form(
    html: dict[Record, Around],
    exercise: Exercise,
    expected: Expected | None,
    templates: Templates,
    varies: bool,
) -> None:
    """It goes around a choice's options, and between a question's statement and its first part."""
    if isinstance(exercise, Question) and exercise.parts:
        mark, digits = templates.language.decimal_mark, exercise.digits
        form = templates.render(
            "answer_form",
            unit="" if digits is None else shown(Fraction(1, 10**digits), mark),
            shape=getattr(expected, "shape", []),
            variables=[variable.name for variable in exercise.variables],
            varies=varies,
        )
        first = exercise.parts[0]
        html[first] = html[first]._replace(before=form + html[first].before)
    elif options := options_of(exercise):
        before, after, _ = templates.around("choice_form", several=has_several_right(exercise), varies=varies)
        first, last = options[0], options[-1]
        html[first] = html[first]._replace(before=before + html[first].before)
        html[last] = html[last]._replace(after=html[last].after + after)


def cell_html(
    cell: Cell, rank: int, listed: Listed | None, output: list[Piece], templates: Templates, solutions: bool
) -> dict[Record, Around]:
    key = f"{rank}-{digest(cell.code.text.encode())}"  # Readers' browsers keep their edits under it.
    html: dict[Record, Around] = {
        cell: templates.around("cell", key=key, rank=rank, cell=cell, listed=listed, output=output)
    }
    if cell.solution_block and solutions:
        html[cell.solution_block] = templates.around("solution")
    return html


def progress_html(sheets: Sequence[Sheet], templates: Templates) -> str:
    """The scripts fill it in, from the store."""
    of_course = any(sheet.url for sheet in sheets)
    return templates.render("progress", sheets=sheets, of_course=of_course) if sheets else ""
