"""To Markdown, each of our blocks is a slot: an element whose tags are later replaced by the block's HTML."""

import re
from typing import Any, cast
from xml.etree.ElementTree import Element, SubElement

from markdown import Markdown
from pymdownx.blocks import BlocksExtension, BlocksProcessor
from pymdownx.blocks.block import Block

SLOT = "lesson-slot"
TITLE, CAPTION = "title", "caption"
PICTURES = re.compile(r"(?: *(?:\[?!\[|<img).*\n?)+")


class Slot(Block):
    """A block for pymdownx. Its argument is its record's number, then TITLE and the title, or CAPTION."""

    NAME = SLOT
    ARGUMENT = True

    def on_create(self, parent: Element) -> Element:
        index, _, rest = cast(Any, self.argument).partition(" ")
        self._part, _, title = rest.partition(" ")
        element = SubElement(parent, f"{SLOT}-{index}")
        if self._part == TITLE:
            SubElement(element, f"{SLOT}-{index}-part").text = title
        return element

    def on_markdown(self) -> str:
        return "block"

    def on_end(self, block: Element) -> None:
        """Move all that follows the pictures into a caption, with or without a blank line before it."""
        if self._part != CAPTION:
            return
        count = 1
        while count < len(block) and PICTURES.fullmatch(block[count].text or ""):
            count += 1
        caption = Element(f"{block.tag}-part")
        first_text = (block[0].text or "") if len(block) else ""
        pictures = PICTURES.match(first_text)
        if pictures and (rest := first_text[pictures.end() :]):
            block[0].text = pictures[0]
            SubElement(caption, "p").text = rest
        caption.extend(block[count:])
        block[count:] = [caption]


def lost_slots(markdown: str, html: str) -> set[int]:
    """The numbers of the slots that Markdown has not made into elements."""
    asked, made = re.findall(rf"/ {SLOT} \| ([0-9]+)", markdown), re.findall(f"<{SLOT}-([0-9]+)", html)
    return set(map(int, asked)) - set(map(int, made))


def find_slot(index: int, html: str, part: str = "") -> re.Match[str] | None:
    """Match a slot, or its "-part". The group `content` is what lies between its tags."""
    return re.search(rf"(?s)<{SLOT}-{index}{part}(?: [^<>]*)?>(?P<content>.*)</{SLOT}-{index}{part}>", html)


def content_of(index: int, html: str, part: str = "") -> str:
    slot = find_slot(index, html, part)
    return slot["content"] if slot else ""


def emptied(index: int, html: str) -> str:
    """The HTML without this slot's content."""
    slot = find_slot(index, html)
    return html[: slot.start("content")] + html[slot.end("content") :] if slot else html


class SlotExtension(BlocksExtension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        escaped = list(md.ESCAPED_CHARS)
        super().extendMarkdown(md)
        md.ESCAPED_CHARS = escaped  # pymdownx would add the slash, and change pages that have no block.

    def extendMarkdownBlocks(self, md: Markdown, block_mgr: BlocksProcessor) -> None:  # noqa: N802
        block_mgr.register(Slot, {})
