"""Gather a line's tokens into groups, one for each pair of brackets."""

from typing import NamedTuple

from .glyphs import CLOSE, OPENERS, WALL
from .tokens import BOUNDARIES, Kind, Token

BARS = "|‖"
CLOSERS = dict(zip("([{|‖⌊⌈⟨⟦", ")]}|‖⌋⌉⟩⟧", strict=True)) | dict.fromkeys(OPENERS, CLOSE)
WANTS_OPERAND = {Kind.SIGN, Kind.TIMES, Kind.OVER, Kind.POWER, Kind.ROOT, Kind.FUNCTION}


class Group(NamedTuple):
    """What stands between two brackets. It has a token's fields, with the opening bracket as its `text`."""

    kind: Kind
    text: str
    start: int
    end: int
    is_spaced: bool
    items: "list[Token | Group]"


Item = Token | Group


def grouped(tokens: list[Token]) -> list[Item]:
    """A bracket with no partner, as in a) or ]0 ; 1], is punctuation. A lone bar is an unknown operator."""
    opened_by = pairs(tokens)
    openers = set(opened_by.values())
    levels: list[list[Item]] = [[]]
    for rank, token in enumerate(tokens):
        if rank in openers:
            levels.append([])
        elif rank in opened_by:
            opener, items = tokens[opened_by[rank]], levels.pop()
            levels[-1].append(Group(*opener._replace(end=token.end), items))
        elif token.kind is Kind.BRACKET:
            levels[-1].append(token._replace(kind=Kind.UNKNOWN if token.text in BARS else Kind.STOP))
        else:
            levels[-1].append(token)
    return levels[0]


def pairs(tokens: list[Token]) -> dict[int, int]:
    """For the rank of each bracket that closes another, give the rank of that other."""
    opened_by: dict[int, int] = {}
    waiting: list[int] = []

    def give_up(brackets: str) -> None:
        while waiting and tokens[waiting[-1]].text in brackets:
            waiting.pop()

    for rank, token in enumerate(tokens):
        if token.text in (CLOSE, WALL):
            give_up("([{|‖⌊⌈⟨⟦")
        if token.kind is not Kind.BRACKET:
            continue
        if token.text not in CLOSERS:
            give_up(BARS)
        last = tokens[rank - 1]
        follows_operand = last.kind not in WANTS_OPERAND | BOUNDARIES and rank - 1 not in waiting[-1:]
        may_close = follows_operand or token.text not in BARS or last.kind is Kind.WORD
        if waiting and may_close and CLOSERS[tokens[waiting[-1]].text] == token.text:
            opened_by[rank] = waiting.pop()
        elif token.text in CLOSERS:
            waiting.append(rank)
    return opened_by
