"""The rows of `aligned` and its like as one line, in which a calculation goes on from row to row."""

import re

from .glyphs import ASIDE, EQUALS, GAP, MINUS, THIN, UNKNOWN, UNREAD_EQUALS, group
from .tokens import FUNCTION

BLANK = THIN + GAP + " "
RELATIONS = EQUALS + UNREAD_EQUALS + "<>≤≥⩽⩾≠≡"
OPERATORS = tuple(RELATIONS + "+×⋅·∗÷/")
"""No calculation starts with one of these, or ends with one."""
RELATION = re.compile(f"[{RELATIONS}]")
COMMENT = re.compile(rf"[{BLANK}(]*(?!{FUNCTION.pattern})[^\W\d_]{{2}}[^{RELATIONS}]*")
"""A row of words, between two steps of a calculation."""


def joined_rows(rows: list[list[str]]) -> str:
    """Join each row to the one before if it carries it on, and set a gap between them otherwise."""
    line, last = [], ""
    for cells in rows:
        own, others = ("", cells) if last and COMMENT.fullmatch("".join(cells)) else parted(cells)
        if not own and others:
            line.append(group(ASIDE, GAP.join(others)))
            continue
        line += [between(last, own, is_indented=not (cells and cells[0].strip(BLANK))), own]
        if others:
            line.append(group(ASIDE, joined_rows([others])))
        last = own or last
    return "".join(line)


def parted(cells: list[str]) -> tuple[str, list[str]]:
    """Give the row's first calculation, and the cells after it: a comment, or another column of equations."""
    own, is_equation = "", any(map(RELATION.search, cells))
    for rank, cell in enumerate(cell.strip(BLANK) for cell in cells):
        is_open = not own or own.endswith((*OPERATORS, MINUS))
        is_first_side = is_equation and not RELATION.search(own) and cell[:1] in ("", MINUS)
        if not (is_open or is_first_side or cell.startswith(OPERATORS) or cell == MINUS):
            is_unsure = is_equation and cell.startswith(MINUS)
            return own + UNKNOWN * is_unsure, cells[rank:]
        own += cell
    return own, []


def between(last: str, row: str, *, is_indented: bool) -> str:
    """What stands between two rows. A minus may start an equation, or go on with a sum."""
    if not last or last.endswith((*OPERATORS, MINUS)) or row.startswith(OPERATORS):
        return ""
    if row.startswith(MINUS) and RELATION.search(last):
        if not RELATION.search(row):
            return ""
        return UNKNOWN if is_indented else GAP
    return GAP
