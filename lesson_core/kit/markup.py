"""The one place where text becomes markup, so that text always stays text."""

from .french import unbreakable


def escape(text: object) -> str:
    """Safe between tags and in a double-quoted attribute. html.escape would import 2,000 entities."""
    return str(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;").replace('"', "&quot;")


def prose(text: object) -> str:
    """Escaped, with French no-break spaces."""
    return escape(unbreakable(str(text)))
