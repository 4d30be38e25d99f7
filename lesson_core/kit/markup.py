"""The one place where text becomes markup, so that text always stays text."""

import re
from functools import lru_cache

from ..words import spoken, unbreakable

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: object) -> str:
    """Safe between tags and in a double-quoted attribute. html.escape would import 2,000 entities."""
    valid = NOT_IN_XML.sub("\ufffd", str(text))
    return valid.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def prose(text: object) -> str:
    """Escaped, with the language's no-break spaces."""
    return prose_in(spoken[-1], str(text))


@lru_cache(maxsize=1024)
def prose_in(language: str, text: str) -> str:
    """Kept for each language, since one view has mostly the texts of the last."""
    return escape(unbreakable(text))


def width_of(text: str) -> int:
    """In pixels, at most, for a plot's label: Python cannot ask the browser."""
    narrow = sum(character in " ,.;:()\u00a0\u202f" for character in text)
    wide = sum(character in "−×+=%mw" or character.isupper() for character in text)
    return round(8.4 * len(text) - 3.8 * narrow + 3.6 * wide)


def classes(*always: str, **when: bool) -> str:
    """A class attribute's value: classes("note", on_line=True) is "note on-line"."""
    return " ".join([*always, *(name.replace("_", "-") for name, wanted in when.items() if wanted)])
