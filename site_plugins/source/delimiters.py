"""Where a formula ends, and whether a dollar sign starts one at all."""

import re

from .text import Text

CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
INSIDE = re.compile(
    r"(?P<skip><!--(?:(?!<!--).)*?-->|\\(?:text\w*|mbox|tag)\{[^{}$]*(?:\$[^${}]*\$[^{}$]*)+\})"
    r"|(?P<delimiter>\\end\{[\w*]+\}|\\[()\[\]]|\$\$?)|\\."
    r"|(?P<wall>\n[ >]*(?:#{1,6} |///|```|~~~|\x02)|`)|(?P<blank>\n[ >]*+(?=\n))",
    re.DOTALL,
)
CITATION = re.compile(r"\\\[(?:[0-9]+| ?)\\?\]")
AMOUNT = re.compile(r"[0-9][*_]*[ \u00a0\u202f]?[kMG]?$")
NOT_PROSE = re.compile(
    r"<!--(?:(?!<!--).)*?-->|\\(?:text\w*|math\w+|operatorname)\{[^{}]*\}|\\[A-Za-z]+", re.DOTALL
)
WORDS = re.compile(r"[^\W\d_]{2} [^\W\d_]{2}|[à-öø-ÿ]|\b(?:et|ou|un|une|le|la|les|de|des|est|puis|donc)\b")


def is_display(opener: str) -> bool:
    return opener not in ("$", r"\(")


def is_citation(source: Text, position: int) -> bool:
    r"""Voir \[1\] : escaped brackets that hold only a number, or nothing, inside a sentence."""
    found = CITATION.match(source.text, position)
    if not found:
        return False
    start, end = source.start_of_line(position), source.end_of_line(position)
    rest = source.text[max(start, position - 100) : position] + source.text[found.end() : end][:100]
    return bool(re.search(r"[^\W\d]", re.sub("<!--.*?-->", "", rest)))


def is_price(text: str, position: int) -> bool:
    """5 $ or 10$: an amount just before, and no formula just after."""
    before = re.sub(r"<!--.*?-->$", "", text[max(0, position - 300) : position].rstrip(" \u00a0\u202f"))
    if re.search(r"\w\^[^$\n]{0,15}$", before):  # x^2 = 3$ has lost its first dollar.
        return False
    return bool(AMOUNT.search(before[-6:])) and not re.match(
        r"[^\s.,;:!?)/|*_»<]|[ ]?\\", text[position + 1 :][:2]
    )


def find_closer(text: str, start: int, opener: str) -> tuple[int, int] | None:
    """The span of the delimiter that closes the one that ends at `start`; None if it is never closed."""
    closer = CLOSERS.get(opener) or opener.replace("begin", "end")
    for found in INSIDE.finditer(text, start):
        delimiter = found["delimiter"] or ""
        if found["wall"] or (found["blank"] and not is_display(opener)):
            return None
        if delimiter == closer or (closer == "$" and delimiter == "$$"):
            span = (found.start(), found.start() + len(closer))
            return None if "$" in closer and encloses_prose(text, start, *span) else span
        if delimiter and not delimiter.startswith(r"\end"):
            return None
    return None


def encloses_prose(text: str, start: int, end: int, after: int) -> bool:
    """A dollar that has lost its partner pairs with the next formula's, and the sentence lies in between."""
    inside = text[start:end]
    words = WORDS.search(NOT_PROSE.sub("§", inside))
    if after - end == 2:
        return bool(words) and bool(re.search(r"\n[ >]*\n", inside))
    loose = inside[0].isspace() or inside[-1].isspace() or inside[-1] in "(’'"
    opens_another = inside[-1].isspace() and re.match(r"[\w\\]", text[after : after + 1])
    return bool(opens_another or (loose and words) or not inside.strip())
