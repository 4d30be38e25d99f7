"""What the reader sees, as one line of characters. These glyphs stand for what has a shape but no character.

They are in Unicode's private area, and a page's own private characters become UNKNOWN.
"""

import re
import unicodedata

# Marks take no room: they only say where something of the source stands.
CHECK = "\ue000"
FORMULA = "\ue001"
"""The start of a formula that holds an equality."""

WALL = "\ue002"
"""Between two cells of a table, or two items of a list."""
GAP = "\ue003"
"""A wide space or a line break."""
THIN = "\u2009"
"""A small space in a formula. A plain space is one of prose."""
MINUS = "\ue004"
"""A minus in a formula, where the author's spaces mean nothing."""
LETTER = "\ue005"
"""Before each character of a name in a formula, which is no word of the sentence."""
UNREAD_EQUALS = "\ue006"
"""An = that states no fact: it is in code, or under a question mark, or the author has said so."""
EULER, TRANSPOSED, UNKNOWN = "ℯ", "\ue007", "\ufffd"

# Each of these opens a group, which CLOSE ends. NEXT parts its cells, and NEXT_ROW those of a matrix's rows.
BRACES, FRACTION, ROOT, BINOMIAL, MATRIX, INDEX = "\ue010\ue011\ue012\ue013\ue014\ue015"
STRUCK = "\ue016"
OPAQUE = "\ue017"
"""Around what an accent or an unknown element acts on."""
ASIDE = "\ue018"
"""Around what stands beside a calculation and is no part of it: a label, or a column of comments."""
OPENERS = BRACES + FRACTION + ROOT + BINOMIAL + MATRIX + INDEX + STRUCK + OPAQUE + ASIDE
CLOSE, NEXT, NEXT_ROW = "\ue020\ue021\ue022"

EQUALS = "=≈≃"
RAISED, LOWERED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺ⁿ⁽⁾", "₀₁₂₃₄₅₆₇₈₉₋₊ₙ"
ORDINAL = re.compile(r"(?:e|er|re|ère|ème|nde?|st|rd|th)s?")
INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff]")
SHAPED = re.compile(f"(?P<fraction>[¼-¾⅐-⅞])|(?P<raised>[{RAISED}]+)|(?P<lowered>[{LOWERED}]+)")
INNERMOST_GROUP = re.compile(f"([{OPENERS}])([^{OPENERS}{CLOSE}]*){CLOSE}")
LONGEST_QUOTE = 120


def seen(text: str) -> str:
    """Turn typed text into the line: every space is one space, ½ is a fraction and ² an exponent."""

    def with_shape(found: re.Match[str]) -> str:
        plain = unicodedata.normalize("NFKC", found[0]).replace("−", MINUS)
        if found["fraction"]:
            return group(FRACTION, *plain.split("⁄"))
        return "^" + group(BRACES, plain) if found["raised"] else group(INDEX, plain)

    text = INVISIBLE.sub("", re.sub("[\ue000-\uf8ff]", UNKNOWN, text))
    text = re.sub(r"\n *[-*](?= )", " ⁃", text)  # Likely a list's item, which Markdown has not seen.
    return SHAPED.sub(with_shape, re.sub(r"\s+", " ", text))


def group(opener: str, *cells: str) -> str:
    return opener + NEXT.join(cells) + CLOSE


def equals_signs_in(line: str) -> int:
    return sum(map(line.count, EQUALS))


def unread(line: str) -> str:
    """Keep the line's equalities from being verified."""
    return re.sub(f"[{EQUALS}]", UNREAD_EQUALS, line)


def quoted(line: str) -> str:
    """Turn a piece of the line back into plain text, for a message."""
    text, count = line[:LONGEST_QUOTE].replace(MINUS, "−").replace(LETTER, ""), 1
    text = re.sub(f"(?<={CLOSE})(?=[0-9])|(?<=[0-9])(?={FRACTION})", " ", text)  # Or digits would touch.
    while count:
        text, count = INNERMOST_GROUP.subn(lambda found: flattened(found[1], found[2]), text)
    text = text.replace("⁃", "-").replace(EULER, "e").replace(TRANSPOSED, "ᵀ").replace(UNREAD_EQUALS, "=")
    text = " ".join(re.sub("[\ue000-\uf8ff]", " ", text).split())
    return text + "…" * (len(line) > LONGEST_QUOTE)


def flattened(opener: str, content: str) -> str:
    """Write one group on a single line, with brackets wherever its shape said what goes together."""
    cells = [cell.strip() for cell in content.split(NEXT)]
    *others, last = (cell if re.fullmatch(r"−?[\w,.]*", cell) else f"({cell})" for cell in cells)
    if opener == MATRIX:
        return " ".join(cells).replace(NEXT_ROW, " ; ")
    if opener == FRACTION:
        return "/".join([*others, last])
    if opener == ROOT:
        return "".join(f"[{degree}]" for degree in others) + "√" + last
    if opener == BINOMIAL:
        return " choose ".join([*others, last])
    return {BRACES: last, INDEX: "_" + last, ASIDE: ""}.get(opener, " ; ".join(cells))
