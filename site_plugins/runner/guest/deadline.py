"""Stop a program that goes on for too long, from inside Python: the interpreter lives to say so."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from types import CodeType
from typing import Any

TOOL = 4
"""One of the numbers that sys.monitoring leaves free."""


class Late(BaseException):
    """The time is up. It is no Exception, so that the program's `except Exception` does not swallow it."""


@contextmanager
def deadline(seconds: float | None, filename: str) -> Iterator[None]:
    """Raise Late in a loop of that file, once its loops have been turning that long. None sets no limit."""
    if seconds is None:
        yield
        return
    monitoring: Any = vars(sys)["monitoring"]  # The host's Python, which checks the types, may not have it.
    first_turn = None

    def on_jump(code: CodeType, *_: int) -> object:
        nonlocal first_turn
        if code.co_filename != filename:
            return monitoring.DISABLE
        first_turn = first_turn or time.monotonic()
        if time.monotonic() > first_turn + seconds:
            raise Late
        return None

    monitoring.use_tool_id(TOOL, "deadline")
    monitoring.register_callback(TOOL, monitoring.events.JUMP, on_jump)
    monitoring.set_events(TOOL, monitoring.events.JUMP)
    try:
        yield
    finally:
        monitoring.set_events(TOOL, 0)
        monitoring.free_tool_id(TOOL)
