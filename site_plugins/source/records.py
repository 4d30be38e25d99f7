"""What a page's source asks for, as typed records that know their line."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..problems import Place

MOST_DIGITS = 10


class Option(NamedTuple):
    place: Place
    name: str
    value: str


class Link(NamedTuple):
    """A link to a figure's state: `page` is empty for this one, and `fragment` is `slice?x1=2`."""

    place: Place
    page: str
    fragment: str


@dataclass(eq=False)
class FigureBlock:
    place: Place
    name: str
    options: list[Option]


@dataclass(eq=False)
class Mistake:
    place: Place
    expression: str


@dataclass(eq=False)
class Solution:
    place: Place


@dataclass(eq=False)
class Question:
    place: Place
    expression: str
    digits: int | None
    parts: list[Mistake | Solution] = field(default_factory=list)


@dataclass(eq=False)
class Cell:
    place: Place
    code: str
    code_place: Place


Record = FigureBlock | Question | Mistake | Solution | Cell
