"""A run, as the page shows it."""

import json
import sys
from collections.abc import Callable
from typing import Any

from ..kit.language import unbreakable
from .hints import caret, decimal_comma, hint_for
from .run import Result, run
from .tracebacks import own_traceback


def reply_to(request: dict[str, Any], listener: Callable[[str], object]) -> dict[str, Any]:
    """`listener` gets each piece of output as JSON. `troubles` go under it, each hint above its error."""
    code, shared = request["code"], bool(request.get("share"))
    if not shared and "random" in sys.modules:  # Its state was put back with all the rest.
        sys.modules["random"].seed()
    result = run(
        code, request.get("tests"), shared=shared, listener=lambda piece: listener(json.dumps(piece))
    )
    return {
        "output": plain_output(result),
        "raised": result.error is not None,
        "unreadable": isinstance(result.error, SyntaxError),
        "cut": result.was_cut,
        "tests": result.tests,
        "passed": result.passed,
        "troubles": [{"hint": unbreakable(hint), "text": text} for hint, text in troubles(result, code)],
    }


def plain_output(result: Result) -> str:
    printed = "".join(piece.get("text", "") for piece in result.pieces)
    return printed + (own_traceback(result.error) if result.error else "")


def troubles(result: Result, code: str) -> list[tuple[str, str]]:
    if result.error:
        return [(hint_for(result.error, code), own_traceback(result.error))]
    found = [
        (message, "") if message else (hint_for(error, code), own_traceback(error))
        for error, message in result.failures
    ]
    # These two raise nothing: they only give a strange result.
    if not any(text for _, text in found) and (slip := decimal_comma(code) or (found and caret(code))):
        found.insert(0, (slip, ""))
    return list(dict.fromkeys(found))
