"""What a page's source asks for, as typed records that know their line."""

import re
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ..problems import Place

MOST_DIGITS = 10

# Markdown sees a placeholder for each record, and leaves these two control characters alone.
PLACEHOLDER = re.compile("\x02lesson([0-9]+)\x03")
# In TeX, where only a character passes everywhere, the nth check or value is the nth of a private plane.
FIRST_MARK = 0xF0000
MARK_IN_TEX = re.compile("([\U000f0000-\U000ffffd])")


def placeholder(index: int) -> str:
    return f"\x02lesson{index}\x03"


class Macro(NamedTuple):
    place: Place
    definition: str


class Option(NamedTuple):
    place: Place
    name: str
    value: str


@dataclass(eq=False)
class Record:
    place: Place


@dataclass(eq=False)
class Inline(Record):
    """`typed` is shown instead, should Markdown put the placeholder in code."""

    typed: str


@dataclass(eq=False)
class Check(Inline):
    exact: bool
    expression: str


@dataclass(eq=False)
class Value(Inline):
    expression: str


@dataclass(eq=False)
class Formula(Inline):
    """`tex` has a mark for each of `inside`, which gives the numbers of their records."""

    tex: str
    display: bool
    inside: list[int]


@dataclass(eq=False)
class Reference(Inline):
    """To a label: `form` is ref or eqref; or link, for the text of a link that has none."""

    label: str
    form: str
    page: str = ""


@dataclass(eq=False)
class Link(Inline):
    """To a figure's state. `typed` is the fragment, `slice?x1=2`; `page` is empty for this page."""

    page: str


@dataclass(eq=False)
class Spot(Inline):
    """Where a preview shows a problem."""


@dataclass(eq=False)
class FigureBlock(Record):
    """Without a name, it holds a picture of the author's own."""

    name: str
    options: list[Option]
    label: Option | None


@dataclass(eq=False)
class Statement(Record):
    """A definition, a theorem, a proof and their like."""

    kind: str
    has_title: bool
    label: Option | None


@dataclass(eq=False)
class Mistake(Record):
    expression: str


@dataclass(eq=False)
class Proposal(Record):
    """One option of a choice. `typed` is its label."""

    is_right: bool
    typed: str


@dataclass(eq=False)
class Solution(Record):
    pass


class Variable(NamedTuple):
    name: str
    low: Fraction
    high: Fraction


class Draw(NamedTuple):
    """`draw: name in values`, where `values` is Python."""

    place: Place
    name: str
    values: str


@dataclass(eq=False)
class Exercise(Record):
    """`inside` has the numbers of all the records between its first line and its last."""

    draws: list[Draw]
    parts: list[Mistake | Proposal | Solution] = field(default_factory=list, kw_only=True)
    inside: list[int] = field(default_factory=list, kw_only=True)
    has_faulty_option: bool = field(default=False, kw_only=True)


@dataclass(eq=False)
class Question(Exercise):
    """With `variables`, its answer is a formula."""

    expression: str
    digits: int | None
    variables: list[Variable]


@dataclass(eq=False)
class Choice(Exercise):
    pass


class Code(NamedTuple):
    """`place` is that of its first line."""

    text: str
    place: Place


@dataclass(eq=False)
class Cell(Record):
    """With `tests` and a `solution`, it is an exercise. Cells of one `share` have the same variables."""

    code: Code
    share: str = ""
    tests: Code | None = None
    solution: Code | None = None
    solution_block: Solution | None = None
