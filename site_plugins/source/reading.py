"""Turn the blocks that the scanner found into records, and refuse those that make no sense."""

import re
from collections.abc import Callable

from ..problems import Place, Problems
from .blocks import Block
from .records import MOST_DIGITS, Cell, FigureBlock, Mistake, Option, Question, Record, Solution

FENCED = re.compile(
    r"[\s>]*?\n(?P<margin>[ >]*)(?P<fence>`{3,}|~{3,}).*\n(?P<code>(?s:.*?))\n[ >]*(?P=fence)[\s>]*"
)


def read_records(
    blocks: list[Block], text: str, place_of: Callable[[int], Place], problems: Problems
) -> list[Record | None]:
    """One for each block, or None for a faulty one."""
    records: dict[int, Record | None] = {}
    for block in blocks:
        place = place_of(block.start)
        options = [Option(place_of(at), name, value) for name, (at, value) in block.options.items()]
        record: Record | None = None
        if block.name == "figure":
            record = FigureBlock(place, block.argument, options)
        elif block.name == "question":
            record = Question(place, block.argument, read_digits(options, problems))
            if not any(child.name == "solution" for child in block.children):
                problems.report(place, "this question has no solution; add a `//// solution` block inside it")
        elif block.name == "python":
            record = read_cell(block, text, place_of, problems)
        elif block.parent and isinstance(question := records.get(block.parent.start), Question):
            record = Mistake(place, block.argument) if block.name == "mistake" else Solution(place)
            question.parts.append(record)
        else:
            problems.report(place, f"a {block.name} block is outside any question; move it into one")
        records[block.start] = record
    return list(records.values())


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


def read_cell(block: Block, text: str, place_of: Callable[[int], Place], problems: Problems) -> Cell | None:
    if not block.closing:
        return None
    body = FENCED.fullmatch(text, block.body, block.closing[0])
    if not body or block.argument:
        cause = "a python block holds one fenced code block and nothing else"
        problems.report(place_of(block.start), f"{cause}; put the code in ```")
        return None
    code = "\n".join(line[len(body["margin"]) :] for line in body["code"].split("\n"))
    return Cell(place_of(block.start), code, place_of(body.start("code")))
