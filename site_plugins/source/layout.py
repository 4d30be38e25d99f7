"""Which lines are code, and which belong to a list item although they are not indented by four spaces."""

import re
from collections.abc import Callable
from typing import NamedTuple

from .delimiters import find_closer

QUOTE = re.compile(r"(?: *> ?)*")
ITEM = re.compile(r"(?:[-*+]|[0-9]+\.) +")
CONTAINER = re.compile(r"(?:!!!|\?\?\?\+?|===[!+]*|:) +|\[\^[^\]]+\]:")
FENCE = re.compile(r"(`{3,})[^`]*$|(~{3,})")
DISPLAY = re.compile(r"`+[^`\n]*`+|\\\\|(?P<opener>\$\$|\\\[|\\begin\{[\w*]+\})")

Report = Callable[[int, str], None]
"""Takes an offset into the page's Markdown, and a message."""


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


class Layout(NamedTuple):
    """`fences` and `indented` map the offset where code starts to the offset where it ends."""

    fences: dict[int, int]
    indented: dict[int, int]
    edits: list[Edit]


def read_layout(text: str) -> Layout:
    layout = Layout({}, {}, [])
    containers: dict[int, list[bool]] = {}  # For each depth of quoting, the open ones; True for a list item.
    position, fresh, shift = 0, True, 0
    while position < len(text):
        end = line_end(text, position)
        quote = prefix(QUOTE, text[position:end])
        body = text[position + len(quote) : end]
        content = body.lstrip(" ")
        level, partial = divmod(len(body) - len(content), 4)
        depth = quote.count(">")
        containers = {d: opened for d, opened in containers.items() if d <= depth or not content}
        opened = containers.setdefault(depth, [])
        marker = prefix(ITEM, content)

        if not content:
            fresh, shift = True, 0
        elif fence_end := closed_fence(text, content[len(marker) :], end):
            layout.fences[position] = end = fence_end
            del opened[level + bool(partial) :]
            fresh = True
        elif fresh and level > len(opened):
            layout.indented[position] = end
        else:
            if fresh:
                in_item = partial >= 2 and level < len(opened) and opened[level] and not marker
                shift = 4 - partial if in_item else 0
                del opened[level + bool(in_item) :]
            if shift and marker and not partial:  # The next item, which would join the paragraph.
                layout.edits.append(Edit(position, position, quote.rstrip() + "\n"))
                shift = 0
            elif shift:
                layout.edits.append(Edit(position + len(quote), position + len(quote), " " * shift))
            if marker or CONTAINER.match(content):
                opened[level:] = [bool(marker)]
            fresh, end = content.startswith("#"), end_with_formulas(text, position)
        position = end + 1
    return layout


def end_with_formulas(text: str, position: int) -> int:
    """The end of the line, or of the last line of a formula that it opens: TeX has no lists and no code."""
    while found := DISPLAY.search(text, position, line_end(text, position)):
        closer = found["opener"] and find_closer(text, found.end(), found["opener"])
        position = closer[1] if closer else found.end()
    return line_end(text, position)


def closed_fence(text: str, content: str, end: int) -> int:
    """Where the code block that this line opens ends; 0 if it opens none."""
    opening = FENCE.match(content)
    closing = opening and re.compile(rf"\n[ >]*{opening[1] or opening[2]} *(?=\n|$)").search(text, end)
    return closing.end() if closing else 0


def prefix(pattern: re.Pattern[str], text: str) -> str:
    return found[0] if (found := pattern.match(text)) else ""


def line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def apply_edits(text: str, edits: list[Edit]) -> str:
    """An edit that starts inside an earlier one is dropped with the text around it."""
    pieces, position = [], 0
    for start, end, replacement in sorted(edits):
        if start >= position:
            pieces += [text[position:start], replacement]
            position = end
    return "".join(pieces) + text[position:]
