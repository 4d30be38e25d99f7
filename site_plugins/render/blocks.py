"""The HTML around each kind of block."""

from fractions import Fraction

from ..bundle.cache import digest
from ..runner.figures import Shown
from ..runner.questions import Accepted
from ..runner.values import shown
from ..source.records import Cell, Mistake, Question, Record
from .templates import Around, Templates


def figure_html(figure: Shown, templates: Templates) -> Around:
    return templates.around("figure", figure=figure.drawn, key=figure.key)


def question_html(
    question: Question, number: int, solved: dict[Question | Mistake, Accepted], templates: Templates
) -> dict[Record, Around]:
    """For the question and each of its parts. The form comes between the statement and the first part."""
    html: dict[Record, Around] = {
        question: templates.around("question", number=number, accepted=solved.get(question))
    }
    mark = templates.language.decimal_mark
    unit = "" if question.digits is None else shown(Fraction(1, 10**question.digits), mark)
    form = templates.render("answer_form", unit=unit)
    for part in question.parts:
        if isinstance(part, Mistake):
            before, after = templates.around("mistake", accepted=solved.get(part))
        else:
            before, after = templates.around("solution")
        html[part], form = (form + before, after), ""
    return html


def cell_html(cell: Cell, number: int, output: str, templates: Templates) -> Around:
    key = f"{number}-{digest(cell.code.encode())}"  # Readers' browsers keep their edits under it.
    return templates.around("cell", key=key, number=number, code=cell.code, output=output)
