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
CONTAINER = re.compile(r"(?:!!!|\?\?\?\+?|===[!+]*|:) *|\[\^[^\]]+\]:")
BLOCK = re.compile(r"/{3,} *\w")
DISPLAY = re.compile(r"`++[^`\n]*+`++|\\\\|(?P<opener>\$\$|\\\[|\\begin\{[\w*]+\})")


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
    position, fresh, shift = 0, True, 0
    shifted = Container(False, 0)
    while position < len(text):
        end = source.end_of_line(position)
        quote = prefix(QUOTE, text[position:end])
        body = text[position + len(quote) : end]
        content = body.lstrip(" ")
        level, partial = divmod(len(body) - len(content), 4)
        depth = quote.count(">")
        by_depth = {d: opened for d, opened in by_depth.items() if d <= depth or not content}
        opened, marker = by_depth.setdefault(depth, []), prefix(ITEM, content)

        if not content:
            fresh, shift = True, 0
        elif not (fresh and level > len(opened)):  # Which would be indented code.
            if not (fresh or shift) and partial >= 2 and opened[level:] and BLOCK.match(content):
                opened[level].edits.append(Edit(position, position, quote.rstrip() + "\n"))
                fresh = True
            if fresh:
                in_item = partial >= 2 and level < len(opened) and opened[level].is_item and not marker
                shift, shifted = (4 - partial, opened[level]) if in_item else (0, shifted)
                del opened[level + in_item :]
            if shift and marker and not partial:  # The next item, which would join the paragraph.
                shifted.edits.append(Edit(position, position, quote.rstrip() + "\n"))
                shift = 0
            elif shift:
                shifted.edits.append(Edit(position + len(quote), position + len(quote), " " * shift))
            if marker or CONTAINER.match(content):
                opened[level:] = [Container(bool(marker), position)]
                items.append(opened[-1])
            fresh, end = content.startswith("#"), end_with_formulas(source, position)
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
