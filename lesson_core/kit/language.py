"""Numbers, with the decimal mark of the site's language."""

from ..words import spoken, table_of
from .french import Number, french


def with_decimal_mark(french_number: str) -> str:
    return french_number.replace(",", table_of(spoken[-1])["decimal_mark"])


def numeral(value: Number, digits: int = 7, *, pad: bool = False) -> str:
    """Like `french`, with the decimal mark of the site's language."""
    return with_decimal_mark(french(value, digits, pad=pad))
