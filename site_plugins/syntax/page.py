"""One page: from its source to Markdown with placeholders, the HTML to fill them, and the problems."""

from bisect import bisect_left
from html import escape

from ..course_client import Course
from ..packages import Import
from ..problems import Problem
from ..typesetter import Typeset, Typesetter
from .blocks import ANSWERS, Block
from .cells import render_cell
from .checks import verify
from .figures import Shown, check_link, render_figure
from .layout import Edit, apply_edits
from .questions import render_question
from .scanner import Formula, Link, Scanner

FORMULA = "\x02formula{}\x03"


class Page:
    """`skipped_lines` is how many lines of the file (its front matter) come before the Markdown."""

    def __init__(self, file: str, course: Course, typesetter: Typesetter, skipped_lines: int = 0) -> None:
        self.file, self._course, self._typesetter, self._skipped = file, course, typesetter, skipped_lines
        self.problems: list[Problem] = []
        self.formulas: list[Typeset] = []
        self.slots: list[tuple[str, str]] = []
        self.figures: dict[str, Shown] = {}
        self.links_elsewhere: list[Link] = []
        self.cell_imports: list[tuple[int, Import]] = []
        self._newlines: list[int] = []

    def report(self, position: int, message: str) -> None:
        line = self._skipped + bisect_left(self._newlines, position) + 1
        self.problems.append(Problem(self.file, line, message))

    def prepare(self, text: str, other_blocks: set[str]) -> str:
        self._newlines = [index for index, character in enumerate(text) if character == "\n"]
        text = text.replace("\0", "\ufffd")
        scanner = Scanner(text, self.report, other_blocks).scan()
        verify(scanner.checks, "".join(scanner.readable), self._course, self.report)
        edits = (
            scanner.edits + self._typeset(scanner.formulas) + self._render(scanner.block_reader.blocks, text)
        )
        for link in scanner.links:
            page, _, fragment = link.target.partition("#")
            if page:
                self.links_elsewhere.append(link)
            else:
                fragment = check_link(fragment, link.start, self.figures, self._course, self.report)
                edits.append(Edit(link.start, link.end, "#" + fragment))
        return apply_edits(text, edits)

    def _typeset(self, formulas: list[Formula]) -> list[Edit]:
        results = self._typesetter.typeset(tuple((formula.tex, formula.display) for formula in formulas))
        edits = []
        for formula, result in zip(formulas, results, strict=True):
            if result.error:
                tex = " ".join(formula.tex.split())
                self.report(formula.start, f"bad TeX in `{tex[:60]}`: {result.error}; mend the formula")
                result = Typeset(f"<code>{escape(tex)}</code>", tex)
            edits.append(Edit(formula.start, formula.end, FORMULA.format(len(self.formulas))))
            self.formulas.append(result)
        return edits

    def _render(self, blocks: list[Block], text: str) -> list[Edit]:
        html: dict[int, tuple[str, str]] = {}
        edits, questions, cells = [], 0, 0
        for block in blocks:
            if block.name == "figure":
                html[block.start] = render_figure(block, self.figures, self._course, self.report)
            elif block.name == "question":
                questions += 1
                html |= render_question(block, questions, self._course, self.report)
            elif block.name == "python" and block.closing:
                cells += 1
                cell = render_cell(block, text, cells, self._course, self.report, self._note_import)
                html[block.start] = (cell, "")
                edits.append(Edit(block.body + 1, block.closing[0]))
            elif block.name in ANSWERS and block.start not in html:
                self.report(block.start, f"a {block.name} block is outside any question; move it into one")
            edits += block.edits(len(self.slots))
            self.slots.append(html.get(block.start, ("", "")))
        return edits

    def _note_import(self, position: int, found: Import) -> None:
        if found.module.partition(".")[0] not in self._course.packages.paths:
            self.cell_imports.append((position, found))
