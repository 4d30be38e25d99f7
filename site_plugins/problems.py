"""What an author is told when something is wrong."""

import os
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

CELL = ":cell "


class Place(NamedTuple):
    """Line 0 is the file as a whole. In an exercise that draws its values, `variant` gives them."""

    file: str
    line: int
    variant: str = ""

    def down(self, lines: int) -> "Place":
        return Place(self.file, self.line + lines)

    @property
    def whole_file(self) -> str:
        """The file, without its cell if it is a notebook."""
        return self.file.partition(CELL)[0]

    @property
    def rank(self) -> tuple[str, int, int]:
        """What places are sorted by: the file, the cell, the line."""
        file, _, cell = self.file.partition(CELL)
        return file, int(cell or 0), self.line


def in_cell(notebook: str, number: int) -> str:
    """Name a notebook's cell as if it were a file, so that a message reads `tp.ipynb:cell 3:2: …`."""
    return f"{notebook}{CELL}{number}"


def as_typed(path: str | Path, root: Path) -> str:
    """A file's name as the author would type it from the course's folder: docs/page.md."""
    try:
        return Path(os.path.relpath(path, root)).as_posix()
    except ValueError:  # On Windows, no relative path leads to another drive.
        return Path(path).as_posix()


def place_in_config(config_file: Path, setting: str, value: str) -> Place:
    """Find the line of mkdocs.yml where a setting has this value."""
    text = config_file.read_text(encoding="utf-8-sig")
    start = max(0, text.find(f"{setting}:"))
    found = re.compile(rf"(?<![\w.-]){re.escape(value)}(?![\w.=-])").search(text, start)
    return Place(config_file.name, text.count("\n", 0, found.start() if found else start) + 1)


class Problem(NamedTuple):
    """The message gives the cause, then the mend. Only a pedantic build fails on a note that `is_doubt`."""

    place: Place
    message: str
    is_note: bool = False
    is_doubt: bool = False

    def __str__(self) -> str:
        file, line, _ = self.place
        return f"{file}:{line}: {self.message}" if line else f"{file}: {self.message}"


class Problems(list[Problem]):
    def report(self, place: Place, message: str) -> None:
        self._add(Problem(place, message))

    def note(self, place: Place, message: str) -> None:
        self._add(Problem(place, message, is_note=True))

    def doubt(self, place: Place, message: str) -> None:
        """Note what is likely a mistake, but may be meant."""
        self._add(Problem(place, message, is_note=True, is_doubt=True))

    def _add(self, problem: Problem) -> None:
        """Of the variants that fail at one line, only the first speaks."""
        file, line, variant = problem.place
        if variant:
            if self._first_variants.setdefault((file, line, problem.is_note), variant) != variant:
                return
            problem = problem._replace(place=Place(file, line), message=f"with {variant}: {problem.message}")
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
