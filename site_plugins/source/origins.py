"""Where each line was typed. Python-Markdown forgets, as it includes snippets and sets fenced code aside."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from markdown.util import HTML_PLACEHOLDER_RE

from ..problems import Place, as_typed
from .text import Line

CODE_FENCE = re.compile(r"[\s>]*(?:`{3,}|~{3,})")
FURTHEST_MATCH = 50
"""How many typed lines ahead a line is looked for. The limit keeps the time linear."""


class PlacedLine(str):
    """A line that keeps its place while pymdownx.snippets moves and indents it."""

    place: Place

    def __radd__(self, margin: str) -> "PlacedLine":
        return typed_at(margin + str(self), self.place)


def typed_at(text: str, place: Place) -> PlacedLine:
    line = PlacedLine(text)
    line.place = place
    return line


def trace_snippets(snippets: Any, root: Path) -> None:
    """Have the preprocessor give a place to each line that it includes from a file."""
    parse = snippets.parse_snippets

    def parse_with_places(lines: list[str], file_name: str | None = None, **options: bool) -> Any:
        if file_name and not options.get("is_url"):
            name = as_typed(file_name, root)
            whole = Path(file_name).read_text(encoding=snippets.encoding).splitlines()
            rows = rows_in(whole, lines)
            lines = [typed_at(line, Place(name, row + 1)) for line, row in zip(lines, rows, strict=True)]
        return parse(lines, file_name, **options)

    snippets.parse_snippets = parse_with_places


def rows_in(whole: Sequence[str], part: Sequence[str]) -> list[int]:
    """Where the lines of an extract are in their file."""
    whole, part = [line.strip() for line in whole], [line.strip() for line in part]
    joined = "\n" + "\n".join(whole) + "\n"
    start = max(0, joined.find("\n" + "\n".join(part) + "\n"))  # An extract with gaps is sought from the top.
    row = joined.count("\n", 0, start)
    rows = []
    for line in part:
        row = next((later for later in range(row, len(whole)) if whole[later] == line), row)
        rows.append(row)
        row += 1
    return rows


def places_of(lines: Sequence[str], first: Place) -> list[Place]:
    """The place of each line. One that some extension has made takes that of the line before it."""
    places = [first]
    for line in lines:
        places.append(getattr(line, "place", places[-1]))
    return places[1:]


def aligned(current: Sequence[str], typed: Sequence[str], places: Sequence[Place]) -> list[Line]:
    """Match Markdown's lines with those typed: a fenced block has become one, and others may have changed."""
    typed = [line.expandtabs(4).rstrip("\r") if line.strip() else "" for line in typed]
    lines, row = [], 0
    for text in current:
        ahead = range(row, min(row + FURTHEST_MATCH, len(typed)))
        if HTML_PLACEHOLDER_RE.search(text):
            row = next((later for later in ahead if CODE_FENCE.match(typed[later])), row)
            end = end_of_fence(typed, row)
        else:
            if text.strip():
                row = next((later for later in ahead if typed[later] == text), row)
            end = row + 1
        lines.append(Line(text, places[min(row, len(places) - 1)], list(typed[row:end])))
        row = end
    return lines


def end_of_fence(typed: Sequence[str], row: int) -> int:
    """The row after the fenced block that opens at `row`; or the next row, if there is no such block."""
    opening = CODE_FENCE.match(typed[row]) if row < len(typed) else None
    if not opening:
        return row + 1
    fence = opening[0].lstrip(" >")
    for later in range(row + 1, len(typed)):
        line = typed[later].rstrip()
        if line.lstrip(" >") == fence and len(line) <= len(opening[0]):  # Indented no more than the opening.
            return later + 1
    return row + 1
