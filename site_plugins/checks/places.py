"""Find the line of the source on which an equality of the converted page was typed."""

import re
from functools import cached_property

from ..problems import Place
from ..source.records import Inline
from ..source.text import Text
from .glyphs import RAISED

MOST_DIGITS = 8
"""How many of each side's digits are looked for."""
LONGEST_PARAGRAPH = 5000
BETWEEN = "[^0-9=≈]{0,80}?"
SIGN = r"(?P<sign>[=≈≃]|\\approx|\\simeq)"
COMMENT = re.compile(r"<!--.*?-->", re.DOTALL)


class Finder:
    """Markdown keeps no line numbers. So an equality is known by the digits on either side of its sign."""

    def __init__(self, source: Text) -> None:
        self._source, self._position = source, 0

    @cached_property
    def _text(self) -> str:
        """The source, with blanks for its comments and plain digits for its raised ones."""
        text = COMMENT.sub(lambda comment: " " * len(comment[0]), self._source.text)
        return text.translate(str.maketrans(RAISED[:10], "0123456789"))

    def place_of(self, left: str, right: str, near: Inline | None) -> Place:
        """Find the line. `near` is a record before it in its paragraph, whose line is the fallback."""
        before, after = re.findall("[0-9]", left)[-MOST_DIGITS:], re.findall("[0-9]", right)[:MOST_DIGITS]
        pattern = re.compile(BETWEEN.join([*before, SIGN, *after]))
        start = self._starts_of_lines.get(near.place[:2], 0) if near else self._position
        end = start + len(near.typed) + LONGEST_PARAGRAPH if near else len(self._text)
        found = pattern.search(self._text, start, end) or (None if near else pattern.search(self._text))
        if not found:
            return near.place if near else self._source.place_of(self._position)
        self._position = found.end()
        return self._source.place_of(found.start("sign"))._replace(variant=near.place.variant if near else "")

    @cached_property
    def _starts_of_lines(self) -> dict[tuple[str, int], int]:
        starts = [0, *(found.end() for found in re.finditer("\n", self._source.text))]
        return {self._source.place_of(start)[:2]: start for start in reversed(starts)}
