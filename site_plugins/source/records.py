"""What a page's source asks for, as typed records that know their line."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ..problems import Place

MOST_DIGITS = 10
"""The most decimals that a question may ask for."""

CODE_CELL = "notebook-cell"
"""The block that stands for a notebook's code cell. No author types it."""

FOR_SLIDES = re.compile(r"\s*slide\s*(?::\s*(show|skip)\s*)?", re.IGNORECASE)
"""What a comment holds that bears on the slides."""

# Markdown sees a placeholder for each record, and leaves these two control characters alone.
PLACEHOLDER = re.compile("\x02lesson([0-9]+)\x03")
# Only a single character passes everywhere in TeX. So a formula's nth check or value becomes a "mark":
# the nth character of a private plane of Unicode.
FIRST_MARK = 0xF0000
MARKS = "\U000f0000-\U000ffffd"
MARK_IN_TEX = re.compile(f"([{MARKS}])")


def placeholder(index: int) -> str:
    return f"\x02lesson{index}\x03"


def placeholders_in(text: str) -> list[int]:
    return [int(index) for index in PLACEHOLDER.findall(text)]


class Macro(NamedTuple):
    place: Place
    definition: str


class Option(NamedTuple):
    place: Place
    name: str
    value: str


@dataclass(eq=False)
class Record:
    """One piece of our syntax. A block's has its `kind`, and in `inside` the numbers of those it holds."""

    place: Place
    kind: str = field(default="", kw_only=True)
    inside: list[int] = field(default_factory=list, kw_only=True)

    def lack(self) -> str:
        """What is missing once its parts are read, as a message; or nothing."""
        return ""


@dataclass(eq=False)
class Inline(Record):
    """A record that has a placeholder. `typed` is shown instead, should Markdown put that in code."""

    typed: str


@dataclass(eq=False)
class Check(Inline):
    exact: bool
    expression: str


@dataclass(eq=False)
class Value(Inline):
    expression: str


@dataclass(eq=False)
class Excuse(Inline):
    """<!--!--> in prose: the arithmetic of its paragraph is not to be read."""


@dataclass(eq=False)
class Formula(Inline):
    """A formula. `tex` has a mark for each check or value; `inside` has the numbers of their records."""

    tex: str
    display: bool
    is_excused: bool = field(default=False, kw_only=True)
    """Whether it holds <!--!-->, so that its arithmetic is not to be read."""


@dataclass(eq=False)
class Reference(Inline):
    """A reference to a label. `form` is ref, eqref, or link for a link with no text: `[](#label)`."""

    label: str
    form: str
    page: str = ""


@dataclass(eq=False)
class Citation(Inline):
    """A work's key. Its `form` is "whole" for « Prince, 2023 », or "author", "year" or "unseen"."""

    key: str
    form: str


@dataclass(eq=False)
class WorksCited(Record):
    """The list that ends a page with citations."""


@dataclass(eq=False)
class Link(Inline):
    """A link to a figure's state. `typed` is the fragment, `slice?x1=2`; `page` is empty for this page."""

    page: str


@dataclass(eq=False)
class ProblemMarker(Inline):
    """Where a preview shows a problem."""


@dataclass(eq=False)
class FigureBlock(Record):
    """A figure that Python draws or, with no name, a picture of the author's own."""

    name: str
    options: list[Option]
    label: Option | None


@dataclass(eq=False)
class Statement(Record):
    """A definition, a theorem, a proof and their like."""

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
    """The `title` is the key of the words that unfold it. A lab's has the `code` that she may go on from."""

    title: str = "solution"
    code: str = ""


@dataclass(eq=False)
class Hint(Record):
    """`rank` counts from 1, among those of its question."""

    rank: int


@dataclass(eq=False)
class Prediction(Record):
    has_title: bool
    is_answered: bool = False

    def lack(self) -> str:
        return "" if self.is_answered else "this prediction has no answer; add a `//// solution` inside it"


class Variable(NamedTuple):
    """A formula's variable. It takes any value from `low` to `high` or, if it has them, `whole_values`."""

    name: str
    low: Fraction
    high: Fraction
    whole_values: range | None = None


class Draw(NamedTuple):
    """`draw: name in values`, where `values` is Python. `name` may be a tuple of names: (a, b)."""

    place: Place
    name: str
    values: str

    @property
    def names(self) -> list[str]:
        return re.findall(r"\w+", self.name)


@dataclass(eq=False)
class Exercise(Record):
    """A question, a choice or a group. Readers' answers are kept under its `key`, if it has one."""

    draws: list[Draw]
    parts: list[Mistake | Proposal | Hint | Solution] = field(default_factory=list, kw_only=True)
    has_faulty_option: bool = field(default=False, kw_only=True)
    key: str = field(default="", kw_only=True)


@dataclass(eq=False)
class Group(Exercise):
    """A common statement, and the questions `inside` it: its steps. They all have its draw."""

    title: str


@dataclass(eq=False)
class Question(Exercise):
    """An exercise whose answer is typed: a formula if it has `variables`, and `without` those functions.

    With no `expression`, it is open: she writes a text, and compares it with the solution.
    """

    expression: str
    digits: int | None
    variables: list[Variable]
    without: list[str]

    def lack(self) -> str:
        if any(isinstance(part, Solution) for part in self.parts):
            return ""
        return "this question has no solution; add a `//// solution` block inside it"


@dataclass(eq=False)
class Choice(Exercise):
    @property
    def options(self) -> list[Proposal]:
        return [part for part in self.parts if isinstance(part, Proposal)]

    def lack(self) -> str:
        if not any(option.is_right for option in self.options):
            return "this choice has no right option; add a `//// right | …` block inside it"
        if len(self.options) < 2:
            return "this choice has a single option; add a `//// wrong | …` block inside it"
        if any(isinstance(part, Solution) for part in self.parts[: self.parts.index(self.options[-1])]):
            return "this choice has its solution before an option; move it to the end"
        return ""


class Code(NamedTuple):
    """Some Python, and the place of its first line."""

    text: str
    place: Place


@dataclass(eq=False)
class Setup(Record):
    """The page's own Python, which is not shown."""

    code: Code


@dataclass(eq=False)
class Cell(Record):
    """Python to edit and run; an exercise if it has `tests`. Cells of one `share` have the same variables.

    Its code is `shown` in an editor, or "folded" away in it, or "hidden".
    """

    code: Code
    share: str = ""
    key: str = ""
    shown: str = "shown"
    tests: Code | None = None
    solution: Code | None = None
    hints: list[Hint] = field(default_factory=list)

    def lack(self) -> str:
        if self.tests and self.shown == "hidden":
            return "a student cannot edit code that is hidden; remove the `code` option, or the tests"
        if self.tests and not self.solution:
            return "this cell has tests and no solution; add a `//// solution` block, which proves them"
        if self.solution and not self.tests:
            return "this cell has a solution and no tests; add a `//// tests` block of asserts"
        return ""


class CodeCell(NamedTuple):
    """One of a notebook's. `saved` is what it showed in Jupyter.

    Its `excuse` is the name of the error that it raised there, or "*" if it may fail in any way.
    """

    code: Code
    shown: str
    shows_output: bool
    saved: Sequence[dict[str, str]]
    excuse: str


class Notebook(NamedTuple):
    """Its `markdown` has a CODE_CELL block for each of its `cells`, and each line has one of the `places`.

    `download` is the address of its file, from its page. It has pictures of other hosts at `remote`.
    """

    markdown: str = ""
    places: Sequence[Place] = ()
    cells: Sequence[CodeCell] = ()
    language: str = "python"
    download: str = ""
    remote: Sequence[Place] = ()


@dataclass(eq=False)
class NotebookCell(Record):
    """Stands for the notebook's code cell of that `rank`."""

    rank: int
