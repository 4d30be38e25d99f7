"""The Python-Markdown extension: it hands the source to a Page, and fills the placeholders afterwards."""

import re
from html import escape
from typing import Any, cast
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from markdown.postprocessors import Postprocessor
from markdown.preprocessors import Preprocessor
from markdown.treeprocessors import Treeprocessor
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block

from ..page import FORMULA, Page
from .blocks import SLOT

PLACEHOLDER = FORMULA.format("([0-9]+)")
WITH_PUNCTUATION = re.compile(rf"((?:\w+[’']|\()?){PLACEHOLDER}((?:[.,)]|[\u00a0\u202f][;:?!»])*)")


class LessonExtension(BlocksExtension):
    """Set `page` before each conversion."""

    page: Page

    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:  # noqa: N802
        if not hasattr(self, "page"):
            return
        md.ESCAPED_CHARS = [*md.ESCAPED_CHARS, "$"]
        block_mgr.register(Slot, {})
        fill = Fill(self.page)
        md.preprocessors.register(Prepare(self.page, block_mgr), "lesson", 29)  # Before fences are hidden.
        md.treeprocessors.register(
            Polish(self.page), "lesson", 7
        )  # After inline syntax, before the contents.
        md.treeprocessors.register(TitlesTaken(fill), "lesson_titles_taken", -1)
        md.postprocessors.register(fill, "lesson", 1)


class Prepare(Preprocessor):
    def __init__(self, page: Page, blocks: BlocksProcessor) -> None:
        self.page, self.blocks = page, blocks

    def run(self, lines: list[str]) -> list[str]:
        return self.page.prepare("\n".join(lines), set(self.blocks.blocks) - {SLOT}).split("\n")


class Slot(Block):
    """An element whose two tags are replaced by the HTML that goes around the block's content."""

    NAME = SLOT
    ARGUMENT = True

    def on_create(self, parent: Element) -> Element:
        return SubElement(parent, f"{SLOT}-{cast(Any, self.argument)}")

    def on_markdown(self) -> str:
        return "block"


class Polish(Treeprocessor):
    def __init__(self, page: Page) -> None:
        self.page = page

    def run(self, root: Element) -> None:
        self.page.tools.typography.add_spaces(root)
        for element in root.iter():
            for name, value in element.items():
                element.set(
                    name, re.sub(PLACEHOLDER, lambda found: self.page.formulas[int(found[1])].text, value)
                )
            # Without JavaScript, a link to a figure's state still leads to the figure.
            if link := re.fullmatch(r"#(([^?]*)\?.*)", element.get("href", "")):
                element.attrib |= {"href": f"#figure-{link[2]}", "data-figure": link[1]}


class Fill(Postprocessor):
    """Headings pass through here first, for the contents and the page's title: they get plain text."""

    def __init__(self, page: Page) -> None:
        self.page, self.titles_taken = page, False

    def run(self, text: str) -> str:
        if not self.titles_taken:
            return re.sub(PLACEHOLDER, lambda found: escape(self.page.formulas[int(found[1])].text), text)
        text = WITH_PUNCTUATION.sub(self._formula, text)
        text = re.sub(rf"<(/?){SLOT}-([0-9]+)>", lambda tag: self.page.slots[int(tag[2])][len(tag[1])], text)
        return re.sub(r"<figcaption>\s*</figcaption>", "", text)

    def _formula(self, found: re.Match[str]) -> str:
        html = found[1] + self.page.formulas[int(found[2])].html + found[3]
        return f'<span class="lesson-unbroken">{html}</span>' if found[1] or found[3] else html


class TitlesTaken(Treeprocessor):
    def __init__(self, fill: Fill) -> None:
        self.fill = fill

    def run(self, root: Element) -> None:
        self.fill.titles_taken = True
