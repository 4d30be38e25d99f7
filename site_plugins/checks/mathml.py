"""A formula's MathML as the line of characters that its reader sees."""

import re
from collections.abc import Iterator
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from ..source.records import FIRST_MARK, MARK_IN_TEX
from . import glyphs
from .glyphs import ASIDE, BRACES, CHECK, EQUALS, GAP, LETTER, MINUS, OPAQUE, THIN, group, seen, unread
from .rows import joined_rows
from .tokens import FUNCTION

ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
FRAMES = {"box", "roundedbox"}
BRACES_AND_LINES = set("⏞⏟⎴⎵")
FENCES = {"()", "[]", "||", "‖‖"}
TRANSPOSE = {f"{LETTER}T", f"{LETTER}t", f"{LETTER}⊤", "⊺", THIN + "T"}
BACK = "\b"
"""A negative space, which takes back a thin one: 0,\\!5."""
WIDE_EMS = 0.6


@lru_cache(maxsize=8192)
def read_formula(mathml: str) -> tuple[str, tuple[int, ...]]:
    """Give the line, and for each CHECK in it, the rank of that check in the formula's source."""
    root = fromstring(mathml)
    try:
        reader = FormulaReader()
        line = reader.read(root)
    except RecursionError:  # Hundreds of fractions, one inside the other.
        reader = FormulaReader()
        line = group(OPAQUE, reader.token("mtext", " ".join(root.itertext())))
    line = re.sub(f"{THIN}+", THIN, re.sub(f"{THIN}?{BACK}", "", line))
    return GAP + line + GAP if root.get("display") == "block" else line, tuple(reader.ranks)


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def side_by_side(row: Element) -> Iterator[Element]:
    """Yield what a row shows. Braces, colours and frames group nothing for the reader, so they are opened."""
    waiting = list(reversed(row))
    while waiting:
        element = waiting.pop()
        is_row = tag_of(element) in ROWS or element.get("notation") in FRAMES
        if is_row and "href" not in element.attrib and not is_decimal_comma(element):
            waiting += reversed(element)
        else:
            yield element


def is_decimal_comma(element: Element) -> bool:
    """TeX sets a comma in braces with no space after it."""
    return tag_of(element) == "mrow" and len(element) == 1 and element[0].text == ","


class FormulaReader:
    def __init__(self) -> None:
        self.ranks: list[int] = []

    def read(self, element: Element) -> str:
        tag = tag_of(element)
        if tag in ("mi", "mn", "mo", "mtext"):
            return self.token(tag, element.text or "")
        if tag == "mspace":
            return space(element.get("width", ""))
        if tag == "mphantom" or "href" in element.attrib:  # A link is an equation's number.
            return GAP if "href" in element.attrib else THIN
        if is_decimal_comma(element):
            return ","
        if tag in ROWS or element.get("notation") in FRAMES:
            return self._row(element)
        if tag == "menclose":
            return group(glyphs.STRUCK, self._row(element))
        if tag == "msqrt":
            return group(glyphs.ROOT, self._row(element))
        if tag == "mroot":  # The degree is read first, and written last.
            return group(glyphs.ROOT, self.read(element[1]), self.read(element[0]))
        if tag == "mfrac":
            has_bar = element.get("linethickness", "") not in ("0", "0px")
            return group(glyphs.FRACTION if has_bar else glyphs.BINOMIAL, *map(self.read, element))
        if tag == "mtable":
            return GAP + joined_rows(self._cells(element)) + GAP
        if tag in ("msub", "msup", "msubsup"):
            return self._scripts(element, tag)
        if tag in ("munder", "mover", "munderover"):
            return self._decorated(element)
        return group(OPAQUE, *map(self.read, element))

    def token(self, tag: str, text: str) -> str:
        pieces = MARK_IN_TEX.split(text)
        self.ranks += [ord(mark) - FIRST_MARK for mark in pieces[1::2]]
        return CHECK.join(symbol(tag, piece) if piece else "" for piece in pieces[::2])

    def _row(self, row: Element) -> str:
        elements, line = list(side_by_side(row)), []
        texts = ["", *(element.text or "" for element in elements), ""]
        for element, before, after in zip(elements, texts, texts[2:], strict=False):
            if tag_of(element) == "mtable" and before + after in FENCES:
                rows = (glyphs.NEXT.join(cells) for cells in self._cells(element))
                line.append(group(glyphs.MATRIX, glyphs.NEXT_ROW.join(rows)))
            elif is_unit(element) and re.search(r"[0-9]\W{0,3}$", "".join(line[-3:])):
                line.append(self.token("mtext", element.text or ""))
            else:
                line.append(self.read(element))
            if tag_of(element) == "mtext" and line[-1][-1:].isalpha() and after[:1].isdigit():
                line[-1] += THIN  # Or the two would be one name, as x2 is.
        return "".join(line)

    def _cells(self, table: Element) -> list[list[str]]:
        """Read a table row by row, without the equations' numbers."""
        return [list(map(self.read, row[1:] if tag_of(row) == "mlabeledtr" else row)) for row in table]

    def _scripts(self, element: Element, tag: str) -> str:
        base, *scripts = map(self.read, element)
        if tag_of(element[0]) == "mo" and base not in ")]}|‖!" + CHECK:  # The limits of a sum.
            return base + asides(scripts)
        index = group(glyphs.INDEX, scripts[0]) if tag != "msup" else ""
        return base + index + (exponent(scripts[-1]) if tag != "msub" else "")

    def _decorated(self, element: Element) -> str:
        """A brace, an underline or a label leaves a number what it is; an accent, as in 0,3̅, does not."""
        base, *marks = map(self.read, element)
        is_over = tag_of(element) == "mover" and tag_of(element[1]) == "mo"
        if base.strip(THIN) in tuple(EQUALS):
            base = unread(base)
        elif is_over and marks[0] not in BRACES_AND_LINES:
            base = group(OPAQUE, base)
        elif FUNCTION.fullmatch(base.strip(THIN)):  # A maximum over a set.
            base += group(glyphs.INDEX)
        return base + asides(marks)


def symbol(tag: str, text: str) -> str:
    """Write one of MathML's tokens. Thin spaces keep a name apart from its neighbours, as TeX does."""
    if tag == "mtext":
        return THIN if text.isspace() else THIN * text[0].isalpha() + seen(text)
    if FUNCTION.fullmatch(text) or text in tuple(EQUALS):
        return THIN + text + THIN
    if text in ("e", "π"):
        return glyphs.EULER if text == "e" else text
    if (tag == "mo" and text.isalpha()) or text == "mod":
        return f"{THIN}{text}{THIN}∘"  # As lim, an operator that we do not know.
    if tag == "mi" and text not in "%‰°$€":
        return "".join(LETTER + character for character in seen(text))
    return text + THIN if text in (",", ";") else seen(text).replace("−", MINUS)


def is_unit(element: Element) -> bool:
    """Whether it is an upright name, as in 12 cm, other than that of a constant or a function."""
    text = element.text or ""
    is_upright = element.get("mathvariant") == "normal" or len(text) > 1
    is_known = text in ("e", "i") or FUNCTION.fullmatch(text)
    return tag_of(element) == "mi" and is_upright and text.isascii() and text.isalpha() and not is_known


def exponent(script: str) -> str:
    if script in ("∘", "°"):
        return "°"
    if script in TRANSPOSE:
        return glyphs.TRANSPOSED
    return script if glyphs.ORDINAL.fullmatch(script.strip(THIN)) else "^" + group(BRACES, script)


def asides(labels: list[str]) -> str:
    """Keep the labels that hold a check. The numbers of the others are none of the page's."""
    return "".join(group(ASIDE, label) for label in labels if CHECK in label)


def space(width: str) -> str:
    """A negative space, or none, leaves its neighbours touching."""
    if not re.match(r"[0.]*[1-9]", width):
        return GAP if not width else BACK if width.startswith("-") else ""
    return THIN if width.endswith("em") and float(width[:-2]) < WIDE_EMS else GAP
