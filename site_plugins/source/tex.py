"""TeX as French authors type it: 0,25 is one number, and 25 % is no comment."""

import re

from .commas import Say, with_decimal_commas
from .records import MARKS

# 10^12 or x_-1. Text, chemistry and escaped characters are matched only to be stepped over.
UNBRACED_SCRIPT = re.compile(
    r"\\(?:text\w*|ce|pu)\{(?:[^{}]|\{[^{}]*\})*\}|\\.|(?P<script>[_^]) *+(?P<number>[-−+][0-9]+|[0-9]{2,})"
)
TEXT = re.compile(r"\\(?:text(?:rm|it|bf|sf|tt|normal)?|mbox) *\{[^{}$]*\}")
ESCAPE_OR_PERCENT = re.compile(r"\\.|%(?P<rest>.*)")
ENDS_WITH_A_NUMBER = re.compile(rf"[0-9{MARKS}](?:[ ~\u00a0\u202f]|\\[, ])*$")
ENDS_WITH_A_TERM = re.compile(r"(?:[\w)]|\\[,; ]) *$")
WORD = re.compile(r"(?<![\\\w{])[^\W\d_]{3}")
NUMBERED = r"(?:align|alignat|equation|gather|multline|eqnarray|flalign)"
NEARBY = 200
"""How many characters are read on each side of a `%`. The limit keeps the time linear."""


def mend_tex(tex: str, say: Say) -> str:
    """Say what TeX would set otherwise than meant, and mend what is sure. Each line stays where it was."""
    for found in UNBRACED_SCRIPT.finditer(tex):
        if found["script"]:
            mend = f"{found['script']}{{{found['number']}}}"
            say(found.start(), f"TeX takes only the first character of `{found[0]}`; write `{mend}`", False)
    tex = with_decimal_commas(tex, say)
    tex = TEXT.sub(lambda text: re.sub(r"(?<!\\)_", r"\\_", text[0]), tex)  # An underscore in text is shown.
    return with_percent_signs(tex, say)


def with_percent_signs(tex: str, say: Say) -> str:
    """Escape each `%` that starts no comment."""
    pieces, position = [], 0
    while found := ESCAPE_OR_PERCENT.search(tex, position):
        is_sign = found[0][0] == "%" and not is_comment(tex, found, say)
        end = found.start() + 1 if is_sign else found.end()
        pieces += [tex[position : found.start()], r"\%" if is_sign else found[0]]
        position = end
    return "".join(pieces) + tex[position:]


def is_comment(tex: str, found: re.Match[str], say: Say) -> bool:
    """Whether this `%` starts a comment, which only a formula of several lines can have.

    It does on a line of its own, between a space and words, or at a line's end where no term precedes it.
    """
    line = tex[max(0, found.start() - NEARBY) : found.start()].rpartition("\n")[2]
    if "\n" not in tex or ENDS_WITH_A_NUMBER.search(line):
        return False
    if not line.strip():
        return True
    if not found["rest"].strip():
        return not ENDS_WITH_A_TERM.search(line)
    has_words = line[-1] == " " and bool(WORD.search(found["rest"][:NEARBY]))
    if not has_words:
        say(found.start(), "this `%` is shown as a sign; a comment needs a line of its own", True)
    return has_words


def with_punctuation(tex: str, punctuation: str) -> str:
    """Put the sentence's punctuation at the end of the formula's last line."""
    closing = re.search(rf"\\end\{{(?:{NUMBERED}|split)\*?\}}$", tex)
    end = closing.start() if closing else len(tex)
    return f"{tex[:end]}\n\\,{punctuation}{tex[end:]}"


def with_number(tex: str) -> str:
    """Give a number to a formula that has a label and no number, so that it can be referred to."""
    if not re.search(r"\\label *\{", tex) or re.search(rf"\\tag\b|\\begin\{{{NUMBERED}\*?\}}", tex):
        return tex
    return f"\\begin{{equation}}{tex}\n\\end{{equation}}"
