"""The fonts that a site ships, each cut down to what it needs."""

import io
import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from string import ascii_letters, ascii_lowercase
from typing import NamedTuple

from ..toolchain.cache import digest, fingerprint, keep, recall
from ..toolchain.deno import installed
from ..toolchain.sources import text_bytes

WORTH_TRIMMING = 30_000
NEW_CM = "@mathjax/mathjax-newcm-font/chtml/woff2/mjx-ncm-{}.woff2"
SOURCE = "@fontsource/source-{0}/files/source-{0}-latin-{1}.woff2"
MATHJAX_FONTS = "node_modules/@mathjax/*/chtml/woff2/*"
FONT_URL = re.compile(r'url\("[^"]*?([^"/]+)\.woff2"\) format\("woff2"\);')
ASCII = "".join(map(chr, range(32, 127)))
FRENCH = ASCII + "\u00a0\u202f\u2009«»°²³·º×½ÀÂÇÈÉÊËÎÏÔÙÛŒàâæçèéêëîïôùûüÿœ–—‘’“”…€−"
NAMING_THE_FONT = (1, 3, 4, 6, 16)


class Face(NamedTuple):
    """With an `alphabet`, such as ITALIC, each letter is drawn as that of Unicode's mathematical alphabet."""

    family: str
    file: str
    characters: str
    descriptors: str = ""
    alphabet: str = ""
    is_urgent: bool = False


FOR_FIGURES = (
    Face("Lesson Maths", NEW_CM.format("n"), ASCII + "\u00a0\u202f−×·≈≤≥≠→←⊙∞∂∑′ΔΣ√⊤"),
    Face(
        "Lesson Maths", NEW_CM.format("n"), ascii_letters + "αβγδεηθλμπρστφω", "font-style:italic;", "ITALIC"
    ),
    Face("Lesson Maths", NEW_CM.format("li"), "ŷ", "font-style:italic;unicode-range:U+177;"),
    Face("Lesson Maths", NEW_CM.format("n"), ascii_lowercase, "font-weight:700;", "BOLD"),
)
FOR_TEXTBOOKS = (
    Face("Lesson Serif", SOURCE.format("serif-4", "400-normal"), FRENCH, is_urgent=True),
    Face(
        "Lesson Serif",
        SOURCE.format("serif-4", "400-italic"),
        ascii_letters + " ,.-’àâçèéêëîïôùûœÉ",
        "font-style:italic;",
    ),
    Face("Lesson Sans", SOURCE.format("sans-3", "400-normal"), FRENCH, is_urgent=True),
    Face(
        "Lesson Sans", SOURCE.format("sans-3", "600-normal"), FRENCH, "font-weight:600 700;", is_urgent=True
    ),
)


class Fonts(NamedTuple):
    """`files` is keyed by path under the site's assets. Pages preload the `urgent` ones."""

    css: bytes
    files: dict[str, bytes]
    urgent: list[str]


@cache
def published(faces: Sequence[Face]) -> Fonts:
    if not faces:  # A site with no Python and no formula fetches nothing.
        return Fonts(b"", {}, [])
    css, files, urgent, packages = "", {}, [], installed() / "node_modules"
    for face in faces:
        font = (packages / face.file).read_bytes()
        font = subset(font, face.characters, face.family, face.alphabet)
        files[path := f"fonts/{face.family.lower().replace(' ', '-')}.{digest(font)}.woff2"] = font
        urgent += [path] * face.is_urgent
        # A text font that comes late is not used on that page: the text would move as it is being read.
        display = "optional" if face.is_urgent else "swap"
        css += f'@font-face{{font-family:"{face.family}";src:url("{path}");'
        css += f"font-display:{display};{face.descriptors}}}\n"
    return Fonts(css.encode(), files, urgent)


def for_formulas(css: str, characters: Iterable[str] | None) -> dict[str, bytes]:
    """MathJax's style sheet and the fonts that it names, cut down to any given `characters`."""
    if not css:
        return {}
    files, paths = {}, {path.stem: path for path in installed().glob(MATHJAX_FONTS)}

    def publish(url: re.Match[str]) -> str:
        font = paths[url[1]].read_bytes()
        if characters is not None and len(font) >= WORTH_TRIMMING:
            font = subset(font, "".join(sorted(characters)))
        files[name := f"fonts/{url[1]}.{digest(font)}.woff2"] = font
        return f'url("{name}") format("woff2");font-display:swap;'

    css = FONT_URL.sub(publish, re.sub(r"\s*\n\s*", "", css).replace("@font-face", "\n@font-face"))
    return {f"maths.{digest(css.encode())}.css": css.encode(), **files}


def subset(font: bytes, text: str, family: str = "", alphabet: str = "") -> bytes:
    recipe = f"{family}|{alphabet}|{text}".encode()
    name = f"font-{fingerprint(font, recipe, text_bytes(Path(__file__)))}"
    if not (trimmed := recall(name)):
        glyphs = {ord(letter): ord(in_alphabet(letter, alphabet)) for letter in text}
        keep(name, trimmed := cut_down(font, glyphs, family))
    return trimmed


def in_alphabet(letter: str, alphabet: str) -> str:
    if not alphabet:
        return letter
    if (letter, alphabet) == ("h", "ITALIC"):  # Unicode had this one already.
        return "ℎ"
    _script, case, _, name = unicodedata.name(letter).split()
    return unicodedata.lookup(f"MATHEMATICAL {alphabet} {case} {name}")


def cut_down(font: bytes, glyphs: dict[int, int], family: str) -> bytes:
    """`glyphs` says which character draws each one. A changed font may not keep its reserved name."""
    from fontTools import subset, ttLib  # Slow to import, and the cache mostly has the answer.

    options, buffer = subset.Options(hinting=not family, desubroutinize=True), io.BytesIO()
    options.drop_tables += ["ltag"]
    options.name_IDs, options.name_legacy = [0, 1, 2, 4, 6], False
    options.layout_features = ["kern", "liga", "tnum"] if family else options.layout_features
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=glyphs.values())
    with ttLib.TTFont(io.BytesIO(font), recalcTimestamp=False) as parsed:
        subsetter.subset(parsed)
        if family:
            drawn = parsed.getBestCmap() or {}
            for table in parsed["cmap"].tables:
                table.cmap = {code: drawn[glyph] for code, glyph in glyphs.items() if glyph in drawn}
            for record in parsed["name"].names:
                if record.nameID in NAMING_THE_FONT:
                    record.string = family.replace(" ", "")
        parsed.save(buffer)
    return buffer.getvalue()
