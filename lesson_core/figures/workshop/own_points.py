"""Version 1 guessed nothing: a table was x₁, x₂ and one of two classes. Its links replay the same run."""

from contextlib import suppress
from itertools import dropwhile
from typing import NamedTuple

from ...datasets import Sample
from .entries import PLAIN_NUMBER, PointsError, class_name, likely_mark, number
from .table import Row, cleaned, refuse_unreadable, require_point_count, split

SEPARATORS = ";\t ,"
"""In the order in which they are tried. Commas come last: they are also the French decimal mark."""
EXPECTED = "Il faut un point par ligne, sous la forme x₁ ; x₂ ; classe, et deux classes."


class OwnPoints(NamedTuple):
    """The samples, the names of classes +1 and −1, and how many rows above them were titles."""

    samples: tuple[Sample, ...]
    classes: tuple[str, str]
    skipped: int


def read_points(text: str) -> OwnPoints:
    """One point a row: x₁, x₂, then its class, which is any of two words or numbers."""
    text = cleaned(text)
    for separator in SEPARATORS:
        with suppress(PointsError):
            return points_in(split(text, separator), separator)
    raise PointsError(EXPECTED)


def points_in(rows: list[Row], separator: str) -> OwnPoints:
    """Read the rows that come after the titles. Each must be a point, in the same three columns."""
    filled = [(line, [cell for cell in cells if cell]) for line, cells in rows]
    classes = {class_name(cells[2]) for _, cells in filled if is_point(cells)}
    body = list(dropwhile(lambda row: is_title(row[1], classes), filled))
    require_point_count(body)
    skipped = len(rows) - len(body)
    layouts = {tuple(rank for rank, cell in enumerate(cells) if cell) for _, cells in rows[skipped:]}
    if len(classes) != 2 or len(layouts) > 1 or not all(is_point(cells) for _, cells in body):
        raise PointsError(EXPECTED)

    # The target +1 goes to 1 rather than to 0 or −1, and to b rather than to a.
    negative, positive = sorted(classes, key=lambda name: (not name.startswith("−"), name))
    mark = likely_mark([cell for _, cells in body for cell in cells[:2]], separator)
    samples = []
    for line, (x, y, name) in body:
        refuse_unreadable(line, [name])
        samples.append(
            (number(line, x, mark), number(line, y, mark), 1 if class_name(name) == positive else -1)
        )
    return OwnPoints(tuple(samples), (positive, negative), skipped)


def is_point(cells: list[str]) -> bool:
    return len(cells) == 3 and all(map(PLAIN_NUMBER.fullmatch, cells[:2]))


def is_title(cells: list[str], classes: set[str]) -> bool:
    """A mistyped first point must not pass for a title: it still has a coordinate, or ends with its class."""
    last = cells[-1]
    if len(cells) == 1:  # It may be a point typed with other separators.
        last = last[max(map(last.rfind, SEPARATORS)) + 1 :]
    return class_name(last) not in classes and not any(map(PLAIN_NUMBER.fullmatch, cells[:-1][:2]))
