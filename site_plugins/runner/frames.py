"""A figure's frames, within budgets of bytes and of time. They are best effort, and never give a message."""

import gzip
import json
from functools import lru_cache

from .figures import Shown

PAGE_BYTES = 250_000
FIGURE_BYTES = 120_000
"""Both gzipped."""
CONTROL_SECONDS = 15
FIGURE_SECONDS = 40


@lru_cache(maxsize=256)
def gzipped_size(content: bytes) -> int:
    return len(gzip.compress(content, 6))


def frames_of(figure: Shown, room: int) -> bytes:
    """A JSON file, or nothing. Controls are taken in order, and one that does not fit is left out."""
    entries, seconds, room = [], 0.0, min(room, FIGURE_BYTES)
    for control in figure.drawn["controls"] if figure.drawn else ():
        wanted = {"name": figure.name, "state": figure.state, "control": control["name"]}
        reel = figure.python.attempt("frames", **wanted, seconds=CONTROL_SECONDS)
        if reel and reel["views"]:
            kept = {control["name"]: {"pieces": reel["pieces"], "views": reel["views"]}}
            entry = json.dumps(kept, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")[1:-1]
            if gzipped_size(entry) <= room:
                entries.append(entry)
                room -= gzipped_size(entry)
        seconds += reel["seconds"] if reel else CONTROL_SECONDS
        if seconds > FIGURE_SECONDS:
            break
    return b"{" + b",".join(entries) + b"}" if entries else b""
