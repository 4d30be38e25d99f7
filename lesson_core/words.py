"""The words that the kit and the cells say themselves, in the language of the site.

Each language is one table in kit/words/. It never changes how a number is read.
"""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

DEFAULT = "fr"
spoken = [DEFAULT]


@cache
def table_of(code: str) -> Any:
    """Read the table of a language, such as "fr"."""
    # Without pathlib, which every reader would wait for.
    with open(os.path.join(os.path.dirname(__file__), "kit", "words", f"{code}.json"), "rb") as file:
        return json.load(file)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Speak this language for the length of a `with` block."""
    spoken.append(code)
    try:
        yield
    finally:
        spoken.pop()


def word(key: str, **blanks: object) -> str:
    """Give the sentence that has this key, with its blanks filled in."""
    return str(table_of(spoken[-1])["python"][key]).format(**blanks)


@cache
def no_break_spaces(code: str) -> list[tuple[str, str]]:
    """List each punctuation mark with its space as it is typed, then as it is shown."""
    before, after = table_of(code)["space_before"], table_of(code)["space_after"]
    return [(" " + mark, before[mark] + mark) for mark in before] + [
        (mark + " ", mark + after[mark]) for mark in after
    ]


def unbreakable(text: str) -> str:
    """The spaces that the language sets around its punctuation become no-break spaces."""
    for typed, shown in no_break_spaces(spoken[-1]):
        text = text.replace(typed, shown)
    return text
