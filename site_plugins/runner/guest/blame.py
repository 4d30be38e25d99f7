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

COURSE = "/course/"


class Spot(NamedTuple):
    file: str
    line: int
    function: str = "<module>"


class RefusalError(Exception):
    """A mistake whose message is ready for the author."""


class Barred(BaseException):
    """The request needs code that has already looped or crashed in this build, and been reported."""


def spot_of(frame: FrameType, line: int) -> Spot:
    return Spot(frame.f_code.co_filename, line, frame.f_code.co_qualname)


def authors(spots: Iterable[Spot]) -> Spot | None:
    """The deepest spot in the author's own code, rather than in the library that it called."""
    inside = [s._replace(file=s.file.removeprefix(COURSE)) for s in spots if s.file.startswith(COURSE)]
    for library in ("lesson_core/", ("lesson_core/kit/", "lesson_core/cells/")):
        if own := [spot for spot in inside if not spot.file.startswith(library)]:
            return own[-1]
    return None


def origin_of(error: BaseException) -> Spot | None:
    spots = [spot_of(frame, line) for frame, line in walk_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        spots.append(Spot(error.filename, error.lineno or 1))
    return authors(spots)


def describe(error: BaseException) -> str:
    text = error.msg if isinstance(error, SyntaxError) else str(error)
    return f"{type(error).__name__}: {' '.join(text.split())[:300]}"


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    try:
        yield
    except (RefusalError, Barred):
        raise
    except BaseException as error:
        spot = origin_of(error)
        where = f" at {spot.file}:{spot.line}" if spot else ""
        raise RefusalError(f"{culprit} raised {describe(error)}{where}; mend the Python") from None


def suspect(spot: Spot) -> None:
    """Tell the supervisor whom to blame, should Python never answer."""
    Path("/dev/suspect").write_text(json.dumps(spot) + "\n")


def watch_for_loops() -> None:
    """The supervisor signals twice before it gives up. A loop is in a call that lasts through both."""
    earlier: set[FrameType] = set()

    def on_signal(_: int, innermost: FrameType | None) -> None:
        stack = dict(reversed(list(walk_stack(innermost))))
        if spot := authors(spot_of(frame, line) for frame, line in stack.items() if frame in earlier):
            suspect(spot)
        earlier.update(stack)

    signal.signal(signal.SIGUSR1, on_signal)


def bar(spots: Iterable[Spot]) -> None:
    """From now on, a call to one of these functions raises Barred."""
    barred = {(COURSE + spot.file, spot.function) for spot in spots}

    def on_call(frame: FrameType, *_: object) -> None:
        if (frame.f_code.co_filename, frame.f_code.co_qualname) in barred:
            raise Barred

    sys.settrace(on_call if barred else None)
