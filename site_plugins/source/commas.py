"""Which commas of a formula are decimal marks. docs/manual/syntax.md states the rule."""

import re
from collections.abc import Callable
from functools import lru_cache

from .records import MARKS

DIGITS_WITH_COMMAS = re.compile(r"(?<![0-9.])(?<!\{,\})[0-9]++(?:,[0-9]++)+")
TEXT_OR_INDEX = re.compile(r"\\text\w*\{[^{}]*\}|_\{[^{}]*\}|[_^][0-9]")
SPACING = re.compile(rf"\\(?:[,;:! ]|q?quad|left|right|[bB]igg?[lr]?)|[\s~{MARKS}]")
PLAIN_LIST = re.compile(r"[-+]?[\w\\]+(?:,[-+]?[\w\\]+)+")
BRACKET_OR_SEPARATOR = re.compile(r"\\[{}]|[()\[\],;]")
DOTS_OR_DECIMALS = re.compile(r",\s*\\[lc]?dots|\.[0-9]|\{,\}")
OPENS_A_FACTOR = re.compile(r"\\(?:times|cdot)\s*(?:\\left)?\(\s*-?$")
OPENS_A_CALL = re.compile(r"[A-Za-z}]\(-?$")
SETS_AN_INDEX = re.compile(r"(?<![\w\\])[ijklmn] *= *$")
NEARBY = 60
"""How many characters are read on each side of a comma. The limit keeps the time linear."""

Say = Callable[[int, str, bool], None]
"""Takes an offset into the TeX, a message, and whether that is only a note."""


def with_decimal_commas(tex: str, say: Say) -> str:
    """Write each decimal comma as `{,}`, and say which commas are in doubt."""
    masked = TEXT_OR_INDEX.sub(lambda found: "x" * len(found[0]), tex)
    brackets = innermost_brackets(masked)
    characters = list(tex)
    for found in DIGITS_WITH_COMMAS.finditer(masked):
        comma = masked.index(",", found.start())
        one, two = found[0].replace(",", "{,}"), found[0].replace(",", ", ")
        is_decimal = comma_is_decimal(masked, found, brackets.get(comma))
        if is_decimal is None:
            say(found.start(), f"`{found[0]}` could be one number or two; write `{one}` or `{two}`", False)
        elif is_surprising(masked, found, is_decimal):
            read, mend = ("one number", two) if is_decimal else ("two numbers", one)
            say(found.start(), f"`{found[0]}` is read as {read}; if you mean otherwise, write `{mend}`", True)
        if is_decimal:
            characters[comma] = "{,}"
    return "".join(characters)


def comma_is_decimal(tex: str, found: re.Match[str], brackets: tuple[int, int] | None) -> bool | None:
    """Whether these digits are one number, by the manual's rules in their order; None if we cannot tell."""
    before, after = neighbours(tex, found)
    if found[0].count(",") > 1 or DOTS_OR_DECIMALS.match(after):
        return False
    if brackets is None:
        return True
    inside, is_list = read_brackets(tex, *brackets)
    # French separates coordinates with ";", and no integer is written 05 or −0.
    if ";" in inside or ",0" in found[0][:-1] or re.fullmatch(r"-0,[0-9]+", inside):
        return True
    if is_list:
        return bool(OPENS_A_FACTOR.search(before)) and inside.count(",") == 1
    # Without a function's name before it, a bracket that holds a sum is a factor, not a list of arguments.
    outside = SPACING.sub("", tex[max(0, brackets[0] - NEARBY) : brackets[0] - 1])
    outside = re.sub(r"\\(?:times|cdot)$", "", outside)
    follows_a_name = re.search(r"[A-Za-z}]$", outside)
    return None if follows_a_name else True


def is_surprising(tex: str, found: re.Match[str], is_decimal: bool) -> bool:
    """Whether authors often mean the other reading here, as in f(0,5), i=1,2 and n^{1,58}."""
    before, after = neighbours(tex, found)
    if not is_decimal:
        return found[0].count(",") == 1 and bool(OPENS_A_CALL.search(before)) and after.startswith(")")
    is_index = bool(SETS_AN_INDEX.search(before)) and len(found[0]) == len("1,2")
    return is_index or (before.endswith("^{") and after.startswith("}"))


def neighbours(tex: str, found: re.Match[str]) -> tuple[str, str]:
    return tex[max(0, found.start() - NEARBY) : found.start()], tex[found.end() : found.end() + NEARBY]


@lru_cache(maxsize=16)  # Each comma of a long list asks for the same brackets.
def read_brackets(tex: str, start: int, end: int) -> tuple[str, bool]:
    """What the brackets hold, without its spacing, and whether that is a plain list."""
    inside = SPACING.sub("", tex[start:end])
    return inside, bool(PLAIN_LIST.fullmatch(inside))


def innermost_brackets(tex: str) -> dict[int, tuple[int, int]]:
    """For each separator's position, the span inside the brackets around it."""
    opened: list[re.Match[str]] = []
    waiting: list[int] = []  # The separators whose brackets are not yet closed.
    spans: dict[int, tuple[int, int]] = {}
    last_separator = -1
    for sign in BRACKET_OR_SEPARATOR.finditer(tex):
        if sign[0] in ",;":
            last_separator = sign.start()
            waiting.append(last_separator)
            continue
        # The brackets of a French interval may face either way: ]0 ; 1[.
        in_interval = opened and opened[-1][0] in "[]" and last_separator >= opened[-1].end()
        closes = sign[0] in (")", "]", r"\}") or (sign[0] == "[" and in_interval)
        if opened and closes:
            start = opened.pop().end()
            while waiting and waiting[-1] >= start:
                spans[waiting.pop()] = (start, sign.start())
        else:
            opened.append(sign)
    return spans
