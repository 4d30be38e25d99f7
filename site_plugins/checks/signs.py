"""What a dash before a number is: its sign, a subtraction, punctuation, or something in doubt."""

import re
from typing import Literal

from .glyphs import (
    CHECK,
    CLOSE,
    END_OF_FRACTION,
    END_OF_OPERAND,
    END_OF_WORDS,
    FRACTION,
    GAP,
    LOWERED,
    MINUS,
    RAISED,
    THIN,
    WALL,
)

Role = Literal["sign", "none", "doubt"]

TRUE_MINUS = "−" + MINUS
HYPHENS = "-‐‑‒–﹣－"
LONG_DASHES = "—―"
OTHER_DASHES = "➖˗⁒⁃﹘⸺⸻─━ー"
DASHES = TRUE_MINUS + HYPHENS + LONG_DASHES + OTHER_DASHES
SPACES = " " + THIN + GAP
OPERAND_ENDS = f")}}⟩⟧⌋⌉%°{RAISED}{LOWERED}{CLOSE}{END_OF_FRACTION}{END_OF_OPERAND}{END_OF_WORDS}"
ONE_LETTER_WORDS = "aàyAÀY"
# In a formula, these only look like operands: a word of the sentence, and the e of 1,5e-3.
NO_OPERAND = re.compile(
    rf"(?:(?<![^\W\d])(?:ou|et|si|vaut|soit|donc|puis|est|de|à|or|and|is){END_OF_WORDS}|[0-9][eE])$"
)


def before(text: str, at: int, skipping: str = "") -> int:
    """The place of the character before `at`. A paragraph starts with a WALL, so there is one."""
    at -= 1
    while at > 0 and (text[at] == CHECK or text[at] in skipping):
        at -= 1
    return max(at, 0)


def ends_operand(text: str, at: int) -> bool:
    """French intervals may open with ], so that bracket closes only what an operand touches."""
    while text[at] == "]":
        at = before(text, at, THIN)
        if text[at].isalpha() and "[" not in text[max(0, at - 200) : at]:
            return False
    if text[at] == ")" and text[at - 1].isalnum() and not re.search(r"[(\[]", text[max(0, at - 300) : at]):
        return False  # The label of a question: a)
    return text[at].isalnum() or text[at] in OPERAND_ENDS


def ends_word(text: str, at: int) -> bool:
    """A word of the sentence, rather than a one-letter variable."""
    if text[at] in RAISED + LOWERED or not text[at].isalpha():
        return False
    return text[at] in ONE_LETTER_WORDS or text[at - 1].isalpha() or text[at - 1] in "’'"


def role_of(text: str, dash: int, *, gap: str) -> Role:
    """A minus is a sign unless an operand precedes it. `gap` lies between the dash and its number."""
    character = text[dash]
    if character == MINUS:
        left = before(text, dash, THIN + GAP if GAP in gap else THIN)
        if not ends_operand(text, left):
            return "sign"
        is_set_apart = left < before(text, dash) and not gap  # (2 \ -3)
        return "doubt" if is_set_apart or NO_OPERAND.search(text[max(0, left - 8) : left + 1]) else "none"
    if character in OTHER_DASHES:
        return "doubt"
    if character in LONG_DASHES:
        return "none" if gap else "doubt"
    left = before(text, dash, " " + THIN if gap else "")
    if not ends_operand(text, left):
        return "sign" if character in TRUE_MINUS or not gap else "doubt"
    if not ends_word(text, left):
        return "none"
    if gap:  # « vaut − 3 »; but « on a − 3 » might subtract from a.
        is_lone_letter = not text[left - 1].isalpha()
        return "sign" if character in TRUE_MINUS and not is_lone_letter else "doubt"
    return "doubt" if character in TRUE_MINUS and text[left - 1].isalpha() else "none"  # ResNet-50


def dash_before(text: str, start: int) -> tuple[Role, int]:
    """The role of the dash before `start`, and where it stands; ("none", start) without one."""
    dash = before(text, start, SPACES + FRACTION)
    if text[dash] not in DASHES:
        return "none", start
    gap = text[dash + 1 : start].replace(CHECK, "").replace(FRACTION, "")
    role = role_of(text, dash, gap=gap)
    return role, start if role == "none" else dash


def sign_before(text: str, start: int) -> tuple[Role, int]:
    """The same, but two signs in a row, as in −−3 or −+3, are in doubt."""
    role, edge = dash_before(text, start)
    plus = before(text, edge, SPACES)
    outer = plus if text[plus] == "+" else edge
    if (
        (role == "sign" or outer != edge)
        and text[outer - 1] != WALL
        and dash_before(text, outer)[0] != "none"
    ):
        return "doubt", dash_before(text, outer)[1]
    return role, edge
