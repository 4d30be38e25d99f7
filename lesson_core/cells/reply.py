"""A run, as the page shows it."""

import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

from ..words import unbreakable
from .hints import caret, decimal_comma, hint_for
from .run import Result, run
from .tracebacks import own_traceback


def reply_to(
    request: dict[str, Any], given: Mapping[str, object], listener: Callable[[str], object]
) -> dict[str, Any]:
    """`listener` gets each piece of output as JSON. `troubles` go under it, each hint above its error."""
    code, shared = request["code"], bool(request.get("share"))
    if not shared and "random" in sys.modules:  # Its state was put back with all the rest.
        sys.modules["random"].seed()
    result = run(
        code,
        request.get("tests"),
        given=given,
        shared=shared,
        in_notebook=bool(request.get("notebook")),
        listener=lambda piece: listener(json.dumps(piece)),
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
    found: list[tuple[str, str]] = []
    for error, message, has_raised in result.failures:
        traceback = own_traceback(error) if has_raised else ""
        if not (traceback and any(traceback == told for _, told in found)):  # One error is told once.
            found.append((f"{message} {hint_for(error, code) if has_raised else ''}".strip(), traceback))
    # These two raise nothing: they only give a strange result.
    if not any(text for _, text in found) and (slip := decimal_comma(code) or (found and caret(code))):
        found.insert(0, (slip, ""))
    return list(dict.fromkeys(found))
