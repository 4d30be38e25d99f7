"""Read a line as a person does: find its expressions, and the equalities between them.

Nothing is refused here. What the grammar does not know becomes a node with no value, whose parts keep theirs.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from . import glyphs
from .brackets import Group, Item, grouped
from .expressions import Node, combined, is_one_number
from .glyphs import CHECK, FORMULA
from .grammar import DEEPEST, Expression, too_deep
from .tokens import BOUNDARIES, Kind, Token, tokens_of

INFIX = {Kind.EQUALS, Kind.TIMES, Kind.OVER}
GROUPS = {
    **dict.fromkeys("([" + glyphs.BRACES, "brackets"),
    **{"{": "set", "|": "abs", "‖": "norm", "⌊": "floor", "⌈": "ceiling"},
    **{glyphs.FRACTION: "fraction", glyphs.ROOT: "root", glyphs.BINOMIAL: "binomial"},
    **{glyphs.STRUCK: "struck", glyphs.INDEX: "index"},
}


class Equality(NamedTuple):
    """`rank` counts the line's equals signs. A side that is not there is a blank node."""

    left: Node
    sign: Token
    right: Node
    rank: int


class Line(NamedTuple):
    """`text` is without the marks, whose positions in it are in `marks`. `expressions` are the outermost."""

    text: str
    marks: list[int]
    expressions: list[Node]
    equalities: list[Equality]


@lru_cache(maxsize=4096)
def parse(marked: str) -> Line:
    """`marked` starts with a WALL."""
    text = re.sub(f"[{CHECK}{FORMULA}]", "", marked)
    marks = [found.start() - rank for rank, found in enumerate(re.finditer(f"[{CHECK}{FORMULA}]", marked))]
    parser = Parser(tokens_of(text))
    expressions = parser.sides(grouped(parser.tokens), depth=0) + parser.asides
    return Line(text, marks, expressions, sorted(parser.equalities, key=lambda equality: equality.rank))


class Parser:
    """Parts a line, and each of its groups, into the sides that words, punctuation and relations leave."""

    def __init__(self, tokens: list[Token]) -> None:
        self.tokens, self.equalities, self.asides = tokens, list[Equality](), list[Node]()
        signs = (token for token in tokens if token.kind is Kind.EQUALS)
        self._ranks = {sign: rank for rank, sign in enumerate(signs)}

    def sides(self, items: Sequence[Item], depth: int) -> list[Node]:
        """Read each run of items between two boundaries as one expression."""
        sides, sign = list[Node](), None
        for is_boundary, run in groupby(self._tidied(items, depth), lambda item: item.kind in BOUNDARIES):
            together = list(run)
            if is_boundary:
                sign = together[0] if len(together) == 1 and sides else None
                continue
            side = Expression(together, self.group, depth).whole()
            if isinstance(sign, Token) and sign.kind is Kind.EQUALS:
                self.equalities.append(Equality(sides[-1], sign, side, self._ranks[sign]))
            sides.append(side)
        return sides

    def _tidied(self, items: Sequence[Item], depth: int) -> list[Item]:
        """Take out the asides, and the gaps across which a calculation plainly goes on."""
        kept: list[Item] = []
        for item in items:
            is_remark = isinstance(item, Group) and item.text == "(" and is_worded(item)
            if isinstance(item, Group) and (is_remark or item.text == glyphs.ASIDE):
                self.asides.append(self.group(item, depth + 1))
                kept += [Token(Kind.WORD, "", item.start, item.end)] * is_remark
                continue
            goes_on = item.kind in INFIX or item.text == "+"
            while goes_on and kept and kept[-1].kind is Kind.GAP:
                kept.pop()
            if item.kind is Kind.GAP and kept and kept[-1].kind in INFIX | {Kind.SIGN}:
                if kept[-1].kind is Kind.SIGN and len(kept) > 1 and kept[-2].kind is Kind.GAP:
                    del kept[-2]
                continue
            kept.append(item)
        return kept

    def group(self, group: Group, depth: int) -> Node:
        if depth > DEEPEST:
            return too_deep(group.items, group.start, group.end)
        operation, span = GROUPS.get(group.text, "opaque"), (group.start, group.end)
        if group.text == glyphs.MATRIX:
            rows = (self._cells(row, depth, group.start) for row in parted(group.items, glyphs.NEXT_ROW))
            return combined("matrix", [combined("row", cells) for cells in rows], *span)
        cells = self._cells(group.items, depth, group.start)
        is_one_in_square_brackets = group.text == "[" and is_one_number(cells[0])  # A citation, or a floor.
        if group.text in "([" and (len(cells) > 1 or is_one_in_square_brackets):
            operation = "list"
        elif operation == "brackets" and len(cells) > 1:
            operation = "opaque"
        return combined(operation, cells, *span)

    def _cells(self, items: Sequence[Item], depth: int, start: int) -> list[Node]:
        """Read a group's content: one node for each of its cells, or for each term of its list."""
        has_cells = any(item.text == glyphs.NEXT for item in items)
        cells = []
        for cell in parted(items, glyphs.NEXT if has_cells else ",;"):
            sides = self.sides(cell, depth)
            is_plain = len(sides) == 1 and all(item.kind not in BOUNDARIES - {Kind.GAP} for item in cell)
            span = (cell[0].start, cell[-1].end) if cell else (start, start)
            cells.append(sides[0] if is_plain else combined("unknown", sides, *span))
        return cells


def is_worded(group: Group) -> bool:
    """Whether it is a remark in brackets, which stands in the sentence as a word does."""
    return bool(group.items) and group.items[0].kind is Kind.WORD and len(group.items[0].text) > 1


def parted(items: Sequence[Item], separators: str) -> list[list[Item]]:
    parts: list[list[Item]] = [[]]
    for item in items:
        if item.kind is Kind.SEPARATOR and item.text in separators:
            parts.append([])
        else:
            parts[-1].append(item)
    return parts
