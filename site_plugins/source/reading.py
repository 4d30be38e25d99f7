"""Turn the blocks that the scanner found into records and slots, and refuse those that make no sense."""

import re

from ..problems import Place, Problems
from .blocks import ANSWERS, PARTS, STATEMENTS, TITLED, Block
from .code import code_among_prose, lines_between, only_code
from .options import options_of, read_digits, read_draws, read_share, read_variables
from .records import (
    Cell,
    Choice,
    Exercise,
    FigureBlock,
    Mistake,
    Proposal,
    Question,
    Record,
    Solution,
    Statement,
)
from .slots import CAPTION, SLOT, TITLE
from .text import Edit, Line, Text

LABEL = re.compile(r"[\w:.-]+")


class BlockRecords:
    """Adds a record for each block. A faulty block gets a bare one, and shows its content alone.

    `positions` says where each record is in the source.
    """

    def __init__(self, source: Text, records: list[Record], positions: list[int], problems: Problems) -> None:
        self._source, self._records, self._positions, self._problems = source, records, positions, problems
        self._by_start: dict[int, Record] = {}
        self._ends_of_code: dict[int, int] = {}

    def read(self, blocks: list[Block]) -> list[Edit]:
        """The edits that make each block a slot."""
        for block in reversed(blocks):
            if block.closing and block.name in ("python", "tests"):
                self._ends_of_code.setdefault(block.start, block.closing[0])
            if block.parent and block.parent.name == "python":
                self._ends_of_code[block.parent.start] = block.start
        edits = []
        for block in blocks:
            edits += self._as_slot(block, len(self._records))
            self._by_start[block.start] = self._record(block, self._source.place_of(block.start))
            self._records.append(self._by_start[block.start])
            self._positions.append(block.start)
        for block in blocks:
            self._complete(block, self._by_start[block.start])
        return edits

    def _as_slot(self, block: Block, index: int) -> list[Edit]:
        """A plain block for pymdownx.blocks, with a fence of its own length. A title stays where it is."""
        if not block.closing:
            return [Edit(block.start, block.body)]
        fence, blank = block.margin + "/" * (20 + block.depth), "\n" + block.margin.rstrip()
        header, closing = f"{fence} {SLOT} | {index}", Edit(*block.closing, fence)
        if block.name in TITLED and block.argument:
            start, end = block.title
            return [Edit(block.start, start, f"{header} {TITLE} "), Edit(end, block.body, blank), closing]
        if block.name == "figure" and not block.argument:
            header += f" {CAPTION}"
        end = self._ends_of_code.get(block.start, block.body + 1) - 1
        return [Edit(block.start, end, header + blank), closing]

    def _record(self, block: Block, place: Place) -> Record:
        problems = self._problems
        if block.label and not LABEL.fullmatch(block.label.value):
            cause = "a label is one word, of letters, digits and - _ : or ."
            problems.report(block.label.place, f"{cause}; rename it")
        if block.name in PARTS:
            return self._exercise(block, place)
        if block.name in ANSWERS:
            return self._part(block, place)
        if block.name == "figure" and block.argument:
            return FigureBlock(place, block.argument, block.options, block.label)
        for option in block.options:
            cause = f"this block has no option {option.name!r}"
            problems.report(option.place, f"{cause}; its only option is label")
        if block.name in STATEMENTS:
            return Statement(place, block.name, bool(block.argument), block.label)
        body = self._source.text[block.body : block.closing[0]] if block.closing else "!"
        if not re.match(r"[\s>]*[!<|\[\x02]", body):
            mend = "write `/// figure | name`, or put an image first in it"
            problems.report(place, f"this figure has neither a name nor a picture; {mend}")
        return FigureBlock(place, "", [], block.label)

    def _exercise(self, block: Block, place: Place) -> Record:
        problems, told = self._problems, len(self._problems)
        option = options_of(block, problems).get
        if block.name == "python":
            code = block.closing and only_code(block, self._lines_of(block), place, problems)
            return Cell(place, code, read_share(option("share"), problems)) if code else Record(place)
        draws = read_draws(option("draw"), problems)
        if block.name == "choice":
            if block.argument:
                problems.report(place, "a choice takes nothing after its name; put its text on the next line")
            return Choice(place, draws, has_faulty_option=len(problems) > told)
        digits = read_digits(option("digits"), problems)
        variables = read_variables(option("variables"), problems)
        if variables and digits is not None:
            problems.report(place, "a formula is compared to nine digits; remove the `digits` option")
        for name in {draw.name for draw in draws} & {variable.name for variable in variables}:
            problems.report(place, f"{name} is both drawn and a variable; rename one of them")
        is_faulty = len(problems) > told
        return Question(place, draws, block.argument, digits, variables, has_faulty_option=is_faulty)

    def _part(self, block: Block, place: Place) -> Record:
        owners = [name for name, parts in PARTS.items() if block.name in parts]
        if not (block.parent and block.parent.is_ours and block.parent.name in owners):
            mend = f"move it into a {' or '.join(f'`/// {name}`' for name in owners)}"
            self._problems.report(place, f"a {block.name} block is outside any {owners[0]}; {mend}")
            return Record(place)
        owner = self._by_start[block.parent.start]
        if isinstance(owner, Cell):
            return self._part_of_cell(block, place, owner)
        if not isinstance(owner, Exercise):
            return Record(place)
        if block.name == "mistake":
            owner.parts.append(Mistake(place, block.argument))
        elif block.name == "solution":
            owner.parts.append(Solution(place))
        elif block.argument:
            owner.parts.append(Proposal(place, block.name == "right", block.argument))
        else:
            self._problems.report(place, f"this option has no label; write `//// {block.name} | its label`")
            return Record(place)
        return owner.parts[-1]

    def _part_of_cell(self, block: Block, place: Place, cell: Cell) -> Record:
        if getattr(cell, block.name):
            self._problems.report(place, f"this cell already has a {block.name} block; merge the two")
        elif block.name == "tests" and block.closing:
            cell.tests = only_code(block, self._lines_of(block), place, self._problems)
        elif block.closing:
            cell.solution = code_among_prose(block, self._lines_of(block), place, self._problems)
            cell.solution_block = Solution(place)
            return cell.solution_block
        return Record(place)

    def _lines_of(self, block: Block) -> list[Line]:
        assert block.closing
        return lines_between(block.body, self._ends_of_code.get(block.start, block.closing[0]), self._source)

    def _complete(self, block: Block, record: Record) -> None:
        """What can be said of a block once its parts are read."""
        if isinstance(record, Exercise) and (record.draws or record.has_faulty_option) and block.closing:
            span = range(block.start + 1, block.closing[0])
            record.inside = [index for index, position in enumerate(self._positions) if position in span]
        is_reported = block.start in self._ends_of_code and any(
            record.place <= problem.place <= self._source.place_of((block.closing or block.title)[0])
            for problem in self._problems
        )
        if not is_reported and (lack := what_is_missing(record)):
            self._problems.report(record.place, lack)


def what_is_missing(record: Record) -> str:
    if isinstance(record, Question) and not any(isinstance(part, Solution) for part in record.parts):
        return "this question has no solution; add a `//// solution` block inside it"
    if isinstance(record, Choice):
        are_options = [isinstance(part, Proposal) for part in record.parts]
        if not any(isinstance(part, Proposal) and part.is_right for part in record.parts):
            return "this choice has no right option; add a `//// right | …` block inside it"
        if sum(are_options) < 2:
            return "this choice has a single option; add a `//// wrong | …` block inside it"
        if are_options != sorted(are_options, reverse=True):
            return "this choice has its solution before an option; move it to the end"
    if isinstance(record, Cell) and record.tests and not record.solution:
        return "this cell has tests and no solution; add a `//// solution` block, which proves them"
    if isinstance(record, Cell) and record.solution and not record.tests:
        return "this cell has a solution and no tests; add a `//// tests` block of asserts"
    return ""
