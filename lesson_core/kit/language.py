"""The language in which the kit shows its own words, punctuation and decimal mark.

Each language is one table in words/. It never changes how a number is read.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from .french import Number, french

DEFAULT = "fr"
spoken = [DEFAULT]


@cache
def table_of(code: str) -> Any:
    # Without pathlib, which every reader would wait for.
    with open(os.path.join(os.path.dirname(__file__), "words", f"{code}.json"), "rb") as file:
        return json.load(file)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    spoken.append(code)
    try:
        yield
    finally:
        spoken.pop()


def word(key: str, **blanks: object) -> str:
    return str(table_of(spoken[-1])["python"][key]).format(**blanks)


def with_decimal_mark(french_number: str) -> str:
    return french_number.replace(",", table_of(spoken[-1])["decimal_mark"])


def numeral(value: Number, digits: int = 7, *, pad: bool = False) -> str:
    """Like `french`, with the decimal mark of the site's language."""
    return with_decimal_mark(french(value, digits, pad=pad))


@cache
def no_break_spaces(code: str) -> list[tuple[str, str]]:
    before, after = table_of(code)["space_before"], table_of(code)["space_after"]
    return [(" " + mark, before[mark] + mark) for mark in before] + [
        (mark + " ", mark + after[mark]) for mark in after
    ]


def unbreakable(text: str) -> str:
    """The spaces that the language sets around its punctuation become no-break spaces."""
    for typed, shown in no_break_spaces(spoken[-1]):
        text = text.replace(typed, shown)
    return text
