"""Run cells as the reader's browser will, and tell the build what goes wrong."""

import time
from collections.abc import Mapping
from typing import Any

from lesson_core.cells import run
from lesson_core.cells.tracebacks import line_of, own_traceback
from lesson_core.kit.cell import GIVEN
from lesson_core.words import word

from .blame import Barred, describe
from .deadline import Late, deadline
from .idle_tests import idle_tests
from .mends import mend_for

LACKS = (ImportError, OSError, EOFError, MemoryError)
"""What a program meets without its libraries, the network, a keyboard or a computer's memory."""


def cell(
    code: str,
    tests: str | None,
    earlier: list[str],
    seconds: float | None = None,
    given: Mapping[str, object] = {},
) -> dict[str, Any]:
    """What the cell shows and what goes wrong, after the `earlier` cells whose variables it shares.

    Past `seconds`, it is stopped and shows nothing.
    """
    if any(run.run(other, given=GIVEN, shared=True).error for other in earlier):
        raise Barred  # That cell has its own message.
    start = time.monotonic()
    with deadline(seconds, word("cell")):
        result = run.run(code, tests, given={**GIVEN, **given}, shared=bool(earlier))
    errors = [result.error] if result.error else [failure.error for failure in result.failures]
    if any(isinstance(error, Barred) for error in errors):
        raise Barred
    return {
        "pieces": [] if isinstance(result.error, Late) else result.pieces,
        "seconds": time.monotonic() - start,
        "troubles": [trouble(error, in_tests=not result.error) for error in errors],
        "tests": result.tests,
        "was_cut": result.was_cut,
        "idle": idle_tests(tests or ""),
    }


def trouble(error: BaseException, *, in_tests: bool = False) -> dict[str, Any]:
    return {
        "cause": describe(error),
        "mend": mend_for(error) or "mend its code",
        "line": line_of(error, word("tests" if in_tests else "cell")),
        "in_tests": in_tests,
    }


def proof(code: str, tests: str, earlier: list[str]) -> dict[str, Any] | None:
    """Run a solution, and list the `weak` tests: they prove less than they seem to. None if it fails."""
    from .weak_tests import Observer, seen_in_source

    try:
        observer = Observer(tests)
    except SyntaxError:
        return None
    result = cell(code, observer.tests, earlier, given=observer.names)
    if result["troubles"] or result["was_cut"] or not result["tests"]:
        return None
    return result | {
        "idle": idle_tests(tests),
        "weak": sorted({*seen_in_source(tests), *observer.findings()}),
    }


def notebook(programs: list[str], excuses: list[str]) -> list[dict[str, Any]]:
    """Run a notebook's cells in turn, and give what each shows and its `trouble`, if any.

    It stops at the first cell that `is_obstacle`: one that prints too much, or fails with no excuse. An
    excuse is the name of an error, or "*" for any that does not come of being in a browser.
    """
    outcomes = []
    for program, excuse in zip(programs, excuses, strict=True):
        result = run.run(program, given=GIVEN, shared=True, in_notebook=True)
        error = result.error
        if isinstance(error, Barred):
            raise Barred
        is_excused = excuse == type(error).__name__ or (excuse == "*" and not isinstance(error, LACKS))
        is_obstacle = result.was_cut or bool(error and not is_excused)
        pieces = [*result.pieces, {"error": own_traceback(error)}] if error else result.pieces
        outcomes.append({"pieces": pieces, "trouble": error and trouble(error), "is_obstacle": is_obstacle})
        if is_obstacle:
            break
    return outcomes
