"""The Python-Markdown extension. It calls a Conversion at three points of Markdown's own run."""

from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple, Protocol
from xml.etree.ElementTree import Element

from markdown import Markdown

from ..problems import Place, Problems
from .anchors import add_jupyters_anchors
from .missing_extensions import note_markup_left_as_text
from .origins import aligned, places_of, trace_snippets, typed_at
from .probe import Probe
from .slots import SLOT, SlotExtension
from .text import Text


class Conversion(Protocol):
    problems: Problems

    def prepare(self, source: Text, probe: Probe, other_blocks: Collection[str]) -> str:
        """The Markdown to convert, with placeholders."""

    def polish(self, root: Element, stash: list[Any]) -> None:
        """Work on the tree, once its inline syntax is read."""

    def as_text(self, html: str) -> str:
        """Fill the placeholders of a title."""

    def finish(self, html: str) -> str:
        """Fill the placeholders of the page."""


class Opened(NamedTuple):
    """A file's first line, and what will `begin` a conversion of it. Some plugins convert it more than once.

    A notebook's lines come from its cells, so it gives the place of each.
    """

    first_line: Place
    begin: Callable[[], Conversion]
    places: Sequence[Place] = ()


FOR_NOTEBOOKS = ("md_in_html", "sane_lists")
"""As in Jupyter, a <div> may hold Markdown, and a list may start at 3."""


class LessonExtension(SlotExtension):
    """Adds our steps to each converter that is made while a file is `opened`."""

    def __init__(self, probe: Probe, root: Path) -> None:
        super().__init__()
        self._probe, self._root = probe, root
        self.opened: Opened | None = None

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        if not self.opened:
            return
        super().extendMarkdown(md)
        md.ESCAPED_CHARS = [*md.ESCAPED_CHARS, "$"]
        more = FOR_NOTEBOOKS if self.opened.places else ()
        md.registerExtensions(more, {})
        run = Run(md, self.opened, self._probe.with_more(more))
        if "snippet" in md.preprocessors:
            trace_snippets(md.preprocessors["snippet"], self._root)
        # Markdown runs the highest priority first.
        md.preprocessors.register(processor(run.number_lines), "lesson_lines", 32.5)  # Just before snippets,
        md.preprocessors.register(processor(run.remember_lines), "lesson_origins", 31.9)  # and just after.
        md.preprocessors.register(processor(run.prepare), "lesson", 24)  # After fences, before raw HTML.
        md.treeprocessors.register(processor(run.polish), "lesson", 7)  # After inline syntax, before `toc`.
        md.treeprocessors.register(processor(run.end_titles), "lesson_titles", -1)  # After titles are taken.
        md.postprocessors.register(processor(run.fill), "lesson", 1)  # After raw HTML is put back.


def processor(step: Callable[[Any], object]) -> Any:
    """Make a function into a processor of any kind: Markdown only calls its `run`."""
    return SimpleNamespace(run=step)


class Run:
    """Our steps in one run of Markdown, in the order in which it calls them."""

    def __init__(self, md: Markdown, opened: Opened, probe: Probe) -> None:
        self._md, self._probe = md, probe
        self._first_line, self._begin, self._places = opened

    def number_lines(self, lines: list[str]) -> list[str]:
        places = [*self._places, *map(self._first_line.down, range(len(self._places), len(lines)))]
        return [typed_at(line, place) for line, place in zip(lines, places, strict=False)]

    def remember_lines(self, lines: list[str]) -> list[str]:
        self._typed = lines or [""]
        return [str(line) for line in lines]

    def prepare(self, lines: list[str]) -> list[str]:
        self._conversion, self._in_titles = self._begin(), True
        source = Text(aligned(lines, self._typed, places_of(self._typed, self._first_line)))
        blocks: Any = self._md.parser.blockprocessors["blocks"]
        note_markup_left_as_text(source, self._md, self._conversion.problems)
        return self._conversion.prepare(source, self._probe, set(blocks.blocks) - {SLOT}).split("\n")

    def polish(self, root: Element) -> None:
        if self._places:
            add_jupyters_anchors(root)
        self._conversion.polish(root, self._md.htmlStash.rawHtmlBlocks)

    def end_titles(self, root: Element) -> None:
        self._in_titles = False

    def fill(self, html: str) -> str:
        """Fill the placeholders. Headings pass through here first, for the contents and the page's title."""
        return self._conversion.as_text(html) if self._in_titles else self._conversion.finish(html)
