"""Draw every position of one control, so that the reader's first move need not wait for Python."""

import re
import time
from typing import Any

from lesson_core.kit import Figure, Player, TextArea


def positions(figure: Figure, name: str) -> list[str]:
    """List the values of this control that are worth a frame."""
    control, controls = figure.controls[name], figure.controls.values()
    if counters := [other for other in controls if isinstance(other, Player) and not other.seekable]:
        return control.positions() if control in counters else []  # All else only sets up its run.
    runs_on_her_text = any(isinstance(other, TextArea) for other in controls)
    return [] if runs_on_her_text else control.positions()


def reel(figure: Figure, state: dict[str, str], name: str, seconds: float) -> dict[str, Any]:
    """Draw one control's views by value, as browser/figure/frames.js reads them, or none if time runs out."""
    pieces: dict[str, int] = {}
    views, start = {}, time.monotonic()

    def ranks(markup: object) -> list[int]:
        """Cut before each opening tag, and number the pieces: neighbouring views share most of them."""
        return [pieces.setdefault(tag, len(pieces)) for tag in re.split("(?=<[a-z])", str(markup)) if tag]

    for position in positions(figure, name):
        if time.monotonic() - start > seconds:
            return {"pieces": [], "views": {}, "seconds": seconds}
        try:
            values = figure.read(state | {name: position})
            view = figure(**values).render(figure.settings(values))
        except (Exception, SystemExit):
            continue  # The reader's Python will say why.
        views[position] = [ranks(view["drawing"]), ranks(view["readouts"]), view["summary"], view["halted"]]
    return {"pieces": list(pieces), "views": views, "seconds": time.monotonic() - start}
