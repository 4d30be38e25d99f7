"""What the reader sees, as one line of characters. These stand for what has shape but no character.

They are in Unicode's private area, and a page's own private characters become UNKNOWN.
"""

import re
import unicodedata

CHECK = "\ue000"
WALL = "\ue001"
"""Between two cells, rows or items: nothing is read across it."""
GAP = "\ue002"
"""A wide space, a line break, or the edge of a column in a formula."""
MINUS = "\ue003"
"""A minus in a formula, where the author's spaces mean nothing."""
OPEN, CLOSE = "\ue004", "\ue005"
"""Around what a root, a bar, an exponent or an unknown element acts on."""
FRACTION, END_OF_FRACTION = "\ue006", "\ue007"
"""Around a stacked fraction of two numbers."""
END_OF_WORDS = "\ue008"
r"""After a \text."""
END_OF_OPERAND = "\ue009"
"""After a symbol that only its formula shows to be an operand, such as ∞ or a closing bar."""
UNKNOWN = "\ufffd"
THIN = "\u2009"
"""A small space in a formula. A plain space is one of prose."""

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ⁽⁾"
LOWERED = "₀₁₂₃₄₅₆₇₈₉₋₊ₙ"
VARIABLE = re.compile(rf"[^\W\d_π{RAISED}{LOWERED}]")
ORDINAL = re.compile(r"(?:e|er|re|ère|ème|nde?|st|rd|th)s?")
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060\u2062-\u2064\ufe00-\ufe0f\ufeff]")
VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")


def seen(text: str) -> str:
    """Text as it shows: every space is one space, and ½ is a fraction."""
    text = re.sub(r"\s+", " ", INVISIBLE.sub("", re.sub("[\ue000-\uf8ff]", UNKNOWN, text)))
    return VULGAR_FRACTION.sub(
        lambda found: stacked(*unicodedata.normalize("NFKD", found[0]).split("⁄")), text
    )


def stacked(above: str, below: str) -> str:
    return f"{FRACTION}{above}/{below}{END_OF_FRACTION}"


def script(content: str, *, raised: bool) -> str:
    """An exponent or an index. Its numbers are none of the page's, unless a check stands among them."""
    if CHECK in content:
        return ("^" if raised else "_") + OPEN + content + CLOSE
    characters = RAISED if raised else LOWERED
    if whole := re.fullmatch(rf" ?([-−+{MINUS}]?[0-9]+) ?", content.strip(GAP)):
        return whole[1].translate(
            str.maketrans(f"0123456789-+−{MINUS}", characters[:12] + characters[10] * 2)
        )
    return characters[12]
