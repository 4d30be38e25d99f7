"""The door through which the browser calls Python: one JSON string in, one JSON string out."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any

from ..words import DEFAULT, speaking
from .figure import Figure
from .hurry import is_playing


def find(source: str) -> Figure:
    """The figure at "module:name"."""
    module, name = source.split(":")
    found: Figure = getattr(import_module(module), name)
    return found


def answer(request: dict[str, Any], listener: Callable[[str], object] = id) -> dict[str, Any]:
    """A cell's output, a file to download, or a view. What only some pages need is imported late."""
    if "code" in request:
        from .cell import answer_cell

        return answer_cell(request, listener)
    figure = find(request["source"])
    values = figure.read(request["state"])
    is_playing[0] = bool(request.get("playing"))
    if "file" not in request:
        return figure(**values).render(figure.settings(values))
    for export in figure.exports:
        if export.filename == request["file"]:
            return {"text": export.write(**values)}
    from .standalone import standalone_svg

    return {"text": standalone_svg(figure(**values), figure.title, figure.settings(values))}


def handle(message: str, listener: Callable[[str], object] = id) -> str:
    """Never raises: an exception that crossed into JavaScript would keep its frames alive.

    A `listener` gets a cell's output as it comes.
    """
    try:
        request = json.loads(message)
        with speaking(request.get("language", DEFAULT)):
            return json.dumps(answer(request, listener), ensure_ascii=False)
    except (Exception, SystemExit) as error:
        # The standard library imports some modules only when they are first used, and inspect wants sources.
        needs_library = isinstance(error, ImportError | OSError) or type(error) is LookupError
        return json.dumps({"error": f"{type(error).__name__}: {error}"[:300], "needsLibrary": needs_library})
