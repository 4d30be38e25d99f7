"""One page, from its source to its HTML: source → runner → render → checks."""

from collections.abc import Collection
from contextlib import suppress
from fractions import Fraction
from html import escape
from typing import Any, NamedTuple
from urllib.parse import quote, unquote
from xml.etree.ElementTree import Element

from .bundle.frames import FrameFiles
from .bundle.wheels import Wheels
from .checks.glyphs import CHECK, UNKNOWN, seen
from .checks.mathml import read_formula
from .checks.prose import PageReader, Reading
from .checks.tally import tally
from .checks.verify import verify
from .cross_references import LINK_ATTRIBUTE, CrossReferences
from .page_blocks import Blocks
from .problems import Place, Problems
from .render.filling import Filling, as_text, fill
from .render.formulas import Formulas
from .render.labels import Label, Labels, cited
from .render.templates import Around, Templates
from .render.typesetter import Typeset
from .render.typography import Typography
from .render.values import in_prose
from .runner.course import Course, CourseError, reporting
from .runner.figures import follow
from .runner.values import compute, writable
from .source.blocks import Surroundings
from .source.page_source import read_page
from .source.probe import Probe
from .source.records import PLACEHOLDER, Check, Formula, Inline, Link, Record, Reference, Value
from .source.slots import lost_slots
from .source.text import Text
from .variants import Variants


class Tools(NamedTuple):
    """What all the pages of a build share."""

    course: Course
    formulas: Formulas
    templates: Templates
    typography: Typography
    references: CrossReferences
    frames: FrameFiles
    wheels: Wheels
    preview: bool
    solutions: bool


class Origin(NamedTuple):
    """`first_line` is where the Markdown starts, after the front matter; `chapter` comes from there."""

    first_line: Place
    url: str = ""
    chapter: str = ""

    @property
    def file(self) -> str:
        return self.first_line.file


class Page:
    """Markdown calls `prepare`, `polish` and `finish`, in that order."""

    def __init__(self, origin: Origin, tools: Tools) -> None:
        self.origin, self.tools = origin, tools
        self.problems = Problems()
        self.labels = Labels(f"{origin.chapter}." if origin.chapter else "", self.problems)
        self.blocks = Blocks(tools, origin.url, self.labels, self.problems)
        self.formulas: dict[int, Typeset] = {}
        self.unchecked: list[str] = []
        self._values: dict[int, list[Fraction]] = {}

    def prepare(self, source: Text, probe: Probe, other_blocks: Collection[str]) -> str:
        surroundings = Surroundings(other_blocks, self._controls_of)
        markdown, self._records, problems = read_page(source, probe, surroundings, spots=self.tools.preview)
        self._source, self._markdown = source, markdown
        self.problems += problems
        self._variants = Variants(self._records, self.tools.course, self.problems)
        self._compute()
        self.blocks.add_all(self._variants, self._values)
        self._typeset()
        inline = ((index, record) for index, record in enumerate(self._records) if isinstance(record, Inline))
        self._fillings = {index: self._filling(index, record) for index, record in inline}
        return markdown

    def _controls_of(self, figure: str) -> Collection[str] | None:
        with suppress(CourseError):  # Reported when the figure is drawn.
            return list(self.tools.course.ask("controls", name=figure))
        return None

    def _compute(self) -> None:
        course, drawn_for = self.tools.course, self._variants.drawn_for
        for index, record in enumerate(self._records):
            with reporting(record.place, self.problems):
                if isinstance(record, Check):
                    self._values[index] = compute(course, record.expression, drawn_for(record))
                elif isinstance(record, Value):
                    self._values[index] = [writable(course, record.expression, drawn_for(record))]

    def _typeset(self) -> None:
        formulas = {
            index: record for index, record in enumerate(self._records) if isinstance(record, Formula)
        }
        to_write = {i: values[0] for i, values in self._values.items() if isinstance(self._records[i], Value)}
        results = self.tools.formulas.typeset(
            list(formulas.values()), to_write, self.labels.prefix, self.problems
        )
        self.formulas = dict(zip(formulas, results, strict=True))
        for index, formula in self.formulas.items():
            for name, number, anchor in formula.labels:
                self.labels.add(name, Label("equation", number, anchor), formulas[index].place)

    def _filling(self, index: int, record: Inline) -> Filling:
        html = text = ""
        if isinstance(record, Formula):
            html, text = self.formulas[index][:2]
        elif isinstance(record, Value):
            mark = self.tools.templates.language.decimal_mark
            html = text = in_prose(self._values[index][0], mark) if index in self._values else "?"
        elif isinstance(record, Link):
            html, text = escape(record.typed), record.typed
        elif isinstance(record, Reference):
            if not record.page and (label := self.labels.get(unquote(record.label))):
                html, text = (
                    self.reference_html(record, label),
                    cited(record, label, self.tools.templates.language),
                )
            else:
                html = self.tools.references.stand_in(self, record)
        return Filling(html, text, self._spot(record))

    def reference_html(self, reference: Reference, label: Label, page_url: str = "") -> str:
        text = cited(reference, label, self.tools.templates.language)
        if reference.form == "link":  # The author's own link is around it.
            return escape(text)
        return self.tools.templates.render("reference", text=text, href=f"{page_url}#{quote(label.anchor)}")

    def _spot(self, record: Record) -> str:
        return self.tools.templates.render("spot", place=record.place) if self.tools.preview else ""

    def polish(self, root: Element, stash: list[Any]) -> None:
        self.tools.typography.add_spaces(root, stash)
        for element in root.iter():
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
            number = self.tools.references.number_for(self, link)
            element.attrib |= {"href": link.page + anchor, LINK_ATTRIBUTE: str(number)}
        elif fragment := follow(link, self.blocks.figures, self.tools.course, self.problems):
            element.attrib |= {"href": anchor, "data-figure": fragment}
        else:
            element.set("href", f"#{link.typed}")

    def as_text(self, html: str) -> str:
        return as_text(html, self._fillings)

    def finish(self, html: str) -> str:
        html = self._variants.repeat(html)
        page = PageReader(self._reading).read(html)
        held = {index: (self._records[index], values) for index, values in self._values.items()}
        verified = verify(page.paragraphs, held, self.tools.templates.language, self.problems)
        self.unchecked = verified.unchecked
        faulty = {index for index, formula in self.formulas.items() if formula.error}
        tally(
            self._records,
            lost_slots(self._markdown, html),
            page,
            verified.checks,
            faulty,
            self._source,
            self.problems,
        )
        for index in page.in_code:
            typed = getattr(self._records[index], "typed", "")
            self._fillings[index] = Filling(escape(typed), typed)
        html = self.blocks.finish(html, self._records, self._fillings)
        slots = {index: self._slot(record) for index, record in enumerate(self._records)}
        return fill(html, self._fillings, slots) if self._records else html

    def _slot(self, record: Record) -> Around:
        around = self.blocks.html.get(record, Around())
        return (
            around
            if isinstance(record, Inline)
            else around._replace(before=self._spot(record) + around.before)
        )

    def _reading(self, index: int) -> Reading:
        """What the reader sees of a placeholder."""
        record = self._records[index]
        if isinstance(record, Formula):
            if self.formulas[index].error:
                return UNKNOWN, []
            text, ranks = read_formula(self.formulas[index].mathml)
            return text, [record.inside[rank] for rank in ranks]
        if isinstance(record, Check | Value):
            return seen(self._fillings[index].text) + CHECK, [index]
        return (" ", []) if isinstance(record, Reference) else ("", [])

    @property
    def anchors(self) -> set[str]:
        """Those that placeholders bring, which MkDocs cannot see."""
        figures = {f"figure-{key}" for key in self.blocks.figures}
        exercises = {listed.anchor for listed in self.blocks.exercises}
        return figures | exercises | {label.anchor for label in self.labels.values()}
