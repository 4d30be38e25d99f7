"""The numbers of a paragraph. Each must have a known form and known boundaries, or it is in doubt."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from ..numerals import grammar
from .glyphs import (
    CHECK,
    CLOSE,
    END_OF_FRACTION,
    FRACTION,
    LOWERED,
    MINUS,
    OPEN,
    RAISED,
    THIN,
    UNKNOWN,
    WALL,
)
from .operands import Operand, acted_on, groups
from .signs import SPACES, before, sign_before

SPELLING = "write it out, with one decimal mark and a digit before it"
TOUCHING = "it touches other digits or an unknown character; set it apart with a word or a sign"
DASH = "join a minus sign to its number, put a blank line before a list, or use other punctuation"

# Any script's digits; and raised ones that belong to nothing, unlike those of s⁻¹ and ¹⁴C.
DIGIT = re.compile(rf"\d|(?<=[{WALL}{SPACES}(])[{RAISED[:12]}]++(?!\w)")
# 1,5 . 10³ and ³⁄₂ × 10³: a power of ten that the grammar has not joined to what comes before.
FACTOR = re.compile(rf"[0-9{END_OF_FRACTION}][ {THIN}]*[.×·⋅]?[ {THIN}]*$")
MORE_DIGITS = re.compile(r"(?:[.,'’‘_][0-9]+)+")
# After a check, or a stacked fraction: what would carry the number on.
CARRIES_ON = re.compile(
    rf"[{CHECK}{END_OF_FRACTION}]*(?:[.,]?{CHECK}*[0-9]|[ {THIN}]?{FRACTION}|[.,]?{OPEN}[0-9]+{CLOSE}(?!∕))"
    rf"|{CHECK}+[ {THIN}]{CHECK}*[0-9]{{3}}(?![0-9])|{END_OF_FRACTION}[{SPACES}]*%"
)
SLASH = re.compile(rf"[ {THIN}]*[/⁄][ {THIN}]*[-−{MINUS}]?")


class Written(NamedTuple):
    """`unit` is the worth of the last digit. A `doubt` forbids checking. A fraction has two `terms`."""

    start: int
    end: int
    text: str
    value: Fraction = Fraction(0)
    unit: Fraction = Fraction(0)
    doubt: str = ""
    terms: "tuple[Written, ...]" = ()
    operand: Operand | None = None
    is_whole_operand: bool = False


def numbers_in(text: str) -> list[Written]:
    """`text` starts with a WALL."""
    numbers: list[Written] = []
    position = 0
    while found := DIGIT.search(text, position):
        start, position = found.span()
        if found[0].isascii():
            number = read_at(text, start)
            position = number.end
            if is_in_a_name(text, start):
                continue
            if numbers and "%" not in numbers[-1].text and SLASH.fullmatch(text, numbers[-1].end, start):
                number = over(text, numbers.pop(), number)
            numbers.append(number)
        else:
            numbers.append(Written(start, position, found[0], doubt="write it in plain digits"))
    return with_operands(text, numbers)


def is_in_a_name(text: str, start: int) -> bool:
    """x2 and L_2 are names. 3x4 and 1h30 are not, and are in doubt."""
    at = start
    while text[at - 1].isalnum() or text[at - 1] == "_":
        at -= 1
        if start - at > 40:
            return False
    return (
        at < start
        and not text[at].isnumeric()
        and any(c.isalpha() and c not in RAISED + LOWERED for c in text[at:start])
    )


def read_at(text: str, start: int) -> Written:
    found = grammar.MAGNITUDE.match(text, start)
    assert found
    more = MORE_DIGITS.match(text, found.end())
    end = (more or found).end()
    role, edge = sign_before(text, start)
    shown = ("−" if role == "sign" else text[edge:start]) + text[start:end]
    number = Written(edge, end, shown.replace(MINUS, "−").replace(THIN, " "))
    try:
        value, unit = grammar.magnitude(found)
    except ValueError:
        return number._replace(doubt=SPELLING)
    doubt = SPELLING if more else DASH if role == "doubt" else boundary_doubt(text, start, end)
    if found["power_alone"] and FACTOR.search(text[max(0, start - 8) : start]):
        doubt = doubt or "write the number before it as in 1,5 × 10³"
    return number._replace(value=-value if role == "sign" else value, unit=unit, doubt=doubt)


def boundary_doubt(text: str, start: int, end: int) -> str:
    at = before(text, start)
    left, further = text[at], text[before(text, at)]
    if left in ".,":
        return "" if further.isalpha() or further in ".)]" else SPELLING
    if left == FRACTION:
        at = before(text, at, " " + THIN if text[at - 1] == THIN else "")
        left = text[at]
    touches = left.isnumeric() or left in (END_OF_FRACTION, UNKNOWN) or (left.isalpha() and further.isdigit())
    right = text[end : end + 1] or " "
    is_unknown = any(unicodedata.category(c) in ("Mn", "Me", "Cf", "Cn") for c in (left, right))
    is_other_digit = right.isnumeric() and right not in RAISED + LOWERED
    return TOUCHING if touches or is_unknown or is_other_digit or CARRIES_ON.match(text, end) else ""


def over(text: str, above: Written, below: Written) -> Written:
    """A fraction. In 2 1/2, the reader would join it to the whole number before it."""
    shown = f"{above.text}/{below.text}"
    is_mixed = re.search(
        rf"(?<![0-9.,/])[0-9]+{CHECK}*[ {THIN}]{FRACTION}?$", text[max(0, above.start - 20) : above.start]
    )
    doubt = above.doubt or below.doubt or (TOUCHING if is_mixed and above.value >= 0 else "")
    if above.terms or not below.value or "%" in shown:
        doubt = doubt or "it is no plain fraction; check each of its numbers"
    value = Fraction(0) if doubt else above.value / below.value
    return Written(above.start, below.end, shown, value, Fraction(0), doubt, (above, below))


def with_operands(text: str, numbers: list[Written]) -> list[Written]:
    """Each number gets what acts on it: directly, or else on the innermost group around it."""
    waiting, around = sorted(groups(text), reverse=True), list[Operand]()
    result = []
    for number in numbers:
        while waiting and waiting[-1].start <= number.start:
            around.append(waiting.pop())
        while around and around[-1].end < number.end:
            around.pop()
        operand = acted_on(text, number.start, number.end) or (around[-1] if around else None)
        if operand:
            rest = text[operand.start : number.start][-20:] + text[number.end : operand.end][:20]
            is_whole = not rest.strip(f"{SPACES}{CHECK}{FRACTION}{END_OF_FRACTION}()")
            number = number._replace(operand=operand, is_whole_operand=is_whole)
        result.append(number)
    return result
