"""A cell of Python. With tests and a solution, it is an exercise."""

from collections.abc import Sequence

from ...runner.cells import Chunk, first_output
from ...source.blocks import BlockSource, Syntax
from ...source.code import only_code
from ...source.options import options_of, read_key, read_share, read_showing
from ...source.records import Cell, Code, Record
from ...toolchain.cache import digest
from ..blocks import Blocks, Kind


def read(source: BlockSource) -> Record:
    place, problems = source.place, source.problems
    option = options_of(source.block, problems).get
    share, key = read_share(option("share"), problems), read_key(option("key"), problems)
    shown, code = read_showing(option("code"), problems), source.block.closing and only_code(source)
    return Cell(place, code, share, key, shown) if code else Record(place)


def read_tests(source: BlockSource) -> Record:
    if isinstance(source.parent, Cell) and is_first_of_its_kind(source, source.parent.tests):
        source.parent.tests = only_code(source)
    return Record(source.place)


def is_first_of_its_kind(part: BlockSource, earlier: Code | None) -> bool:
    """Whether this part of a cell is whole, and has no twin before it. A twin gets a message."""
    if earlier:
        part.problems.report(part.place, f"this cell already has a {part.block.name} block; merge the two")
    return bool(part.block.closing and not earlier)


def show(cell: Cell, blocks: Blocks) -> None:
    present(cell, first_output(cell, blocks.cells, blocks.python, blocks.problems), blocks)
    note_imports(cell, blocks)


def present(cell: Cell, output: Sequence[Chunk], blocks: Blocks, **more: object) -> None:
    """Give a cell its HTML, with this first output."""
    blocks.cells.append(cell)
    rank, python = len(blocks.cells), blocks.python
    written = {found.package for found in python.course.imports_of([cell.code.text])[0] or ()}
    blocks.html[cell] = blocks.tools.templates.around(
        "cell",
        key=f"{rank}-{digest(cell.code.text.encode())}",  # Readers' browsers keep their edits under it.
        rank=rank,
        cell=cell,
        listed=blocks.list_exercise(cell, cell.tests.text) if cell.tests else None,
        output=blocks.tools.pictures.placed(output, blocks.origin.url),
        folder=python.folder,
        needs_page=bool(written & python.course.packages.paths.keys()),
        unwritten=sorted({found.package for found in python.imports_in(cell.code.text)} - written),
        **{"is_notebook": False, "raises": False, "is_silent": False} | more,
    )


def note_imports(cell: Cell, blocks: Blocks) -> None:
    """Note what it imports, for the build to try."""
    for code in filter(None, (cell.code, cell.tests, cell.solution)):
        blocks.cell_imports += [
            (code.place.down(found.line - 1), found) for found in blocks.python.imports_in(code.text)
        ]


PYTHON = Kind(
    Syntax(
        ("share", "key", "code"),
        ("tests", "hint", "solution"),
        holds="no block",
        is_code=True,
        keeps_name=True,
    ),
    read,
    show,
)
TESTS = Kind(Syntax(is_part=True, holds="no block", is_code=True), read_tests)
