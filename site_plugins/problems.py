"""What an author is told when something is wrong."""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from typing import NamedTuple


class Problem(NamedTuple):
    file: str
    line: int
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


Report = Callable[[int, str], None]
"""Takes an offset into the page's Markdown and a message: the cause, then the mend."""


class SetupError(Exception):
    """The build cannot go on, whatever the pages say."""


def suggestion(wrong: str, known: Iterable[str]) -> str:
    names = sorted(known)
    close = get_close_matches(wrong.lower(), names, n=1)
    return f"did you mean {close[0]!r}?" if close else f"use one of: {', '.join(names) or '(there is none)'}"
