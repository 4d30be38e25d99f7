"""The fenced Python of a cell, of its tests and of its solution, as it was typed."""

import ast
import re

from ..problems import Place, Problems
from .blocks import Block
from .records import Code
from .text import Line, Text

OPENING = re.compile(r"(?P<margin>[ >]*)(?P<fence>`{3,}|~{3,})")


def lines_between(start: int, end: int, source: Text) -> list[Line]:
    return source.lines[source.row_of(start) + 1 : source.row_of(end)]


def only_code(block: Block, lines: list[Line], place: Place, problems: Problems) -> Code | None:
    typed = [(text, line.place.down(rank)) for line in lines for rank, text in enumerate(line.typed)]
    filled = [rank for rank, (text, _) in enumerate(typed) if text.strip(" >")]
    opening = OPENING.match(typed[filled[0]][0]) if filled else None
    rule = f"a {block.name} block holds one fenced code block and nothing else"
    if not opening or block.argument:
        problems.report(place, f"{rule}; put the code in ```")
        return None
    fence, fence_place = opening["fence"], typed[filled[0]][1]
    inside = [text for text, _ in typed[filled[0] + 1 : filled[-1]]]
    code = "\n".join(text[len(opening["margin"]) :] for text in inside)
    is_closed = len(filled) > 1 and typed[filled[-1]][0].strip(" >") == fence
    if is_closed and not has_run_on(code):
        return Code(code, fence_place.down(1))
    if any(text.strip(" >") == fence for text in inside):
        problems.report(fence_place, f"{rule}; move the text out")
    else:
        mend = f"end the code with {fence}, before the `{'/' * block.slashes}`"
        problems.report(fence_place, f"this code fence is never closed; {mend}")
    return None


def code_among_prose(block: Block, lines: list[Line], place: Place, problems: Problems) -> Code | None:
    """A solution may explain itself."""
    fenced = [line for line in lines if line.typed and OPENING.match(line.typed[0])]
    if len(fenced) != 1:
        cause = f"a cell's solution needs one fenced code block, and has {len(fenced)}"
        problems.report(place, f"{cause}; put the whole program in one ```")
        return None
    return only_code(block, fenced, place, problems)


def has_run_on(code: str) -> bool:
    """A fence left open ends at the next one, and takes its block's last line with it."""
    if not re.search(r"(?m)^ */{3,} *(?:tests|solution)? *$", code):
        return False
    try:
        ast.parse(code)
    except (SyntaxError, ValueError):
        return True
    return False
