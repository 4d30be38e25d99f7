"""TeX as French authors type it: 0,25 is one number, and 25 % is no comment."""

import re
from collections.abc import Callable

COMMA = re.compile(r"(?<![0-9.])(?<!\{,\})[0-9]+(?:,[0-9]+)+")
TEXT_OR_INDEX = re.compile(r"\\text\w*\{[^{}]*\}|_\{[^{}]*\}|[_^][0-9]")
SPACING = re.compile(r"\\(?:[,;:! ]|q?quad|left|right|[bB]igg?[lr]?)|[\s~\0]")
SIMPLE_LIST = re.compile(r"[-+]?[\w\\]+(?:,[-+]?[\w\\]+)+")
UNBRACED = re.compile(r"\\text\w*\{[^{}]*\}|\\.|(?P<script>[_^]) *(?P<number>[-−+][0-9]+|[0-9]{2,})")
BRACKET = re.compile(r"\\[{}]|[()\[\]]")


def mend_tex(tex: str, complain: Callable[[int, str], None]) -> str:
    """`complain` gets an offset into `tex` and a message, for what TeX would set otherwise than meant."""
    for found in UNBRACED.finditer(tex):
        if found["script"]:
            mend = f"{found['script']}{{{found['number']}}}"
            complain(found.start(), f"TeX takes only the first character of `{found[0]}`; write `{mend}`")
    hidden = TEXT_OR_INDEX.sub(lambda found: "x" * len(found[0]), tex)
    decimals = []
    for found in COMMA.finditer(hidden):
        is_decimal = comma_is_decimal(hidden, found)
        if is_decimal:
            decimals.append(hidden.index(",", found.start()))
        elif is_decimal is None:
            one, two = found[0].replace(",", "{,}"), found[0].replace(",", ", ")
            complain(found.start(), f"`{found[0]}` could be one number or two; write `{one}` or `{two}`")
    for position in reversed(decimals):
        tex = tex[:position] + "{,}" + tex[position + 1 :]
    return re.sub(r"(?<=[0-9])((?:\0|[ ~\u00a0\u202f]|\\[, ])*)%", r"\1\\%", tex)


def with_punctuation(tex: str, mark: str) -> str:
    """The mark goes at the end of the formula's last line."""
    last_line = re.search(r"\\end\{(?:align|equation|gather|multline|split|eqnarray|flalign)[\w*]*\}$|$", tex)
    end = last_line.start() if last_line else len(tex)
    return f"{tex[:end]}\n\\,{mark}{tex[end:]}"


def comma_is_decimal(tex: str, found: re.Match[str]) -> bool | None:
    """Outside brackets, yes. In brackets, no for a plain list such as (0,1); None when we cannot tell."""
    before, after = tex[: found.start()], tex[found.end() :]
    if found[0].count(",") > 1 or re.match(r",\s*\\[lc]?dots|\.[0-9]|\{,\}", after):
        return False
    brackets = enclosing(tex, found.start())
    if brackets is None:
        return True
    inside = SPACING.sub("", tex[brackets[0] : brackets[1]])
    # No integer is written −0 or 05, French separates coordinates with ";", and a factor is no pair.
    if ";" in inside or ",0" in found[0][:-1] or re.fullmatch(r"-0,[0-9]+", inside):
        return True
    if SIMPLE_LIST.fullmatch(inside):
        return bool(re.search(r"\\(?:times|cdot)\s*(?:\\left)?\(\s*-?$", before)) and inside.count(",") == 1
    # Without a function's name before it, a bracket that holds a sum is a factor, not a list of arguments.
    is_call = re.search(
        r"[A-Za-z}]$", re.sub(r"\\(?:times|cdot)$", "", SPACING.sub("", tex[: brackets[0] - 1]))
    )
    return None if is_call else True


def enclosing(tex: str, position: int) -> tuple[int, int] | None:
    """The inside of the innermost brackets around `position`. French intervals may face either way."""
    opened: list[re.Match[str]] = []
    for bracket in BRACKET.finditer(tex):
        in_interval = (
            opened and opened[-1][0] in "[]" and re.search("[,;]", tex[opened[-1].end() : bracket.start()])
        )
        if not opened or not (bracket[0] in (")", "]", r"\}") or (bracket[0] == "[" and in_interval)):
            opened.append(bracket)
        elif (start := opened.pop().end()) <= position < bracket.start():
            return start, bracket.start()
    return None
