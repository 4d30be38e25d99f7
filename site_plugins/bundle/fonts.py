"""MathJax's fonts, of which a course uses very little."""

import io
from collections.abc import Iterable

from .cache import fingerprint, keep, recall

WORTH_TRIMMING = 30_000


def trimmed_font(font: bytes, characters: Iterable[str]) -> bytes:
    """The font with these characters alone. A small one is left as it is."""
    if len(font) < WORTH_TRIMMING:
        return font
    text = "".join(sorted(characters))
    name = f"font-{fingerprint(font, text.encode())}"
    if not (trimmed := recall(name)):
        keep(name, trimmed := subset_of(font, text))
    return trimmed


def subset_of(font: bytes, text: str) -> bytes:
    from fontTools import subset, ttLib  # Slow to import, and a preview never needs it.

    options, buffer = subset.Options(), io.BytesIO()
    options.drop_tables += ["ltag"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=map(ord, text))
    with ttLib.TTFont(io.BytesIO(font), recalcTimestamp=False) as parsed:
        subsetter.subset(parsed)
        parsed.save(buffer)
    return buffer.getvalue()
