"""The HTML around each kind of block."""

from collections.abc import Sequence
from fractions import Fraction

from ..bundle.cache import digest
from ..runner.figures import Shown
from ..runner.questions import Accepted
from ..runner.values import shown
from ..source.records import Cell, FigureBlock, Mistake, Question, Record, Statement
from .labels import Labels
from .templates import Around, Templates


def figure_html(
    block: FigureBlock, figure: Shown | None, frames: str, labels: Labels, templates: Templates
) -> Around:
    """A picture always has a number; a live figure, only if it has a label. `frames` is an attribute."""
    number = labels.number("figure", block.label) if block.label or not block.name else ""
    anchor = block.label.value if block.label else ""
    if not figure:
        before, between, after = templates.pieces("picture", number=number, anchor=anchor)
        return Around(before, after, (between, ""))
    if not figure.drawn:
        return Around()
    return templates.around(
        "figure", figure=figure.drawn, key=figure.key, frames=frames, number=number, anchor=anchor
    )


def statement_html(statement: Statement, labels: Labels, templates: Templates) -> Around:
    number = labels.number(statement.kind, statement.label)
    anchor = statement.label.value if statement.label else ""
    values = {"kind": statement.kind, "number": number, "anchor": anchor, "has_title": statement.has_title}
    before, *title, after = templates.pieces("proof" if statement.kind == "proof" else "statement", **values)
    return Around(before, after, ("", "".join(title)))


def question_html(
    question: Question,
    earlier: Sequence[Question],
    solved: dict[Question | Mistake, Accepted],
    templates: Templates,
) -> dict[Record, Around]:
    """For the question and each of its parts. The form comes between the statement and the first part."""
    # Readers' browsers keep their answers under this key, which a question added elsewhere does not change.
    twins = sum(other.expression == question.expression for other in earlier)
    key, number = f"{digest(question.expression.encode())}-{twins}", len(earlier) + 1
    html: dict[Record, Around] = {
        question: templates.around("question", key=key, number=number, accepted=solved.get(question))
    }
    mark = templates.language.decimal_mark
    unit = "" if question.digits is None else shown(Fraction(1, 10**question.digits), mark)
    form = templates.render("answer_form", unit=unit)
    for part in question.parts:
        if isinstance(part, Mistake):
            around = templates.around("mistake", accepted=solved.get(part))
        else:
            around = templates.around("solution")
        html[part], form = around._replace(before=form + around.before), ""
    return html


def cell_html(cell: Cell, number: int, output: str, templates: Templates) -> Around:
    key = f"{number}-{digest(cell.code.encode())}"  # Readers' browsers keep their edits under it.
    return templates.around("cell", key=key, number=number, code=cell.code, output=output)
