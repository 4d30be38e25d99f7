"""The one place where text becomes markup, so that text always stays text."""

from .language import unbreakable


def escape(text: object) -> str:
    """Safe between tags and in a double-quoted attribute. html.escape would import 2,000 entities."""
    return str(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def prose(text: object) -> str:
    """Escaped, with the language's no-break spaces."""
    return escape(unbreakable(str(text)))


def classes(*always: str, **when: bool) -> str:
    """A class attribute's value: classes("note", on_line=True) is "note on-line"."""
    return " ".join([*always, *(name.replace("_", "-") for name, wanted in when.items() if wanted)])
