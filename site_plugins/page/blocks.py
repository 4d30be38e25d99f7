"""What a kind of block is, and what all the blocks of one page share."""

from collections.abc import Callable, Mapping, Sequence
from string import ascii_lowercase
from typing import Any, NamedTuple

from ..bibliography.library import Library
from ..checks.quantities import Quantity
from ..problems import Place, Problems
from ..render.filling import Filling
from ..render.formulas import Formulas
from ..render.labels import Labels
from ..render.templates import Around, Templates
from ..render.typography import Typography
from ..runner.course import Course
from ..runner.figures import Shown
from ..runner.notebooks import Obstacle
from ..runner.page_python import PagePython
from ..runner.questions import Solved
from ..runner.values import Written
from ..source.blocks import BlockSource, Syntax
from ..source.records import Cell, Exercise, Record
from ..toolchain.cache import digest, log
from ..toolchain.packages import Import
from .finished import Listed, LiveFigure, Origin
from .frames import FrameFiles
from .pictures import Pictures
from .references import CrossReferences
from .variants import Variants


class Tools(NamedTuple):
    """What all the pages of a build share."""

    course: Course
    formulas: Formulas
    templates: Templates
    typography: Typography
    references: CrossReferences
    frames: FrameFiles
    pictures: Pictures
    preview: bool
    solutions: bool
    library: Library | None


class Blocks:
    """The blocks of one page, as their kinds run and render them. `html` goes around each one's Markdown."""

    variants: Variants
    values: Mapping[int, Written]
    """Those that the page writes, by their record's number."""

    def __init__(self, tools: Tools, origin: Origin, labels: Labels, problems: Problems) -> None:
        self.tools, self.origin, self.labels, self.problems = tools, origin, labels, problems
        self.python = PagePython(tools.course, origin.folder)
        self.html: dict[Record, Around] = {}
        self.figures: dict[str, Shown] = {}
        self.drawn: dict[Record, Shown] = {}
        self.live_figures: dict[Record, LiveFigure] = {}
        self.exercises: list[Listed] = []
        self.listed: dict[Record, Listed] = {}
        self.groups: dict[Record, Listed] = {}
        """The exercise of several steps that each step is in."""
        self.solved: Solved = {}
        self.cells: list[Cell] = []
        self.notebook_run: list[Any] | Obstacle | None = None
        self.cell_imports: list[tuple[Place, Import]] = []

    def list_exercise(self, exercise: Exercise | Cell, what_is_asked: str) -> Listed:
        """Number it, and give it a key for readers' answers that does not depend on that number."""
        name = exercise.key or digest(what_is_asked.encode())
        log.debug("%s:%s: this exercise has the key %s", exercise.place.file, exercise.place.line, name)
        twins = sum(other.key.startswith(name) for other in self.exercises)
        listed = Listed(f"{name}-{twins}", self.next_number)
        if group := self.groups.get(exercise):
            rank = sum(other.number == group.number for other in self.exercises)
            listed = Listed(listed.key, group.number, ascii_lowercase[rank % 26] * (1 + rank // 26))
        self.exercises.append(listed)
        self.listed[exercise] = listed
        return listed

    @property
    def next_number(self) -> int:
        return 1 + max((listed.number for listed in self.listed.values()), default=0)


class Converted:
    """The page once Markdown has converted it. Its `html` has placeholders, and a slot for each block.

    `value_of` gives what a piece of that HTML is worth, if it is one number or one calculation.
    """

    def __init__(
        self,
        html: str,
        records: Sequence[Record],
        fillings: dict[int, Filling],
        value_of: Callable[[str], Quantity | None],
    ) -> None:
        self.html, self.fillings, self.value_of = html, fillings, value_of
        self.numbers = {record: number for number, record in enumerate(records)}


class Kind(NamedTuple):
    """A kind of block: how it is written, and what happens to it at each step.

    `read` makes its record. `show` runs it and puts its HTML in the Blocks; a part is shown by the block that
    it is in. `finish` is for what needs the converted page.
    """

    syntax: Syntax
    read: Callable[[BlockSource], Record]
    show: Callable[[Any, Blocks], None] | None = None
    finish: Callable[[Any, Blocks, Converted], None] | None = None
