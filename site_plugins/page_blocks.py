"""A page's blocks, run and rendered."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from html import escape
from typing import TYPE_CHECKING

from markupsafe import Markup

from .bundle.cache import digest
from .bundle.packages import Import, imports_of
from .problems import Place, Problems
from .render.blocks import figure_html, statement_html
from .render.exercises import LABEL, Listed, cell_html, exercise_html, options_of
from .render.filling import Filling, as_text, fill
from .render.labels import Labels
from .render.templates import Around
from .runner.cells import first_output
from .runner.course import reporting
from .runner.figures import Shown, draw
from .runner.questions import Solved, report_lookalikes, solve
from .source.records import (
    Cell,
    Choice,
    Exercise,
    FigureBlock,
    Proposal,
    Question,
    Record,
    Solution,
    Statement,
)
from .source.slots import content_of, emptied
from .variants import Variants

if TYPE_CHECKING:
    from .page import Tools


class Blocks:
    def __init__(self, tools: "Tools", url: str, labels: Labels, problems: Problems) -> None:
        self._url = url
        self._tools, self._labels, self._problems = tools, labels, problems
        self.html: dict[Record, Around] = {}
        self.figures: dict[str, Shown] = {}
        self.exercises: list[Listed] = []
        self.cells: list[Cell] = []

    def add_all(self, variants: Variants, values: Mapping[int, list[Fraction]]) -> None:
        for index, record in enumerate(variants.originals):
            if isinstance(record, FigureBlock):
                self._add_figure(record)
            elif isinstance(record, Statement):
                self.html[record] = statement_html(record, self._labels, self._tools.templates)
            elif isinstance(record, Exercise):
                stated = [[values.get(i) for i in numbers] for numbers in variants.stated(index)]
                self._add_exercise([record, *variants.of(index)], stated, variants)
            elif isinstance(record, Cell):
                self._add_cell(record)

    def _add_figure(self, block: FigureBlock) -> None:
        figure = draw(block, self.figures, self._tools.course, self._problems) if block.name else None
        frames = self._tools.frames.stand_in(figure) if figure else ""  # They are drawn last.
        self.html[block] = figure_html(block, figure, frames, self._url, self._labels, self._tools.templates)

    def _add_exercise(self, family: Sequence[Exercise], stated: Sequence[object], variants: Variants) -> None:
        solved: Solved = {}
        for question in (exercise for exercise in family if isinstance(exercise, Question)):
            with reporting(question.place, self._problems):
                solved |= solve(question, variants.drawn_for(question), self._tools.course, self._problems)
        report_lookalikes(family, stated, solved, self._problems)
        listed = self._list(identity(family[0]))
        self.html |= exercise_html(family, listed, solved, self._tools.templates, self._tools.solutions)

    def _add_cell(self, cell: Cell) -> None:
        tools = self._tools
        output = first_output(cell, self.cells, tools.course, tools.wheels, self._problems)
        self.cells.append(cell)
        listed = self._list(cell.tests.text) if cell.tests else None
        self.html |= cell_html(cell, len(self.cells), listed, output, tools.templates, tools.solutions)

    def _list(self, what_is_asked: str) -> Listed:
        """Readers' answers are kept under the key, which an exercise added elsewhere leaves alone."""
        name = digest(what_is_asked.encode())
        twins = sum(other.key.startswith(name) for other in self.exercises)
        self.exercises.append(Listed(f"{name}-{twins}", len(self.exercises) + 1))
        return self.exercises[-1]

    def finish(self, html: str, records: Sequence[Record], fillings: Mapping[int, Filling]) -> str:
        """What needs the converted page. A solution that is withheld goes only now, once it is checked."""
        labels: dict[Record, str] = {}
        for index, record in enumerate(records):
            if isinstance(record, Solution) and not self._tools.solutions:
                html = emptied(index, html)
            elif isinstance(record, Proposal):
                label, around = content_of(index, html, "-part"), self.html.get(record, Around())
                text = escape(Markup(as_text(label, fillings)).striptags())
                self.html[record] = around._replace(before=around.before.replace(LABEL, text))
                labels[record] = fill(label, {i: f._replace(spot="") for i, f in fillings.items()}, {})
        for choice in (record for record in records if isinstance(record, Choice)):
            options = options_of(choice)
            for rank, option in enumerate(options):
                if labels[option] in (labels[other] for other in options[:rank]):
                    self._problems.report(
                        option.place, "an earlier option reads the same; change one of them"
                    )
        return html

    @property
    def need_scripts(self) -> bool:
        return bool(self.figures or self.exercises or self.cells)

    def cell_imports(self) -> list[tuple[Place, Import]]:
        """What the cells import from beyond the course's packages and its wheels."""
        provided = {*self._tools.course.packages.paths, *self._tools.wheels.by_module}
        return [
            (code.place.down(found.line - 1), found)
            for cell in self.cells
            for code in filter(None, (cell.code, cell.tests, cell.solution))
            for found in imports_of(code.text)
            if found.module.partition(".")[0] not in provided
        ]


def identity(exercise: Exercise) -> str:
    if isinstance(exercise, Question):
        return exercise.expression
    return "\n".join(part.typed for part in exercise.parts if isinstance(part, Proposal))
