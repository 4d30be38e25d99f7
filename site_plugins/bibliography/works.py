"""A work that can be cited. Its fields are plain text."""

from collections.abc import Sequence
from typing import NamedTuple


class Person(NamedTuple):
    """An institution has only a `family` name."""

    family: str
    initials: str = ""


class Work(NamedTuple):
    """`within` is the journal or the book that it is in. `has_others` is BibTeX's `and others`."""

    key: str
    people: Sequence[Person]
    has_others: bool
    year: str
    title: str
    within: str = ""
    volume: str = ""
    number: str = ""
    pages: str = ""
    edition: str = ""
    publisher: str = ""
    address: str = ""


class WorkError(Exception):
    """An entry cannot be read. The text gives the cause, then the mend. `lines` count from its first."""

    def __init__(self, message: str, lines: int = 0) -> None:
        super().__init__(message)
        self.lines = lines
