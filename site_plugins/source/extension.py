"""The Python-Markdown extension. It calls a Conversion at three points of Markdown's own run."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Any, Protocol
from xml.etree.ElementTree import Element

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor

from ..problems import Place
from .origins import aligned, places_of, trace_snippets, typed_at
from .probe import Probe
from .slots import SLOT, SlotExtension
from .text import Text


class Conversion(Protocol):
    def prepare(self, source: Text, probe: Probe, other_blocks: Collection[str]) -> str:
        """The Markdown to convert, with placeholders."""

    def polish(self, root: Element, stash: list[Any]) -> None:
        """Work on the tree, once its inline syntax is read."""

    def as_text(self, html: str) -> str:
        """Fill the placeholders of a title."""

    def finish(self, html: str) -> str:
        """Fill those of the page."""


Opened = tuple[Place, Callable[[], Conversion]]
"""A file's first line, and what begins a conversion of it. Some plugins convert it more than once."""


class LessonExtension(SlotExtension):
    """It acts on the converters that are made while a file is `opened`."""

    def __init__(self, probe: Probe, root: Path) -> None:
        super().__init__()
        self._probe, self._root = probe, root
        self.opened: Opened | None = None

    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        if not self.opened:
            return
        super().extendMarkdown(md)
        md.ESCAPED_CHARS = [*md.ESCAPED_CHARS, "$"]
        run = Run(md, self.opened, self._probe)
        if "snippet" in md.preprocessors:
            trace_snippets(md.preprocessors["snippet"], self._root)
        md.preprocessors.register(OnLines(run.number_lines), "lesson_lines", 32.5)  # Just before snippets,
        md.preprocessors.register(OnLines(run.remember_lines), "lesson_origins", 31.9)  # and just after.
        md.preprocessors.register(OnLines(run.prepare), "lesson", 24)  # After fences, before raw HTML.
        md.treeprocessors.register(
            OnTree(run.polish), "lesson", 7
        )  # After inline syntax, before the contents.
        md.treeprocessors.register(OnTree(run.end_titles), "lesson_titles", -1)
        md.postprocessors.register(OnHtml(run.fill), "lesson", 1)


class Run:
    def __init__(self, md: Markdown, opened: Opened, probe: Probe) -> None:
        self._md, (self._first_line, self._begin), self._probe = md, opened, probe

    def number_lines(self, lines: list[str]) -> list[str]:
        return [typed_at(line, self._first_line.down(rank)) for rank, line in enumerate(lines)]

    def remember_lines(self, lines: list[str]) -> list[str]:
        self._typed = lines or [""]
        return [str(line) for line in lines]

    def prepare(self, lines: list[str]) -> list[str]:
        self._conversion, self._in_titles = self._begin(), True
        source = Text(aligned(lines, self._typed, places_of(self._typed, self._first_line)))
        blocks: Any = self._md.parser.blockprocessors["blocks"]
        return self._conversion.prepare(source, self._probe, set(blocks.blocks) - {SLOT}).split("\n")

    def polish(self, root: Element) -> None:
        self._conversion.polish(root, self._md.htmlStash.rawHtmlBlocks)

    def end_titles(self, root: Element) -> None:
        self._in_titles = False

    def fill(self, html: str) -> str:
        """Headings pass through here first, for the contents and the page's title."""
        return self._conversion.as_text(html) if self._in_titles else self._conversion.finish(html)


class OnLines(Preprocessor):
    def __init__(self, step: Callable[[list[str]], list[str]]) -> None:
        self._step = step

    def run(self, lines: list[str]) -> list[str]:
        return self._step(lines)


class OnTree(Treeprocessor):
    def __init__(self, step: Callable[[Element], None]) -> None:
        self._step = step

    def run(self, root: Element) -> None:
        self._step(root)


class OnHtml(Postprocessor):
    def __init__(self, step: Callable[[str], str]) -> None:
        self._step = step

    def run(self, text: str) -> str:
        return self._step(text)
