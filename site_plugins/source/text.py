"""A page's Markdown once its fenced code is set aside, and edits to it."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from ..problems import Place


class Line(NamedTuple):
    """A line as Markdown now sees it. For a fenced block, `text` stands for all the lines `typed`."""

    text: str
    place: Place
    typed: list[str]


class Edit(NamedTuple):
    start: int
    end: int
    text: str = ""


class Text:
    """The lines as one `text`. A position is an offset into it, and a row is an index into `lines`."""

    def __init__(self, lines: list[Line]) -> None:
        self.lines = lines
        self.text = "\n".join(line.text for line in lines)
        self._breaks = [index for index, character in enumerate(self.text) if character == "\n"]

    def row_of(self, position: int) -> int:
        return bisect_left(self._breaks, position)

    def place_of(self, position: int) -> Place:
        return self.lines[self.row_of(position)].place

    def start_of_line(self, position: int) -> int:
        row = self.row_of(position)
        return self._breaks[row - 1] + 1 if row else 0

    def end_of_line(self, position: int) -> int:
        row = self.row_of(position)
        return self._breaks[row] if row < len(self._breaks) else len(self.text)


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """Make the edits, from left to right. One that starts inside an earlier one is dropped."""
    pieces, position = [], 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        if start >= position:
            pieces += [text[position:start], replacement]
            position = end
    return "".join(pieces) + text[position:]
