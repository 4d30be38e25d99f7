"""A formula's MathML as the line of characters that its reader sees."""

import re
from collections.abc import Iterable
from functools import lru_cache
from xml.etree.ElementTree import Element, fromstring

from ..source.records import FIRST_MARK, MARK_IN_TEX
from .glyphs import (
    CHECK,
    CLOSE,
    END_OF_OPERAND,
    END_OF_WORDS,
    GAP,
    MINUS,
    OPEN,
    ORDINAL,
    THIN,
    VARIABLE,
    WALL,
    script,
    seen,
    stacked,
)
from .operands import FUNCTION

PLAIN_NUMBER = re.compile(rf"{GAP}?{MINUS}?[0-9][0-9.,{THIN} ]*")
ROWS = {"math", "mrow", "mstyle", "mpadded", "mtd"}
FRAMES = {"box", "roundedbox"}
BRACES_AND_LINES = set("⏞⏟⎴⎵")
BACK = "\b"
"""A negative space, which takes back a thin one: 0,\\!5."""
WIDE_EMS = 0.6


@lru_cache(maxsize=8192)
def read_formula(mathml: str) -> tuple[str, tuple[int, ...]]:
    """The characters, and for each CHECK among them, its rank in the formula's source."""
    reader, root = FormulaReader(), fromstring(mathml)
    line = re.sub(f"{THIN}?{BACK}", "", reader.read(root))
    line = re.sub(f"{THIN}+", THIN, line)
    if line.rstrip(CHECK)[-1:].isalpha():
        line += END_OF_OPERAND
    return GAP + line + GAP if root.get("display") == "block" else line, tuple(reader.ranks)


def tag_of(element: Element) -> str:
    return element.tag.rpartition("}")[2]


class FormulaReader:
    def __init__(self) -> None:
        self.ranks: list[int] = []
        self._bars = 0

    def read(self, element: Element) -> str:
        tag = tag_of(element)
        if tag in ("mi", "mn", "mo", "mtext"):
            return self._token(tag, element.text or "")
        if tag == "mspace":
            return space(element.get("width", ""))
        if tag == "mphantom" or "href" in element.attrib:  # A link is an equation's number.
            return GAP
        if tag in ROWS or (tag == "menclose" and element.get("notation") in FRAMES):
            return self._row(element)
        if tag == "menclose":  # Struck out.
            return GAP + self._row(element) + GAP
        if tag in ("msqrt", "mroot"):
            return "√" + OPEN + WALL.join(map(self.read, element)) + CLOSE
        if tag == "mtable":
            return GAP + WALL.join(map(self.read, element)) + GAP
        if tag in ("mtr", "mlabeledtr"):
            return GAP.join(map(self.read, element[1:] if tag == "mlabeledtr" else element))
        if tag == "mfrac" and element.get("linethickness", "") not in ("0", "0px"):
            return fraction(*map(self.read, element))
        if tag in ("msub", "msup", "msubsup"):
            return self._scripts(element, tag)
        if tag in ("munder", "mover", "munderover"):
            return self._decorated(element)
        return OPEN + WALL.join(map(self.read, element)) + CLOSE

    def _token(self, tag: str, text: str) -> str:
        pieces = MARK_IN_TEX.split(text)
        self.ranks += [ord(mark) - FIRST_MARK for mark in pieces[1::2]]
        return CHECK.join(self._symbol(tag, piece) if piece else "" for piece in pieces[::2])

    def _symbol(self, tag: str, text: str) -> str:
        if tag == "mtext":
            return THIN if text.isspace() else seen(text) + (END_OF_WORDS if text[-1].isalpha() else "")
        if text == "\u2061":  # After a function's name.
            return " "
        if tag == "mi" and len(text) > 1 and FUNCTION.match(text):  # TeX sets it apart from a factor.
            return THIN + text
        if tag == "mo" and text.isalpha():
            return text + " "
        if tag == "mo" and text in ",;":
            return text + THIN
        if text in "|‖":
            self._bars += 1
            return text if self._bars % 2 else text + END_OF_OPERAND
        is_operand = (tag == "mi" and not text.isascii()) or text in "!′″…⋯"
        return seen(text).replace("−", MINUS) + (END_OF_OPERAND if is_operand else "")

    def _row(self, element: Element) -> str:
        line = "".join(map(self.read, element))
        if tag_of(element) != "mrow":
            return line
        # TeX sets a comma in braces with no space, and a minus that opens braces as a sign.
        return "," if line == "," + THIN else GAP + line if line.startswith(MINUS) else line

    def _scripts(self, element: Element, tag: str) -> str:
        base, *scripts = map(self.read, element)
        if tag == "msup" and scripts[0] == "∘":
            return base + "°"
        if tag == "msup" and scripts[0].endswith(END_OF_WORDS) and ORDINAL.fullmatch(scripts[0][:-1]):
            return base + scripts[0]
        heights = {"msub": [False], "msup": [True], "msubsup": [False, True]}[tag]
        marks = [script(content, raised=raised) for content, raised in zip(scripts, heights, strict=True)]
        is_operator = tag_of(element[0]) == "mo" and base not in ")]}|" and not base.endswith(END_OF_OPERAND)
        return base + (with_checks(marks) if is_operator else "".join(marks))

    def _decorated(self, element: Element) -> str:
        """A brace, an underline or a label leaves a number what it is; an accent, as in 0,3̅, does not."""
        base, *marks = map(self.read, element)
        is_accent = (
            tag_of(element) == "mover" and tag_of(element[1]) == "mo" and marks[0] not in BRACES_AND_LINES
        )
        if is_accent and re.search("[0-9]", base):
            base = OPEN + base + CLOSE
        return base + with_checks(OPEN + mark + CLOSE for mark in marks)


def with_checks(parts: Iterable[str]) -> str:
    return "".join(part for part in parts if CHECK in part)


def fraction(above: str, below: str) -> str:
    if PLAIN_NUMBER.fullmatch(above) and PLAIN_NUMBER.fullmatch(below):
        return stacked(above.lstrip(GAP), below.lstrip(GAP))
    # Over a variable, the numerator is a coefficient like any other.
    return (f"{{{above}}}" if VARIABLE.search(below) else OPEN + above + CLOSE) + "∕" + OPEN + below + CLOSE


def space(width: str) -> str:
    """A negative space, or none, leaves its neighbours touching."""
    if not re.match(r"[0.]*[1-9]", width):
        return GAP if not width else BACK if width.startswith("-") else ""
    return THIN if width.endswith("em") and float(width[:-2]) < WIDE_EMS else GAP
