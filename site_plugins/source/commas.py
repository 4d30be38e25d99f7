"""Which commas of a formula are decimal marks. docs/manual/syntax.md states the rule."""

import re
from bisect import bisect
from collections.abc import Callable
from functools import lru_cache

COMMA = re.compile(r"(?<![0-9.])(?<!\{,\})[0-9]++(?:,[0-9]++)+")
TEXT_OR_INDEX = re.compile(r"\\text\w*\{[^{}]*\}|_\{[^{}]*\}|[_^][0-9]")
SPACING = re.compile("\\\\(?:[,;:! ]|q?quad|left|right|[bB]igg?[lr]?)|[\\s~\U000f0000-\U000ffffd]")
SIMPLE_LIST = re.compile(r"[-+]?[\w\\]+(?:,[-+]?[\w\\]+)+")
BRACKET = re.compile(r"\\[{}]|[()\[\],;]")
NEARBY = 60


def mark_decimal_commas(tex: str, say: Callable[[int, str, bool], None]) -> str:
    hidden = TEXT_OR_INDEX.sub(lambda found: "x" * len(found[0]), tex)
    brackets = innermost_brackets(hidden)
    characters = list(tex)
    for found in COMMA.finditer(hidden):
        comma, one, two = (
            hidden.index(",", found.start()),
            found[0].replace(",", "{,}"),
            found[0].replace(",", ", "),
        )
        is_decimal = comma_is_decimal(hidden, found, brackets.get(comma))
        if is_decimal is None:
            say(found.start(), f"`{found[0]}` could be one number or two; write `{one}` or `{two}`", False)
        elif is_surprising(hidden, found, is_decimal):
            read, mend = ("one number", two) if is_decimal else ("two numbers", one)
            say(found.start(), f"`{found[0]}` is read as {read}; if you mean otherwise, write `{mend}`", True)
        if is_decimal:
            characters[comma] = "{,}"
    return "".join(characters)


def comma_is_decimal(tex: str, found: re.Match[str], brackets: tuple[int, int] | None) -> bool | None:
    """Outside brackets, yes. In brackets, no for a plain list such as (0,1); None when we cannot tell."""
    before, after = near(tex, found)
    if found[0].count(",") > 1 or re.match(r",\s*\\[lc]?dots|\.[0-9]|\{,\}", after):
        return False
    if brackets is None:
        return True
    inside, is_list = content_of(tex, *brackets)
    # No integer is written −0 or 05, French separates coordinates with ";", and a factor is no pair.
    if ";" in inside or ",0" in found[0][:-1] or re.fullmatch(r"-0,[0-9]+", inside):
        return True
    if is_list:
        return bool(re.search(r"\\(?:times|cdot)\s*(?:\\left)?\(\s*-?$", before)) and inside.count(",") == 1
    # Without a function's name before it, a bracket that holds a sum is a factor, not a list of arguments.
    outside = SPACING.sub("", tex[max(0, brackets[0] - NEARBY) : brackets[0] - 1])
    return None if re.search(r"[A-Za-z}]$", re.sub(r"\\(?:times|cdot)$", "", outside)) else True


def is_surprising(tex: str, found: re.Match[str], is_decimal: bool) -> bool:
    """Where authors often mean the other reading: i=1,2, n^{1,58} and f(0,5)."""
    before, after = near(tex, found)
    if not is_decimal:
        return (
            found[0].count(",") == 1 and bool(re.search(r"[A-Za-z}]\(-?$", before)) and after.startswith(")")
        )
    is_index = bool(re.search(r"(?<![\w\\])[ijklmn] *= *$", before)) and len(found[0]) <= 3
    return is_index or (before.endswith("^{") and after.startswith("}"))


def near(tex: str, found: re.Match[str]) -> tuple[str, str]:
    return tex[max(0, found.start() - NEARBY) : found.start()], tex[found.end() : found.end() + NEARBY]


@lru_cache(maxsize=16)
def content_of(tex: str, start: int, end: int) -> tuple[str, bool]:
    inside = SPACING.sub("", tex[start:end])
    return inside, bool(SIMPLE_LIST.fullmatch(inside))


def innermost_brackets(tex: str) -> dict[int, tuple[int, int]]:
    """For each comma, the inside of the brackets around it. French intervals may face either way."""
    opened: list[re.Match[str]] = []
    separators: list[int] = []
    waiting: list[int] = []
    found: dict[int, tuple[int, int]] = {}
    for bracket in BRACKET.finditer(tex):
        if bracket[0] in ",;":
            separators.append(bracket.start())
            waiting.append(bracket.start())
            continue
        in_interval = opened and opened[-1][0] in "[]" and separators and separators[-1] >= opened[-1].end()
        if not opened or not (bracket[0] in (")", "]", r"\}") or (bracket[0] == "[" and in_interval)):
            opened.append(bracket)
        else:
            start = opened.pop().end()
            first = bisect(waiting, start - 1)
            found |= dict.fromkeys(waiting[first:], (start, bracket.start()))
            del waiting[first:]
    return found
