"""Verify a page: each check against the paragraph that it stands in, and each equality between numbers."""

import re
from bisect import bisect_right
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..problems import Place, Problems
from ..runner.values import Computed, Entries, Written
from ..source.records import Check, Excuse, Formula, Inline, Record, Value
from ..source.text import Text
from .compare import compare, inspect_value, readings_of
from .context import OTHER_ARITHMETIC
from .equalities import HAS_NUMBER, Finding, Verdict, proofread
from .glyphs import CHECK, FORMULA, GAP, THIN, WALL, equals_signs_in, quoted
from .messages import about_false, about_too_large
from .other_ways import ANYWHERE, IN_EQUALITIES, WITH_A_DECIMAL_POINT
from .parser import parse
from .places import Finder
from .prose import Paragraph
from .quantities import Quantity

HAS_DECIMALS = re.compile("[0-9][.,][0-9]")


class Computations(NamedTuple):
    """What the page's Python gave, by the number of each record. A `faulty` formula has its own message."""

    records: Sequence[Record]
    checks: Mapping[int, Computed]
    values: Mapping[int, Written]
    faulty: Collection[int]


class Verifier:
    """After `verify`, its attributes say what it has met, and what it has left."""

    def __init__(self, page: Computations, source: Text, decimal_mark: str, problems: Problems) -> None:
        self._page, self._mark, self._problems, self._finder = page, decimal_mark, problems, Finder(source)
        self._rewritings = ANYWHERE + IN_EQUALITIES + WITH_A_DECIMAL_POINT * (decimal_mark != ",")
        self.met: set[int] = set()
        """The numbers of the checks and the values that are in the text."""
        self.unchecked: list[str] = []
        """The decimal numbers that no check holds."""
        self.unread: list[str] = []
        """The equalities that have numbers on both sides, and were not verified."""
        self.markers: dict[int, Place] = {}
        """Where a preview should show each doubt about an equality, by its offset in the HTML."""

    def verify(self, paragraphs: Sequence[Paragraph]) -> "Verifier":
        introduction = ""
        for paragraph in joined(paragraphs):
            if paragraph.marks or HAS_DECIMALS.search(paragraph.text):
                self._verify_checks(paragraph)
            if equals_signs_in(paragraph.text) and HAS_NUMBER.search(paragraph.text):
                self._verify_equalities(paragraph, introduction)
            # « En base 2 : » bears on the formulas and the list that it introduces.
            if not paragraph.text.replace(FORMULA, "").startswith((WALL + GAP, WALL + WALL)):
                introduction = "" if paragraph.text.rstrip().endswith((".", "?", "!")) else paragraph.text
        return self

    def _verify_checks(self, paragraph: Paragraph) -> None:
        page, marked = self._page, paragraph.text
        readings, positions = readings_of(marked), parse(marked).marks
        held, unread_count = set[int](), None
        for rank, index in enumerate(paragraph.marks):
            record, count = page.records[index], readings.count_before(positions[rank])
            self.met.add(index)
            if index in page.faulty:
                unread_count = count
            elif isinstance(record, Value) and index in page.values:
                if isinstance(value := page.values[index], Entries):
                    held.update(range(count - len(value.rows) * len(value.rows[0]), count))
                elif isinstance(value, Fraction):
                    inspect_value(record, value, marked, rank, self._problems)
                    held.add(count - 1)
            elif isinstance(record, Check) and (computed := page.checks.get(index)):
                if unread_count is not None and count - len(computed.values) < unread_count:
                    continue  # It may bear on that formula.
                match = compare(record, computed, marked, rank, self._mark, self._problems)
                if match.steps:
                    held.update(range(readings.count_before(match.steps[0].reading.start), count))
        signed = (readings.with_sign(leaf) for rank, leaf in enumerate(readings.leaves) if rank not in held)
        self.unchecked += filter(HAS_DECIMALS.search, map(quoted, signed))

    def _verify_equalities(self, paragraph: Paragraph, introduction: str) -> None:
        records = [self._page.records[index] for index in paragraph.marks]
        formulas = {rank for rank, record in enumerate(records) if isinstance(record, Formula)}
        is_excused = paragraph.is_excused or any(isinstance(record, Excuse) for record in records)
        findings = proofread(paragraph.text, formulas, self._rewritings)
        is_left = is_excused or (findings and OTHER_ARITHMETIC.search(introduction + paragraph.text))
        for finding in findings:
            if finding.verdict is Verdict.TOO_LARGE and not is_excused:
                self._problems.note(self._place_of(finding, paragraph), about_too_large(finding))
            elif finding.verdict is Verdict.FALSE and not is_left:
                self._problems.doubt(self._place_of(finding, paragraph), about_false(finding, self._mark))
            elif finding.verdict is not Verdict.HOLDS:
                self.unread.append(str(finding))

    def _place_of(self, finding: Finding, paragraph: Paragraph) -> Place:
        """Find an equality's line, starting from the last formula or check before it."""
        line, sign = parse(paragraph.text), finding.equality.sign
        count = bisect_right(line.marks, sign.start)
        near = self._page.records[paragraph.marks[count - 1]] if count else None
        place = self._finder.place_of(finding.left, finding.right, near if isinstance(near, Inline) else None)
        rank = equals_signs_in(line.text[: sign.start])
        if rank < len(paragraph.offsets):  # An image's description has none.
            self.markers.setdefault(paragraph.offsets[rank], place)
        return place


def joined(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """Start each line with a WALL, and move a check that opens its paragraph to the end of the one before."""
    result: list[Paragraph] = []
    for paragraph in paragraphs:
        text, marks = paragraph.text, paragraph.marks
        leading = len(text) - len(text.lstrip(" " + CHECK + WALL))
        if result and (count := text.count(CHECK, 0, leading)):
            last = result[-1]
            longer = WALL + last.text[1:].rstrip(" " + WALL) + " " + CHECK * count
            result[-1] = last._replace(text=longer, marks=last.marks + marks[:count])
            text, marks = text[leading:], marks[count:]
        if text:
            result.append(paragraph._replace(text=WALL + text, marks=marks))
    return result


def value_of(paragraphs: Sequence[Paragraph], records: Sequence[Record]) -> Quantity | None:
    """Give what a label is worth, if it is one expression and nothing else, and has no <!--!-->."""
    if len(paragraphs) != 1 or any(isinstance(records[index], Excuse) for index in paragraphs[0].marks):
        return None
    line = parse(WALL + paragraphs[0].text)
    for expression in line.expressions[:1]:
        if not (line.text[: expression.start] + line.text[expression.end :]).strip(f"{WALL}{GAP}{THIN} ."):
            return expression.value
    return None
