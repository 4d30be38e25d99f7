"""From what the reader types to the models' signs, and back to a name as one writes it."""

import re
from collections.abc import Sequence
from functools import cache
from unicodedata import normalize

from ...data.communes import END, LONGEST, SIGNS, all_names
from ...kit import Note, Plot, TextLine

LOOK_ALIKES = str.maketrans("’‘ʼ‐‑–—\u00a0\u202f", "'''----  ")
SMALL_WORDS = "à au aux d de des du en et l la le les lès près sous sur".split()


def name_line(label: str, default: str) -> TextLine:
    """It takes more than the models do, so that it is the figure that says why."""
    return TextLine(label, default, limit=200)


def readable_start(typed: str) -> tuple[str, list[Note]]:
    """Give as much of the text as the models can read, with a warning if that is not all of it."""
    text = normalize("NFC", typed).translate(LOOK_ALIKES).lower().lstrip()
    for rank, sign in enumerate(text[:LONGEST]):
        if sign == END or sign not in SIGNS:
            warning = f"Le modèle ne connaît pas le signe « {sign} » : la lecture s’arrête avant lui."
            return text[:rank], [Note(warning, warning=True)]
    if len(text) > LONGEST:
        return text[:LONGEST], [
            Note(f"Ce nom est trop long : seuls {LONGEST} signes sont lus.", warning=True)
        ]
    return text, []


def visible(sign: str) -> str:
    return "_" if sign == " " else "•" if sign == END else sign


def spoken(sign: str) -> str:
    return {" ": "l’espace", END: "la fin", "-": "le trait d’union", "'": "l’apostrophe"}.get(
        sign, f"« {sign} »"
    )


def write_signs(plot: Plot, signs: Sequence[str], y: float) -> None:
    """Under the columns that start at x = 0."""
    for rank, sign in enumerate(signs):
        plot.text((rank + 0.5, y), visible(sign), dy=10)


@cache
def real_names() -> frozenset[str]:
    return frozenset(name.lower() for name in all_names())


def presented(name: str) -> str:
    """With its capitals, and a word if it exists."""

    def capitalised(word: re.Match[str]) -> str:
        return word[0] if word.start() and word[0] in SMALL_WORDS else word[0].capitalize()

    written = re.sub(r"\w+", capitalised, name).replace("'", "’") or "(un nom vide)"
    return f"{written} (existe)" if name in real_names() else written
