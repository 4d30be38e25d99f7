"""Turn the blocks that the scanner found into records, and into slots for Markdown."""

import re
from bisect import bisect

from ..problems import Place, Problems
from .blocks import Block, BlockSource, Surroundings
from .records import Record
from .slots import CAPTION, SLOT, TITLE
from .text import Edit, Line, Text

LABEL = re.compile(r"[\w:.-]+")
SLOT_SLASHES = 20
"""More slashes than any author types, so that a slot closes no block of hers."""


class BlockRecords:
    """Adds a record for each block. A faulty block gets a bare one, and shows its content alone.

    `positions` says where each record is in the source.
    """

    def __init__(
        self,
        source: Text,
        records: list[Record],
        positions: list[int],
        problems: Problems,
        surroundings: Surroundings,
    ) -> None:
        self._source, self._records, self._positions = source, records, positions
        self._problems, self._surroundings = problems, surroundings
        self._by_start: dict[int, Record] = {}
        self._ends_of_code: dict[int, int] = {}  # By its start: a cell's code ends at its first part.

    def read(self, blocks: list[Block]) -> list[Edit]:
        """Make the records, and give the edits that make each block a slot."""
        for block in reversed(blocks):
            if block.closing and is_code(block):
                self._ends_of_code.setdefault(block.start, block.closing[0])
            if block.parent and is_code(block.parent):
                self._ends_of_code[block.parent.start] = block.start
        edits = []
        for block in blocks:
            edits += self._as_slot(block, len(self._records))
            self._by_start[block.start] = self._record(block, self._source.place_of(block.start))
            self._records.append(self._by_start[block.start])
            self._positions.append(block.start)
        by_position = sorted((position, index) for index, position in enumerate(self._positions))
        for block in blocks:
            if block.closing:
                first = bisect(by_position, (block.start + 1,))
                last = bisect(by_position, (block.closing[0],))
                self._by_start[block.start].inside = sorted(index for _, index in by_position[first:last])
            self._report_what_is_missing(block, self._by_start[block.start])
        return edits

    def _as_slot(self, block: Block, index: int) -> list[Edit]:
        """The edits that make a block a slot. Its title stays; its options and its code go."""
        if not (block.closing and block.syntax):
            return [Edit(block.start, block.body)]
        slashes, blank = block.margin + "/" * (SLOT_SLASHES + block.depth), "\n" + block.margin.rstrip()
        header, closing = f"{slashes} {SLOT} | {index}", Edit(*block.closing, slashes)
        if block.syntax.is_titled and block.argument:
            start, end = block.title
            return [Edit(block.start, start, f"{header} {TITLE} "), Edit(end, block.body, blank), closing]
        if block.syntax.is_figure and not block.argument:
            header += f" {CAPTION}"
        end = self._ends_of_code.get(block.start, block.body + 1) - 1
        return [Edit(block.start, end, header + blank), closing]

    def _record(self, block: Block, place: Place) -> Record:
        """Check what all blocks have in common, then let the block's kind read it."""
        assert block.syntax
        if block.label and not LABEL.fullmatch(block.label.value):
            cause = "a label is one word, of letters, digits and - _ : or ."
            self._problems.report(block.label.place, f"{cause}; rename it")
        outer = block.parent and block.parent.syntax
        if block.syntax.is_part and not (outer and block.name in outer.parts):
            owners = [
                name for name, syntax in self._surroundings.syntaxes.items() if block.name in syntax.parts
            ]
            mend = f"move it into a {' or '.join(f'`/// {name}`' for name in owners)}"
            self._problems.report(place, f"a {block.name} block is outside any {owners[0]}; {mend}")
            return Record(place)
        parent = self._by_start.get(block.parent.start) if block.parent else None
        lines, is_python = self._lines_of(block), self._surroundings.is_python
        typed = BlockSource(block, place, parent, lines, self._problems, is_python)
        return self._surroundings.read_block(typed)

    def _lines_of(self, block: Block) -> list[Line]:
        end = self._ends_of_code.get(block.start, block.closing[0]) if block.closing else block.body
        return self._source.lines[self._source.row_of(block.body) + 1 : self._source.row_of(end)]

    def _report_what_is_missing(self, block: Block, record: Record) -> None:
        """Report the parts that a block lacks, unless it is code with a message: that is the likely cause."""
        last_line = self._source.place_of((block.closing or block.title)[0])
        is_reported = block.start in self._ends_of_code and any(
            record.place <= problem.place <= last_line for problem in self._problems
        )
        if not is_reported and (lack := record.lack()):
            self._problems.report(record.place, lack)


def empty_slot(index: int) -> str:
    """The Markdown of a block that no author has typed."""
    return f"{'/' * SLOT_SLASHES} {SLOT} | {index}\n\n{'/' * SLOT_SLASHES}"


def is_code(block: Block) -> bool:
    return bool(block.syntax and block.syntax.is_code)
