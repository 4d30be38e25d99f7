"""Run the few lines of a Python cell and return what they print."""

from typing import NamedTuple

from ..cells.reply import plain_output
from ..cells.run import run
from .view import show

GIVEN = {"show": show}
"""What a cell can use without an import."""


class Outcome(NamedTuple):
    output: str
    error: BaseException | None


def run_cell(code: str) -> Outcome:
    result = run(code, given=GIVEN)
    return Outcome(plain_output(result), result.error)
