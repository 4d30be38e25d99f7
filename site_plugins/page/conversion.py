"""One page, from its source to its HTML: source → runner → render → checks."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from fractions import Fraction
from html import escape
from typing import Any
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from ..checks.glyphs import CHECK, FORMULA, UNKNOWN, equals_signs_in, seen, unread
from ..checks.mathml import read_formula
from ..checks.prose import PageReader, Shown
from ..checks.quantities import Quantity
from ..checks.tally import tally
from ..checks.verify import Computations, Verifier, value_of
from ..problems import Place, Problems
from ..render.citations import PageReferences
from ..render.filling import Filling, as_text
from ..render.labels import Label, Labels, cited
from ..render.templates import Around
from ..render.typesetter import Typeset
from ..render.values import in_prose
from ..runner.course import CourseError, reporting
from ..runner.figures import follow
from ..runner.values import Computed, Written, compute, writable
from ..source.blocks import BlockSource, Surroundings
from ..source.page_source import PageSource, read_page
from ..source.probe import Probe
from ..source.records import (
    CODE_CELL,
    FIRST_MARK,
    PLACEHOLDER,
    Check,
    Citation,
    Excuse,
    FigureBlock,
    Formula,
    Inline,
    Link,
    Mistake,
    Proposal,
    Record,
    Reference,
    Setup,
    Value,
    WorksCited,
)
from ..source.slots import find_slot, lost_slots
from ..source.text import Text
from .blocks import Blocks, Converted, Tools
from .finished import Content, FinishedPage, Origin
from .kinds import KINDS
from .references import LINK_ATTRIBUTE, Referable
from .variants import Variants

SYNTAXES = {name: kind.syntax for name, kind in KINDS.items() if name != CODE_CELL}
"""The blocks that an author may type."""


def read_block(source: BlockSource) -> Record:
    record = KINDS[source.block.name].read(source)
    if type(record) is not Record:  # A bare one is that of a faulty block.
        record.kind = source.block.name
    return record


def is_error(record: Record) -> bool:
    """Whether it is a block that shows a student's error, and may therefore hold false arithmetic."""
    return isinstance(record, Mistake) or (isinstance(record, Proposal) and not record.is_right)


class Page:
    """Markdown calls `prepare`, `polish` and `finish`, in that order. The result is then in `finished`."""

    def __init__(self, origin: Origin, tools: Tools) -> None:
        self.origin, self.tools, self.finished = origin, tools, FinishedPage(origin)
        self.problems = Problems()
        self.labels = Labels(f"{origin.chapter}." if origin.chapter else "", self.problems)
        self.blocks = Blocks(tools, origin, self.labels, self.problems)
        self.formulas: dict[int, Typeset] = {}
        self.unchecked: list[str] = []
        self.unread: list[str] = []
        self._has_tabs = False
        self._checks: dict[int, Computed] = {}
        self._values: dict[int, Written] = {}
        self._referable = Referable(origin, self.labels, self.blocks.figures, self.problems)
        tools.references.pages.setdefault(origin.file, self._referable)

    def prepare(self, source: Text, probe: Probe, other_blocks: Collection[str]) -> str:
        """Read the source and run its Python. Gives the Markdown to convert, with placeholders."""
        markdown, self._records, problems = self._read(source, probe, other_blocks)
        self._source, self._markdown = source, markdown
        self.problems += problems
        self._variants = Variants(self._records, self.blocks.python, self.problems)
        self._compute()
        self.blocks.variants, self.blocks.values = self._variants, self._values
        for record in self._variants.originals:
            if record.kind and (show := KINDS[record.kind].show):
                show(record, self.blocks)
        self._typeset()
        self._cite()
        inline = ((index, record) for index, record in enumerate(self._records) if isinstance(record, Inline))
        self._fillings = {index: self._filling(index, record) for index, record in inline}
        return markdown

    def _read(self, source: Text, probe: Probe, other_blocks: Collection[str]) -> PageSource:
        """Read the page and run its setup. A figure's options depend on its controls, so it is read again."""
        syntaxes = SYNTAXES | ({CODE_CELL: KINDS[CODE_CELL].syntax} if self.origin.notebook else {})
        around = Surroundings(syntaxes, read_block, other_blocks, self._controls_of, self._is_python)
        title = self.tools.templates.language.cited["references"]
        around = around._replace(cited_keys=self.tools.library, title_of_references=title)
        page = read_page(source, probe, around, markers=self.tools.preview)
        if setups := [record.code for record in page.records if isinstance(record, Setup)]:
            self.blocks.python.run_setup(setups, self.problems)
            if any(isinstance(record, FigureBlock) for record in page.records):
                return read_page(source, probe, around, markers=self.tools.preview)
        return page

    def _controls_of(self, figure: str) -> Collection[str] | None:
        with suppress(CourseError):  # Reported when the figure is drawn.
            return list(self.blocks.python.ask("controls", name=figure))
        return None

    def _is_python(self, code: str) -> bool:
        return self.tools.course.imports_of([code]) != [None]

    def _compute(self) -> None:
        python, drawn_for = self.blocks.python, self._variants.drawn_for
        for index, record in enumerate(self._records):
            with reporting(record.place, self.problems):
                if isinstance(record, Check):
                    self._checks[index] = compute(python, record.expression, drawn_for(record))
                elif isinstance(record, Value):
                    self._values[index] = writable(python, record.expression, drawn_for(record))

    def _typeset(self) -> None:
        formulas = {
            index: record for index, record in enumerate(self._records) if isinstance(record, Formula)
        }
        in_formulas = {index for formula in formulas.values() for index in formula.inside}
        for index in sorted(self._values.keys() - in_formulas):
            if not isinstance(self._values[index], Fraction):  # In prose, it is a formula of its own.
                place = self._records[index].place
                formulas[index] = Formula(place, "", chr(FIRST_MARK), display=False, inside=[index])
        results = self.tools.formulas.typeset(
            list(formulas.values()), self._values, self.labels, self.problems
        )
        self.formulas = dict(zip(formulas, results, strict=True))
        for index, formula in self.formulas.items():
            for name, number, anchor in formula.labels:
                self.labels.add(name, Label("equation", number, anchor), formulas[index].place)

    def _cite(self) -> None:
        """Find the works that the page cites, and list them."""
        library = self.tools.library
        self._works = {
            record: work
            for record in self._records
            if isinstance(record, Citation) and library
            if (work := library.cited_at(record.place, record.key, self.problems))
        }
        self._references = PageReferences(self._works.values(), self.tools.templates)
        for record in self._records:
            if isinstance(record, WorksCited):
                self.blocks.html[record] = Around(self._references.html)

    def _filling(self, index: int, record: Inline) -> Filling:
        html = text = ""
        if index in self.formulas:
            html, text = self.formulas[index][:2]
        elif isinstance(record, Value):
            mark = self.tools.templates.language.decimal_mark
            value = self._values.get(index)
            html = text = in_prose(value, mark) if isinstance(value, Fraction) else "?"
        elif isinstance(record, Citation) and record in self._works:
            html, text, _ = self._references.filling(self._works[record], record.form)
        elif isinstance(record, Link | Citation):
            html, text = escape(record.typed), record.typed
        elif isinstance(record, Reference):
            if not record.page and (label := self.labels.get(unquote(record.label))):
                html = self.tools.references.html(record, label)
                text = cited(record, label, self.tools.templates.language)
            else:
                html = self.tools.references.stand_in(self._referable, record)
        return Filling(html, text, self._marker(record.place))

    def _marker(self, place: Place) -> str:
        return self.tools.templates.render("marker", place=place) if self.tools.preview else ""

    def polish(self, root: Element, stash: list[Any]) -> None:
        self.tools.typography.add_spaces(root, stash)
        for element in root.iter():
            self._has_tabs |= "tabbed-set" in element.get("class", "").split()
            address = element.get("href") or element.get("src") or ""
            found = PLACEHOLDER.search(address)
            if found and isinstance(link := self._records[int(found[1])], Link):
                self._link_to_figure(element, link)
            elif address and self.tools.preview:  # MkDocs' warnings name a link by its address as typed.
                element.set("data-target", address)

    def _link_to_figure(self, element: Element, link: Link) -> None:
        """Without JavaScript, a link to a figure's state still leads to the figure."""
        anchor = f"#figure-{unquote(link.typed.partition('?')[0])}"
        if link.page:
            number = self.tools.references.number_for(self._referable, link)
            element.attrib |= {"href": link.page + anchor, LINK_ATTRIBUTE: str(number)}
        elif fragment := follow(link, self.blocks.figures, self.problems):
            element.attrib |= {"href": anchor, "data-figure": fragment}
        else:
            element.set("href", f"#{link.typed}")

    def as_text(self, html: str) -> str:
        return as_text(html, self._fillings)

    def finish(self, html: str) -> str:
        html = self._verify(self._variants.repeat(html), self._variants.other_statements(html))
        converted = Converted(html, self._records, self._fillings, self._value_of)
        for record in self._records:
            if record.kind and (finish := KINDS[record.kind].finish):
                finish(record, self.blocks, converted)
        blocks, slots = self.blocks, {index: self._slot(record) for index, record in enumerate(self._records)}
        content = Content(
            converted.html,
            self._records,
            self._fillings,
            slots,
            self.formulas,
            self._variants,
            blocks.listed,
            blocks.solved,
            blocks.drawn,
        )
        self.finished = self._record_of_page(content, converted.numbers)
        return content.filled(content.html)

    def _verify(self, html: str, unshown: str) -> str:
        """Verify the page's numbers. In a preview, the HTML comes back with a marker at each doubt."""
        records, mark = self._records, self.tools.templates.language.decimal_mark
        errors = [index for index, record in enumerate(records) if is_error(record)]
        page = PageReader(self._shown_by, errors).read(html + unshown)
        faulty = {index for index, formula in self.formulas.items() if formula.error}
        computations = Computations(records, self._checks, self._values, faulty)
        verifier = Verifier(computations, self._source, mark, self.problems).verify(page.paragraphs)
        self.unchecked, self.unread = verifier.unchecked, verifier.unread
        tally(
            records, lost_slots(self._markdown, html), page, verifier.met, faulty, self._source, self.problems
        )
        for index in page.in_code:
            typed = getattr(records[index], "typed", "")
            self._fillings[index] = Filling(escape(typed), typed)
        if self.tools.preview:
            shown = [offset for offset in verifier.markers if offset < len(html)]
            for offset in sorted(shown, reverse=True):
                html = html[:offset] + self._marker(verifier.markers[offset]) + html[offset:]
        return html

    def _value_of(self, html: str) -> Quantity | None:
        return value_of(PageReader(self._shown_by).read(html).paragraphs, self._records)

    def _slot(self, record: Record) -> Around:
        around = self.blocks.html.get(record, Around())
        if isinstance(record, Inline):  # Its marker is in its filling.
            return around
        return around._replace(before=self._marker(record.place) + around.before)

    def _shown_by(self, index: int) -> Shown:
        """What the reader sees of a placeholder."""
        record = self._records[index]
        if isinstance(record, Formula):
            if self.formulas[index].error:
                return UNKNOWN + CHECK, [index]
            text, ranks = read_formula(self.formulas[index].mathml)
            text = unread(text) if record.is_excused else text
            inside = [record.inside[rank] for rank in ranks]
            return (FORMULA + text, [index, *inside]) if equals_signs_in(text) else (text, inside)
        if index in self.formulas:  # A vector, a matrix or a polynomial that is written in prose.
            return read_formula(self.formulas[index].mathml)[0], [index]
        if isinstance(record, Check | Value | Excuse):
            return seen(self._fillings[index].text) + CHECK, [index]
        return (" ", []) if isinstance(record, Reference | Citation) else ("", [])

    def _record_of_page(self, content: Content, numbers: Mapping[Record, int]) -> FinishedPage:
        """A figure that has no slot in the content was in a solution that is withheld."""
        blocks, html = self.blocks, content.html
        anchors = {f"figure-{key}" for key in blocks.figures}
        anchors |= {listed.anchor for listed in blocks.listed.values()}
        return FinishedPage(
            self.origin,
            anchors=anchors | self._references.anchors | {label.anchor for label in self.labels.values()},
            figures=[live for block, live in blocks.live_figures.items() if find_slot(numbers[block], html)],
            exercises=blocks.exercises,
            has_cells=bool(blocks.cells),
            cell_imports=blocks.cell_imports,
            has_tabs=self._has_tabs,
            has_variants=self._variants.has_any,
            has_drawings=bool(blocks.figures),
            content=content,
        )
