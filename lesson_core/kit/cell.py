"""Run a reader's cell, with the kit's `show` at hand. To import this loads all that a cell needs."""

from collections.abc import Callable
from typing import Any

from ..cells.reply import reply_to
from .view import show

GIVEN = {"show": show}
"""What a cell can use without an import."""


def answer_cell(request: dict[str, Any], listener: Callable[[str], object]) -> dict[str, Any]:
    return reply_to(request, GIVEN, listener)
