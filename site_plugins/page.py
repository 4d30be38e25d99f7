"""One page, from its source to its HTML: source → runner → render → checks."""

from bisect import bisect_left
from html import escape
from typing import NamedTuple

from .bundle.packages import Import, imports_of
from .checks.compare import verify
from .problems import Place, Problems
from .render.blocks import cell_html, figure_html, question_html
from .render.templates import Around, Templates
from .render.typesetter import Typeset, Typesetter
from .render.typography import Typography
from .runner.cells import first_output
from .runner.course import Course
from .runner.figures import Shown, draw, follow
from .runner.questions import solve
from .source.layout import Edit, apply_edits
from .source.reading import read_records
from .source.records import Cell, FigureBlock, Link, Question, Record
from .source.scanner import Formula, Scanner

FORMULA = "\x02formula{}\x03"


class Tools(NamedTuple):
    """What all the pages of a build share."""

    course: Course
    typesetter: Typesetter
    templates: Templates
    typography: Typography


class Page:
    """`skipped_lines` is how many lines of the file (its front matter) come before the Markdown."""

    def __init__(self, file: str, tools: Tools, skipped_lines: int = 0) -> None:
        self.file, self.tools, self._skipped = file, tools, skipped_lines
        self.problems = Problems()
        self.formulas: list[Typeset] = []
        self.slots: list[Around] = []
        self.figures: dict[str, Shown] = {}
        self.links_elsewhere: list[Link] = []
        self.cell_imports: list[tuple[Place, Import]] = []
        self._newlines: list[int] = []

    def _place_of(self, position: int) -> Place:
        return Place(self.file, self._skipped + bisect_left(self._newlines, position) + 1)

    def _report(self, position: int, message: str) -> None:
        self.problems.report(self._place_of(position), message)

    def prepare(self, text: str, other_blocks: set[str]) -> str:
        self._newlines = [index for index, character in enumerate(text) if character == "\n"]
        text = text.replace("\0", "\ufffd")
        scanner = Scanner(text, self._report, other_blocks).scan()
        blocks, course = scanner.block_reader.blocks, self.tools.course
        edits = scanner.edits + self._typeset(scanner.formulas)
        records = read_records(blocks, text, self._place_of, self.problems)
        html = self._render([record for record in records if record])
        for block, record in zip(blocks, records, strict=True):
            if block.name == "python" and block.closing:
                edits.append(Edit(block.body + 1, block.closing[0]))
            edits += block.edits(len(self.slots))
            self.slots.append(html.get(record, ("", "")) if record else ("", ""))
        for found in scanner.links:
            page, _, fragment = found.target.partition("#")
            link = Link(self._place_of(found.start), page, fragment)
            if page:
                self.links_elsewhere.append(link)
            else:
                edits.append(
                    Edit(found.start, found.end, "#" + follow(link, self.figures, course, self.problems))
                )
        language = self.tools.templates.language
        verify(scanner.checks, "".join(scanner.readable), self._place_of, course, language, self.problems)
        return apply_edits(text, edits)

    def _typeset(self, formulas: list[Formula]) -> list[Edit]:
        results = self.tools.typesetter.typeset(tuple((formula.tex, formula.display) for formula in formulas))
        edits = []
        for formula, result in zip(formulas, results, strict=True):
            if result.error:
                tex = " ".join(formula.tex.split())
                self._report(formula.start, f"bad TeX in `{tex[:60]}`: {result.error}; mend the formula")
                result = Typeset(f"<code>{escape(tex)}</code>", tex)
            edits.append(Edit(formula.start, formula.end, FORMULA.format(len(self.formulas))))
            self.formulas.append(result)
        return edits

    def _render(self, records: list[Record]) -> dict[Record, Around]:
        course, templates, problems = self.tools.course, self.tools.templates, self.problems
        html: dict[Record, Around] = {}
        for block in (record for record in records if isinstance(record, FigureBlock)):
            if (figure := draw(block, self.figures, course, problems)).drawn:
                html[block] = figure_html(figure, templates)
        for number, question in enumerate((r for r in records if isinstance(r, Question)), start=1):
            html |= question_html(question, number, solve(question, course, problems), templates)
        for number, cell in enumerate((r for r in records if isinstance(r, Cell)), start=1):
            html[cell] = cell_html(cell, number, first_output(cell, course, problems), templates)
            self.cell_imports += [
                (cell.code_place.down(found.line - 1), found)
                for found in imports_of(cell.code)
                if found.module.partition(".")[0] not in course.packages.paths
            ]
        return html
