"""Turn the blocks that the scanner found into records and slots, and refuse those that make no sense."""

import ast
import re

from ..problems import Place, Problems
from .blocks import STATEMENTS, Block
from .records import MOST_DIGITS, Cell, FigureBlock, Mistake, Option, Question, Record, Solution, Statement
from .slots import CAPTION, SLOT, TITLE
from .text import Edit, Text

OPENING = re.compile(r"(?P<margin>[ >]*)(?P<fence>`{3,}|~{3,})")
LABEL = re.compile(r"[\w:.-]+")


def read_blocks(blocks: list[Block], source: Text, records: list[Record], problems: Problems) -> list[Edit]:
    """Add a record for each block, and give the edits that make it a slot."""
    questions: dict[int, Question] = {}
    edits = []
    for block in blocks:
        edits += as_slot(block, len(records))
        records.append(record := read_record(block, source, questions, problems))
        if isinstance(record, Question):
            questions[block.start] = record
    for question in questions.values():
        if not any(isinstance(part, Solution) for part in question.parts):
            mend = "add a `//// solution` block inside it"
            problems.report(question.place, f"this question has no solution; {mend}")
    return edits


def as_slot(block: Block, index: int) -> list[Edit]:
    """A plain block for pymdownx.blocks, with a fence of its own length. A title stays where it is."""
    if not block.closing:
        return [Edit(block.start, block.body)]
    fence, blank = block.margin + "/" * (20 + block.depth), "\n" + block.margin.rstrip()
    header, closing = f"{fence} {SLOT} | {index}", Edit(*block.closing, fence)
    if block.name in STATEMENTS and block.argument:
        start, end = block.title
        return [Edit(block.start, start, f"{header} {TITLE} "), Edit(end, block.body, blank), closing]
    if block.name == "figure" and not block.argument:
        header += f" {CAPTION}"
    end = block.closing[0] - 1 if block.name == "python" else block.body
    return [Edit(block.start, end, header + blank), closing]


def read_record(block: Block, source: Text, questions: dict[int, Question], problems: Problems) -> Record:
    """A faulty block gets a bare record, and shows its content alone."""
    place = source.place_of(block.start)
    if block.label and not LABEL.fullmatch(block.label.value):
        problems.report(
            block.label.place, "a label is one word, of letters, digits and - _ : or .; rename it"
        )
    if block.name == "figure" and block.argument:
        return FigureBlock(place, block.argument, block.options, block.label)
    if block.name == "question":
        return Question(place, block.argument, read_digits(block.options, problems))
    for option in block.options:
        problems.report(option.place, f"this block has no option {option.name!r}; its only option is label")
    if block.name == "figure":
        if block.closing and not re.match(r"[\s>]*[!<|\[\x02]", source.text[block.body : block.closing[0]]):
            mend = "write `/// figure | name`, or put an image first in it"
            problems.report(place, f"this figure has neither a name nor a picture; {mend}")
        return FigureBlock(place, "", [], block.label)
    if block.name in STATEMENTS:
        return Statement(place, block.name, bool(block.argument), block.label)
    if block.name == "python":
        return read_cell(block, source, problems) or Record(place)
    if not (block.parent and (question := questions.get(block.parent.start))):
        problems.report(place, f"a {block.name} block is outside any question; move it into one")
        return Record(place)
    question.parts.append(Mistake(place, block.argument) if block.name == "mistake" else Solution(place))
    return question.parts[-1]


def read_digits(options: list[Option], problems: Problems) -> int | None:
    digits = None
    for place, name, value in options:
        if name != "digits":
            problems.report(place, f"a question has no option {name!r}; its only option is digits")
        elif value not in map(str, range(MOST_DIGITS + 1)):
            mend = f"use a whole number from 0 to {MOST_DIGITS}"
            problems.report(place, f"digits: {value} is out of range; {mend}")
        else:
            digits = int(value)
    return digits


def read_cell(block: Block, source: Text, problems: Problems) -> Cell | None:
    if not block.closing:
        return None
    lines = source.lines[source.row_of(block.body) + 1 : source.row_of(block.closing[0])]
    typed = [(text, line.place.down(rank)) for line in lines for rank, text in enumerate(line.typed)]
    filled = [rank for rank, (text, _) in enumerate(typed) if text.strip(" >")]
    place = source.place_of(block.start)
    opening = OPENING.match(typed[filled[0]][0]) if filled else None
    if not opening or block.argument:
        problems.report(
            place, "a python block holds one fenced code block and nothing else; put the code in ```"
        )
        return None
    fence_place, inside = typed[filled[0]][1], [text for text, _ in typed[filled[0] + 1 : filled[-1]]]
    code = "\n".join(text[len(opening["margin"]) :] for text in inside)
    if len(filled) < 2 or typed[filled[-1]][0].strip(" >") != opening["fence"] or has_run_on(code):
        report_open_fence(fence_place, opening["fence"], inside, problems)
        return None
    return Cell(place, code, fence_place.down(1))


def has_run_on(code: str) -> bool:
    """A fence left open ends at the next one, and takes its block's last line with it."""
    if not re.search(r"(?m)^ */{3,} *$", code):
        return False
    try:
        ast.parse(code)
    except (SyntaxError, ValueError):
        return True
    return False


def report_open_fence(place: Place, fence: str, inside: list[str], problems: Problems) -> None:
    if any(text.strip(" >") == fence for text in inside):
        problems.report(
            place, "a python block holds one fenced code block and nothing else; move the text out"
        )
    else:
        problems.report(
            place, f"this code fence is never closed; end the code with {fence}, before the `///`"
        )
