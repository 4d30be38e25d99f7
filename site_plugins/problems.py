"""What an author is told when something is wrong."""

from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import NamedTuple


class Place(NamedTuple):
    """Line 0 is the file as a whole. In an exercise that draws its values, `variant` gives them."""

    file: str
    line: int
    variant: str = ""

    def down(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)


class Problem(NamedTuple):
    """The message gives the cause, then the mend. A note is only a doubt: it fails no build."""

    place: Place
    message: str
    is_note: bool = False

    def __str__(self) -> str:
        file, line, _ = self.place
        return f"{file}:{line}: {self.message}" if line else f"{file}: {self.message}"


class Problems(list[Problem]):
    def report(self, place: Place, message: str) -> None:
        self._add(Problem(place, message))

    def note(self, place: Place, message: str) -> None:
        self._add(Problem(place, message, is_note=True))

    def _add(self, problem: Problem) -> None:
        """Of the variants that fail at one line, only the first speaks."""
        (file, line, variant), message, is_note = problem
        if variant:
            if self._first_variants.setdefault((file, line, is_note), variant) != variant:
                return
            problem = Problem(Place(file, line), f"with {variant}: {message}", is_note)
        self.append(problem)

    @cached_property
    def _first_variants(self) -> dict[tuple[str, int, bool], str]:
        return {}


class SetupError(Exception):
    """The build cannot go on, whatever the pages say."""


def suggestion(wrong: str, known: Iterable[str]) -> str:
    names = sorted(known)
    close = get_close_matches(wrong.lower(), names, n=1)
    return f"did you mean {close[0]!r}?" if close else f"use one of: {', '.join(names) or '(there is none)'}"
