"""Where a formula ends, and whether a dollar sign starts one at all."""

import re

from .text import Text

CLOSERS = {"$": "$", "$$": "$$", r"\(": r"\)", r"\[": r"\]"}
COMMENT = r"<!--(?:(?!<!--).)*?-->"
# What bears on where a formula ends. A comment or an escaped character is matched only to be stepped over.
IN_FORMULA = re.compile(
    rf"{COMMENT}|(?P<text>\\(?:text\w*|mbox|tag\*?) *\{{)"
    r"|(?P<delimiter>\\end\{[\w*]+\}|\\[()\[\]]|\$\$?)|\\."
    r"|(?P<markdown>\n[ >]*(?:#{1,6} |///|```|~~~|\x02)|`)|(?P<blank_line>\n[ >]*+(?=\n))",
    re.DOTALL,
)
IN_TEXT = re.compile(r"\\.|[{}$]", re.DOTALL)
CITATION = re.compile(r"\\\[(?:[0-9]+| ?)\\?\]")
WORD_OR_DOTS = r"(?:[^\W\d_]{3,}+|…|\.\.\.)"
BRACKETED_WORDS = re.compile(rf"\\\[ ?{WORD_OR_DOTS}(?:,? {WORD_OR_DOTS})*+ ?\\?\]")
LETTER = re.compile(r"[^\W\d]")
ENDS_WITH_AN_AMOUNT = re.compile(r"[0-9][*_]*[ \u00a0\u202f]?[kMG]?$")
ENDS_WITH_A_POWER = re.compile(r"\w\^[^$\n]{0,15}$")
STARTS_LIKE_TEX = re.compile(r"[^\s.,;:!?)/|*_»<]|[ ]?\\")
NOT_PROSE = re.compile(rf"{COMMENT}|\\(?:text\w*|math\w+|operatorname)\{{[^{{}}]*\}}|\\[A-Za-z]+", re.DOTALL)
# Two words in a row, an accented letter, or a short French word.
PROSE = re.compile(r"[^\W\d_]{2} [^\W\d_]{2}|[à-öø-ÿ]|\b(?:et|ou|un|une|le|la|les|de|des|est|puis|donc)\b")

# How many characters are read around a delimiter. These limits keep the time linear.
LONGEST_TEXT = 2000
NEARBY_ON_LINE = 100
BEFORE_A_PRICE = 300
LONGEST_AMOUNT_END = 6  # From its last digit, as in `5** k`.


def closer_of(opener: str) -> str:
    return CLOSERS.get(opener) or opener.replace("begin", "end")


def is_display(opener: str) -> bool:
    return opener not in ("$", r"\(")


def is_citation(source: Text, position: int) -> bool:
    r"""Whether escaped brackets start here that hold a number or nothing, in a sentence: Voir \[1\]."""
    found = CITATION.match(source.text, position)
    return bool(found and LETTER.search(rest_of_line(source, found)))


def words_in_brackets(source: Text, position: int) -> str:
    r"""The \[sic\] or \[…\] that starts here, inside a sentence or a table's cell; or else nothing."""
    found = BRACKETED_WORDS.match(source.text, position)
    rest = rest_of_line(source, found) if found else ""
    return found[0] if found and (LETTER.search(rest) or "|" in rest) else ""


def rest_of_line(source: Text, found: re.Match[str]) -> str:
    """What stands near this on its line, comments aside."""
    start, end = source.start_of_line(found.start()), source.end_of_line(found.start())
    before = source.text[max(start, found.start() - NEARBY_ON_LINE) : found.start()]
    after = source.text[found.end() : min(end, found.end() + NEARBY_ON_LINE)]
    return re.sub("<!--.*?-->", "", before + after)


def is_price(text: str, position: int) -> bool:
    """Whether this dollar is a currency, as in 5 $ or 10$: an amount just before, and no TeX just after."""
    before = text[max(0, position - BEFORE_A_PRICE) : position].rstrip(" \u00a0\u202f")
    before = re.sub(r"<!--.*?-->$", "", before)  # The amount may have a check.
    if ENDS_WITH_A_POWER.search(before):  # x^2 = 3$ has lost its first dollar.
        return False
    has_amount = ENDS_WITH_AN_AMOUNT.search(before[-LONGEST_AMOUNT_END:])
    return bool(has_amount) and not STARTS_LIKE_TEX.match(text, position + 1)


def find_closer(text: str, start: int, opener: str) -> tuple[int, int] | None:
    """The span of the delimiter that closes the one that ends at `start`; None if it is never closed."""
    closer, position = closer_of(opener), start
    while found := IN_FORMULA.search(text, position):
        delimiter = found["delimiter"] or ""
        position = past_inner_formulas(text, found.end()) if found["text"] else found.end()
        if found["markdown"] or (found["blank_line"] and not is_display(opener)):
            return None
        if delimiter == closer or (closer == "$" and delimiter == "$$"):
            if "$" in closer and encloses_prose(text, start, found.start(), closer):
                return None
            return found.start(), found.start() + len(closer)
        if delimiter and not delimiter.startswith(r"\end"):
            return None
    return None


def past_inner_formulas(text: str, start: int) -> int:
    r"""The end of the \text{…} whose content is at `start`, if it holds whole formulas; or else `start`."""
    depth, delimiters = 1, 0
    for found in IN_TEXT.finditer(text, start, start + LONGEST_TEXT):
        depth += (found[0] == "{") - (found[0] == "}")
        delimiters += found[0] in ("$", r"\(", r"\)")
        if not depth:
            return found.end() if delimiters and delimiters % 2 == 0 else start
    return start


def encloses_prose(text: str, start: int, end: int, closer: str) -> bool:
    """Whether a sentence lies between two dollars, as when one that lost its partner pairs with the next."""
    inside = text[start:end]
    has_words = bool(PROSE.search(NOT_PROSE.sub("§", inside)))
    if closer == "$$":
        return has_words and bool(re.search(r"\n[ >]*\n", inside))
    has_loose_end = inside[0].isspace() or inside[-1].isspace() or inside[-1] in "(’'"
    opens_another = inside[-1].isspace() and bool(re.match(r"[\w\\]", text[end + 1 : end + 2]))
    return opens_another or (has_loose_end and has_words) or not inside.strip()
