"""Where a number is only part of what the reader sees: the 2 of √2, of 2!, of ln 2 or of π/2."""

import re
from bisect import bisect
from typing import NamedTuple

from .glyphs import (
    CHECK,
    CLOSE,
    END_OF_FRACTION,
    END_OF_OPERAND,
    END_OF_WORDS,
    FRACTION,
    LOWERED,
    OPEN,
    RAISED,
    THIN,
    VARIABLE,
)
from .signs import SPACES, before, dash_before, ends_operand

FUNCTION = re.compile(rf"(?<![^\W\d_])(?:ln|lo?g|exp|(?:arc)?(?:sin|cos|tan|cot)h?)[{LOWERED}{RAISED}]*$")
AFTER = re.compile(rf"[{CHECK}{END_OF_FRACTION}]*(?:[{RAISED}]|!(?! [A-ZÀ-Ý]| ?$)|[ {THIN}]?(?:\^|\*\*))")
EQUALS = re.compile(rf"[{SPACES}{END_OF_OPERAND}°]*[=≈≃]")
PAIRS = {OPEN: CLOSE, "(": ")", "⌊": "⌋", "⌈": "⌉"}
BRACKET = re.compile(f"[{''.join(PAIRS)}{''.join(PAIRS.values())}|]")


class Operand(NamedTuple):
    """Something acts on text[start:end]. A check that stands before `seen_from` is still inside it.

    One that is `stated`, as in √4 = 2, is plainly the input of the result that follows.
    """

    start: int
    end: int
    seen_from: int
    stated: bool


def operator_before(text: str, start: int) -> bool:
    at = before(text, start, SPACES + FRACTION)
    if text[at] in "/⁄":
        # Not 5 L/100 km nor x/2, nor a denominator whose numerator has a check of its own.
        left = before(text, at, SPACES + END_OF_OPERAND)
        is_constant = (
            ends_operand(text, left)
            and text[left] not in "%" + END_OF_WORDS
            and not VARIABLE.match(text, left)
        )
        return is_constant and CHECK not in text[left:at]
    if text[at] == "[":
        return dash_before(text, at)[0] == "sign"
    is_power = text[at] == "^" or text[at - 1 : at + 1] in ("**", "^{")
    return is_power or text[at] in "√∛∜" or bool(FUNCTION.search(text[max(0, at - 12) : at + 1]))


def acted_on(text: str, start: int, end: int) -> Operand | None:
    """For a number with no brackets of its own."""
    if operator_before(text, start):
        return Operand(start, end, start, bool(EQUALS.match(text, end)))
    after = AFTER.match(text, end)
    return Operand(start, end, after.end(), stated=False) if after else None


def groups(text: str) -> list[Operand]:
    """Brackets and bars that hold no variable, and that something acts on: they show another number."""
    found, opened = [], list[int]()
    symbols = [symbol.start() for symbol in VARIABLE.finditer(text)]
    for bracket in BRACKET.finditer(text):
        at, character = bracket.start(), bracket[0]
        last = text[opened[-1]] if opened else ""
        if character == PAIRS.get(last) or character == last == "|":
            start = opened.pop()
            has_variable = bisect(symbols, start) < bisect(symbols, at)
            if not has_variable and (operand := group(text, start, at)):
                found.append(operand)
        elif character in PAIRS or (character == "|" and text[at + 1 : at + 2] != " "):
            opened.append(at)
        elif character == CLOSE and OPEN in (text[start] for start in opened[-20:]):
            while text[start := opened.pop()] != OPEN:  # Brackets that were left open inside it.
                pass
            found.append(Operand(start + 1, at, at + 1, stated=False))
    return found


def group(text: str, opening: int, closing: int) -> Operand | None:
    stated = bool(EQUALS.match(text, closing + 1))
    if text[opening] != "(" or operator_before(text, opening) or dash_before(text, opening)[0] == "sign":
        return Operand(opening + 1, closing, closing + 1, stated)
    after = AFTER.match(text, closing + 1)
    return Operand(opening + 1, closing, after.end(), stated=False) if after else None
