"""Find the line of the author's Python that is at fault: for an error, a loop or a crash."""

import json
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import NamedTuple

from .mends import mend_for

COURSE = "/course/"
"""Where the packages are, in the interpreter's own file system."""
MOST_CHARACTERS = 300
"""Of an error's text, which may hold a whole matrix."""


class CodeLine(NamedTuple):
    file: str
    line: int
    function: str = "<module>"


class RefusalError(Exception):
    """A mistake whose message is ready for the author."""


class Barred(BaseException):
    """The request needs code that has already looped or crashed in this build, and been reported."""


def code_line_of(frame: FrameType, line: int) -> CodeLine:
    return CodeLine(frame.f_code.co_filename, line, frame.f_code.co_qualname)


def authors(code_lines: Iterable[CodeLine]) -> CodeLine | None:
    """Pick the deepest line of the author's own code, rather than of the library that it called.

    If she has none there, pick the deepest of our figures and mathematics, but never of the kit.
    """
    in_course = [
        code_line._replace(file=code_line.file.removeprefix(COURSE))
        for code_line in code_lines
        if code_line.file.startswith(COURSE)
    ]
    for library in ("lesson_core/", ("lesson_core/kit/", "lesson_core/cells/")):
        if own := [code_line for code_line in in_course if not code_line.file.startswith(library)]:
            return own[-1]
    return None


def origin_of(error: BaseException) -> CodeLine | None:
    """Find the author's line that led to an error."""
    code_lines = [code_line_of(frame, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        code_lines.append(CodeLine(error.filename, error.lineno or 1))
    return authors(code_lines)


def describe(error: BaseException) -> str:
    """Write an error's type and text on one line."""
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {' '.join(text.split())[:MOST_CHARACTERS]}"


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Turn any error into a RefusalError that names the culprit and the author's line."""
    try:
        yield
    except (RefusalError, Barred):
        raise
    except BaseException as error:
        code_line = origin_of(error)
        where = f" at {code_line.file}:{code_line.line}" if code_line else ""
        mend = mend_for(error) or "mend the Python"
        raise RefusalError(f"{culprit} raised {describe(error)}{where}; {mend}") from None


def suspect(code_line: CodeLine) -> None:
    """Tell the supervisor whom to blame, should Python never answer."""
    Path("/dev/suspect").write_text(json.dumps(code_line) + "\n")


def watch_for_loops() -> None:
    """Name a suspect when the supervisor signals, which it does twice before it gives up.

    A loop is in a call that lasts through both signals.
    """
    earlier: set[FrameType] = set()

    def on_signal(_: int, innermost: FrameType | None) -> None:
        stack = dict(reversed(list(walk_stack(innermost))))
        lasting = [code_line_of(frame, line) for frame, line in stack.items() if frame in earlier]
        if code_line := authors(lasting):
            suspect(code_line)
        earlier.update(stack)

    signal.signal(signal.SIGUSR1, on_signal)


def bar(code_lines: Iterable[CodeLine]) -> None:
    """Make any later call to the function of one of these lines raise Barred."""
    barred = {(COURSE + code_line.file, code_line.function) for code_line in code_lines}

    def on_call(frame: FrameType, *_: object) -> None:
        if (frame.f_code.co_filename, frame.f_code.co_qualname) in barred:
            raise Barred

    sys.settrace(on_call if barred else None)
