"""A page's blocks, run and rendered."""

from collections.abc import Callable, Sequence

from .bundle.packages import Import, imports_of
from .problems import Place, Problems
from .render.blocks import cell_html, figure_html, question_html, statement_html
from .render.labels import Labels
from .render.templates import Around, Templates
from .runner.cells import first_output
from .runner.course import Course
from .runner.figures import Shown, draw
from .runner.questions import solve
from .source.records import Cell, FigureBlock, Question, Record, Statement


class Blocks:
    def __init__(self, course: Course, templates: Templates, labels: Labels, problems: Problems) -> None:
        self._course, self._templates, self._labels, self._problems = course, templates, labels, problems
        self.html: dict[Record, Around] = {}
        self.figures: dict[str, Shown] = {}
        self.questions: list[Question] = []
        self.cells: list[Cell] = []

    def add_all(self, records: Sequence[Record], frames_of: Callable[[Shown], str]) -> None:
        """`frames_of` gives what stands for a figure's frames, which are drawn last."""
        course, templates, problems = self._course, self._templates, self._problems
        for record in records:
            if isinstance(record, FigureBlock):
                figure = draw(record, self.figures, course, problems) if record.name else None
                frames = frames_of(figure) if figure else ""
                self.html[record] = figure_html(record, figure, frames, self._labels, templates)
            elif isinstance(record, Statement):
                self.html[record] = statement_html(record, self._labels, templates)
            elif isinstance(record, Question):
                self.html |= question_html(record, self.questions, solve(record, course, problems), templates)
                self.questions.append(record)
            elif isinstance(record, Cell):
                self.cells.append(record)
                output = first_output(record, course, problems)
                self.html[record] = cell_html(record, len(self.cells), output, templates)

    @property
    def need_scripts(self) -> bool:
        return bool(self.figures or self.questions or self.cells)

    def cell_imports(self) -> list[tuple[Place, Import]]:
        """What the cells import from beyond the course's packages."""
        return [
            (cell.code_place.down(found.line - 1), found)
            for cell in self.cells
            for found in imports_of(cell.code)
            if found.module.partition(".")[0] not in self._course.packages.paths
        ]
