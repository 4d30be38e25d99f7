"""MathJax's fonts, of which a course uses very little."""

import io
from collections.abc import Iterable
from pathlib import Path

WORTH_TRIMMING = 30_000


def trimmed_font(path: Path, characters: Iterable[str]) -> bytes:
    """The font with these characters alone. A small one is left as it is."""
    if path.stat().st_size < WORTH_TRIMMING:
        return path.read_bytes()
    from fontTools import subset, ttLib  # Slow to import, and a preview never needs it.

    options, buffer = subset.Options(), io.BytesIO()
    options.drop_tables += ["ltag"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=map(ord, characters))
    with ttLib.TTFont(path, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.save(buffer)
    return buffer.getvalue()
