"""TeX as French authors type it: 0,25 is one number, and 25 % is no comment."""

import re
from collections.abc import Callable

from .commas import mark_decimal_commas

UNBRACED = re.compile(
    r"\\(?:text\w*|ce|pu)\{(?:[^{}]|\{[^{}]*\})*\}|\\.|(?P<script>[_^]) *+(?P<number>[-−+][0-9]+|[0-9]{2,})"
)
TEXT = re.compile(r"\\(?:text(?:rm|it|bf|sf|tt|normal)?|mbox) *\{[^{}$]*\}")
PERCENT = re.compile(r"\\.|%(?P<rest>.*)")
AFTER_A_NUMBER = re.compile("[0-9\U000f0000-\U000ffffd](?:[ ~\u00a0\u202f]|\\\\[, ])*$")
WORD = re.compile(r"(?<![\\\w{])[^\W\d_]{3}")
NUMBERED = r"(?:align|alignat|equation|gather|multline|eqnarray|flalign)"

Say = Callable[[int, str, bool], None]
"""Takes an offset into the TeX, a message, and whether that is only a note."""


def mend_tex(tex: str, say: Say) -> str:
    """Say what TeX would set otherwise than meant, and mend what is sure. Each line stays where it was."""
    for found in UNBRACED.finditer(tex):
        if found["script"]:
            mend = f"{found['script']}{{{found['number']}}}"
            say(found.start(), f"TeX takes only the first character of `{found[0]}`; write `{mend}`", False)
    tex = TEXT.sub(lambda text: re.sub(r"(?<!\\)_", r"\\_", text[0]), mark_decimal_commas(tex, say))
    return with_percent_signs(tex, say)


def with_percent_signs(tex: str, say: Say) -> str:
    pieces, position = [], 0
    while found := PERCENT.search(tex, position):
        is_sign = found[0][0] == "%" and not is_comment(tex, found, say)
        end = found.start() + 1 if is_sign else found.end()
        pieces += [tex[position : found.start()], r"\%" if is_sign else found[0]]
        position = end
    return "".join(pieces) + tex[position:]


def is_comment(tex: str, found: re.Match[str], say: Say) -> bool:
    """Only in a formula of several lines: a whole line, words after a space, or nothing after a brace."""
    line = tex[max(0, found.start() - 200) : found.start()].rpartition("\n")[2]
    if "\n" not in tex or AFTER_A_NUMBER.search(line):
        return False
    if not line.strip():
        return True
    if not found["rest"].strip():
        return not re.search(r"(?:[\w)]|\\[,; ]) *$", line)
    has_words = line[-1] == " " and bool(WORD.search(found["rest"][:200]))
    if not has_words:
        say(found.start(), "this `%` is shown as a sign; a comment needs a line of its own", True)
    return has_words


def with_punctuation(tex: str, mark: str) -> str:
    """The mark goes at the end of the formula's last line."""
    last_line = re.search(rf"\\end\{{(?:{NUMBERED}|split)\*?\}}$|$", tex)
    end = last_line.start() if last_line else len(tex)
    return f"{tex[:end]}\n\\,{mark}{tex[end:]}"


def with_number(tex: str) -> str:
    """A label is there to be referred to, so its formula gets a number."""
    if not re.search(r"\\label *\{", tex) or re.search(rf"\\tag\b|\\begin\{{{NUMBERED}\*?\}}", tex):
        return tex
    return f"\\begin{{equation}}{tex}\n\\end{{equation}}"
