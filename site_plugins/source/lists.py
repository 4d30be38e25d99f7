"""Markdown wants four spaces under a list item, and authors type two or three.

An item that holds some of our syntax gets the spaces that it lacks. Any other is left as it is.
"""

import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from .delimiters import find_closer
from .text import Edit, Text

QUOTE = re.compile(r"(?: *+> ?)*+")
ITEM = re.compile(r"(?:[-*+]|[0-9]+\.) +")
# An admonition, a folded one, a tab, a definition or a footnote.
OTHER_CONTAINER = re.compile(r"(?:!!!|\?\?\?\+?|===[!+]*|:) *|\[\^[^\]]+\]:")
BLOCK = re.compile(r"/{3,} *\w")
# What opens a displayed formula. Code spans and `\\` are matched only to be stepped over.
DISPLAY = re.compile(r"`++[^`\n]*+`++|\\\\|(?P<opener>\$\$|\\\[|\\begin\{[\w*]+\})")
INDENT = 4


@dataclass
class Container:
    """Something that indented lines may belong to, from `start` to `end`."""

    is_item: bool
    start: int
    end: int = 0
    edits: list[Edit] = field(default_factory=list)


def loose_items(source: Text) -> list[Container]:
    """The list items that go on with too few spaces, each with the edits that would mend it."""
    text, items = source.text, []
    by_depth: dict[int, list[Container]] = {}  # For each depth of quoting, the containers that are open.
    position, starts_paragraph = 0, True
    lacking, loose_item = 0, Container(False, 0)  # The spaces that this paragraph lacks, and its item.
    while position < len(text):
        end = source.end_of_line(position)
        quote = prefix(QUOTE, text[position:end])
        margin_end = position + len(quote)
        content = text[margin_end:end].lstrip(" ")
        level, odd_spaces = divmod(end - margin_end - len(content), INDENT)
        depth = quote.count(">")
        if content:  # It ends the deeper quotes.
            by_depth = {outer: opened for outer, opened in by_depth.items() if outer <= depth}
        opened, bullet = by_depth.setdefault(depth, []), prefix(ITEM, content)
        is_code = starts_paragraph and level > len(opened)
        falls_short = odd_spaces >= 2 and level < len(opened)  # Of the container at this level.
        add_blank_line = Edit(position, position, quote.rstrip() + "\n")

        if not content:
            starts_paragraph, lacking = True, 0
        elif not is_code:
            if falls_short and BLOCK.match(content) and not (starts_paragraph or lacking):
                opened[level].edits.append(add_blank_line)
                starts_paragraph = True
            if starts_paragraph and falls_short and opened[level].is_item and not bullet:
                lacking, loose_item = INDENT - odd_spaces, opened[level]
                del opened[level + 1 :]
            elif starts_paragraph:
                lacking = 0
                del opened[level:]
            if lacking and bullet and not odd_spaces:  # The next item, which would join the paragraph.
                loose_item.edits.append(add_blank_line)
                lacking = 0
            elif lacking:
                loose_item.edits.append(Edit(margin_end, margin_end, " " * lacking))
            if bullet or OTHER_CONTAINER.match(content):
                opened[level:] = [Container(bool(bullet), position)]
                items.append(opened[-1])
            starts_paragraph = content.startswith("#")  # A heading needs no blank line after it.
            end = end_with_formulas(source, position)
            for container in opened:
                container.end = end
        position = end + 1
    return [item for item in items if item.edits]


def mending(items: Sequence[Container], ours: Sequence[int]) -> list[Edit]:
    """The edits of the items that hold one of these positions, which are in order."""
    held = (item for item in items if bisect_left(ours, item.start) < bisect_left(ours, item.end))
    return [edit for item in held for edit in item.edits]


def end_with_formulas(source: Text, position: int) -> int:
    """The end of the line, or of the last line of a formula that it opens: TeX has no lists."""
    while found := DISPLAY.search(source.text, position, source.end_of_line(position)):
        closer = found["opener"] and find_closer(source.text, found.end(), found["opener"])
        position = closer[1] if closer else found.end()
    return source.end_of_line(position)


def prefix(pattern: re.Pattern[str], text: str) -> str:
    return found[0] if (found := pattern.match(text)) else ""
