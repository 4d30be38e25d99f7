"""What a search index should hold of a page. Left alone, it runs symbols and table cells together."""

import re
import unicodedata
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import fromstring

from .plain_text import plain_text

FORMULA = re.compile(
    r"<mjx-container.*?<mjx-assistive-mml>(.*?)</mjx-assistive-mml></mjx-container>", re.DOTALL
)
# A row becomes a paragraph, a dot parts its cells, and a line break becomes a space.
SEPARATORS = {r"<(/?)tr\b[^>]*>": r"<\1p>", r"</t[dh]>(?=\s*<t[dh])": r" · \g<0>", r"<br ?/?>": " "}
FRACTION_SIGNS = {unicodedata.normalize("NFKD", sign).replace("⁄", "/"): sign for sign in "½⅓⅔¼¾⅕⅙⅛"}
OPERATOR = re.compile(r"[=≈≤≥<>→×]|(?<=[\w)²])[−+]")  # Plus and minus only after a term.


def for_search(html: str) -> str:
    """The page with its formulas as plain text, and each row of a table as a paragraph."""
    html = FORMULA.sub(lambda found: excerpt(found[1]), html)
    for tag, replacement in SEPARATORS.items():
        html = re.sub(tag, replacement, html)
    return html


@lru_cache(maxsize=8192)
def excerpt(mathml: str) -> str:
    """A formula as text to search, with each fraction set apart. A displayed formula is left out."""
    root = fromstring(mathml)
    if root.get("display") == "block":
        return " "
    for fraction in reversed(root.findall(".//{*}mfrac")):
        text = plain_text(fraction)
        fraction.clear()
        fraction.tag, fraction.text = "mtext", FRACTION_SIGNS.get(text) or f"({text})"
    text = unicodedata.normalize("NFC", plain_text(root))
    return escape(OPERATOR.sub(r" \g<0> ", text))
