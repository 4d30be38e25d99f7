"""What a search index should hold of a formula: its plain text, rather than its symbols run together."""

import re
import unicodedata
from functools import lru_cache
from html import escape
from xml.etree.ElementTree import fromstring

from .plain_text import plain_text

FORMULA = re.compile(
    r"<mjx-container.*?<mjx-assistive-mml>(.*?)</mjx-assistive-mml></mjx-container>", re.DOTALL
)
VULGAR = {unicodedata.normalize("NFKD", sign).replace("⁄", "/"): sign for sign in "½⅓⅔¼¾⅕⅙⅛"}


def with_plain_formulas(html: str) -> str:
    return FORMULA.sub(lambda found: excerpt(found[1]), html)


@lru_cache(maxsize=8192)
def excerpt(mathml: str) -> str:
    """Displayed formulas are left out. A fraction is set apart from what follows it."""
    root = fromstring(mathml)
    if root.get("display") == "block":
        return " "
    for fraction in reversed(root.findall(".//{*}mfrac")):
        text = plain_text(fraction)
        fraction.clear()
        fraction.tag, fraction.text = "mtext", VULGAR.get(text) or f"({text})"
    text = unicodedata.normalize("NFC", plain_text(root))
    text = re.sub("[=≈≤≥<>→×]|(?<=[\\w)²])[−+]", r" \g<0> ", text)
    return escape(text)
