"""Draw every position of one control, so that the reader's first move need not wait for Python."""

import re
import time
from typing import Any

from lesson_core.kit import Checkbox, Choice, Figure, Player, Slider, TextArea
from lesson_core.kit.controls import Control

MOST_POSITIONS = 250


def positions(control: Control) -> list[str]:
    if isinstance(control, Slider):
        steps = int((control.maximum - control.minimum) / control.step)
        ranks = range(steps + 1) if steps < MOST_POSITIONS else ()
        return [control.write(control.minimum + rank * control.step) for rank in ranks]
    if isinstance(control, Choice):
        return list(control.options) if len(control.options) <= MOST_POSITIONS else []
    return ["0", "1"] if isinstance(control, Checkbox) else []


def has_no_frames(figure: Figure) -> bool:
    """One that runs on the reader's own text, or whose steps are too slow to jump over."""
    controls = figure.controls.values()
    return any(isinstance(c, TextArea) or (isinstance(c, Player) and not c.seekable) for c in controls)


def reel(figure: Figure, state: dict[str, str], name: str, seconds: float) -> dict[str, Any]:
    """The views by value, as browser/figure/frames.js reads them. There are none if time runs out."""
    pieces: dict[str, int] = {}
    views, start = {}, time.monotonic()

    def ranks(markup: object) -> list[int]:
        return [
            pieces.setdefault(piece, len(pieces)) for piece in re.split("(?=<[a-z])", str(markup)) if piece
        ]

    for position in [] if has_no_frames(figure) else positions(figure.controls[name]):
        if time.monotonic() - start > seconds:
            return {"pieces": [], "views": {}, "seconds": seconds}
        try:
            values = figure.read(state | {name: position})
            view = figure(**values).render(figure.settings(values))
        except (Exception, SystemExit):
            continue  # The reader's Python will say why.
        views[position] = [ranks(view["drawing"]), ranks(view["readouts"]), view["summary"], view["halted"]]
    return {"pieces": list(pieces), "views": views, "seconds": time.monotonic() - start}
