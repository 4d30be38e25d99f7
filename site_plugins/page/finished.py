"""What the rest of a build may know of a page, once it has been converted."""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from ..problems import Place
from ..render.filling import Filling, fill
from ..render.templates import Around
from ..render.typesetter import Typeset
from ..runner.figures import Shown
from ..runner.page_python import Home
from ..runner.questions import Solved
from ..source.records import Notebook, Record
from ..toolchain.packages import Import
from .variants import Variants


class Origin(NamedTuple):
    """`first_line` is where the Markdown starts, after the front matter; `chapter` comes from there.

    `folder` is that of the page's file, from docs/.
    """

    first_line: Place
    url: str = ""
    chapter: str = ""
    folder: str = ""
    notebook: Notebook | None = None
    wants_deck: bool = False

    @property
    def file(self) -> str:
        return self.first_line.file


class Listed(NamedTuple):
    """An exercise, as the store and the summaries know it. One step of several has a `letter`."""

    key: str
    number: int
    letter: str = ""

    @property
    def anchor(self) -> str:
        return f"lesson-exercise-{self.number}{self.letter and '-'}{self.letter}"

    @property
    def label(self) -> str:
        return f"{self.number}\u00a0{self.letter})" if self.letter else str(self.number)


class Sheet(NamedTuple):
    """The exercises of one page. `url` is from the page that shows the summary, or empty for itself."""

    title: str
    url: str
    exercises: Sequence[Listed]


class LiveFigure(NamedTuple):
    """A figure that the reader can move. `html` has no caption; `address` is that of its own page."""

    shown: Shown
    title: str
    home: Home
    is_film: bool
    html: str
    address: str


class Content(NamedTuple):
    """A page before its placeholders and slots are filled. Slides and Moodle's questions are made from it.

    The mappings are by record, or by its number. `html` holds every variant of each question.
    """

    html: str
    records: Sequence[Record]
    fillings: Mapping[int, Filling]
    slots: Mapping[int, Around]
    formulas: Mapping[int, Typeset]
    variants: Variants
    listed: Mapping[Record, Listed]
    solved: Solved
    figures: Mapping[Record, Shown]

    def filled(self, html: str) -> str:
        """Give a piece of that HTML as the page shows it."""
        return fill(html, self.fillings, self.slots) if self.records else html


class FinishedPage(NamedTuple):
    """`anchors` are those of its blocks and equations."""

    origin: Origin
    anchors: Collection[str] = ()
    figures: Sequence[LiveFigure] = ()
    exercises: Sequence[Listed] = ()
    has_cells: bool = False
    cell_imports: Sequence[tuple[Place, Import]] = ()
    has_tabs: bool = False
    has_drawings: bool = False
    has_variants: bool = False
    content: Content | None = None

    @property
    def needs_scripts(self) -> bool:
        return bool(self.figures or self.exercises or self.has_cells)
