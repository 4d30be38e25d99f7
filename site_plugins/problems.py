"""What an author is told when something is wrong."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Place(NamedTuple):
    """Line 0 is the file as a whole."""

    file: str
    line: int

    def down(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)


class Problem(NamedTuple):
    """The message gives the cause, then the mend. A note is only a doubt: it fails no build."""

    place: Place
    message: str
    is_note: bool = False

    def __str__(self) -> str:
        file, line = self.place
        return f"{file}:{line}: {self.message}" if line else f"{file}: {self.message}"


class Problems(list[Problem]):
    def report(self, place: Place, message: str) -> None:
        self.append(Problem(place, message))

    def note(self, place: Place, message: str) -> None:
        self.append(Problem(place, message, is_note=True))


class SetupError(Exception):
    """The build cannot go on, whatever the pages say."""


def suggestion(wrong: str, known: Iterable[str]) -> str:
    names = sorted(known)
    close = get_close_matches(wrong.lower(), names, n=1)
    return f"did you mean {close[0]!r}?" if close else f"use one of: {', '.join(names) or '(there is none)'}"
