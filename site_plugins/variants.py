"""An exercise that draws its values is copied once for each variant, records and HTML alike.

So a variant is computed, typeset and checked by the same code as any other part of the page.
"""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from .problems import Problems
from .runner.course import Course, CourseError, reporting
from .runner.values import Drawn
from .source.records import (
    Cell,
    Check,
    Exercise,
    FigureBlock,
    Formula,
    Mistake,
    Proposal,
    Record,
    Solution,
    Value,
)
from .source.slots import SLOT, span_of

MOST_VARIANTS = 50
UNDRAWN: Drawn = []
NUMBERED = re.compile(rf"(\x02lesson|</?{SLOT}-)([0-9]+)")


class Copy(NamedTuple):
    """`numbers` gives the number of each copied record, by that of its original."""

    exercise: Exercise
    numbers: dict[int, int]


class Variants:
    """The copies are added to `records`. The original is the first variant."""

    def __init__(self, records: list[Record], course: Course, problems: Problems) -> None:
        self._records = records
        self._drawn: dict[Record, Drawn] = {}
        self._copies: dict[int, list[Copy]] = {}
        self.originals = list(records)
        for index, record in enumerate(self.originals):
            if not isinstance(record, Exercise):
                continue
            if record.draws and not record.has_faulty_option:
                with reporting(record.draws[0].place, problems):
                    self._vary(index, record, self._draw(record, course, problems))
            if (record.draws or record.has_faulty_option) and index not in self._copies:
                self._drawn |= dict.fromkeys([record, *(records[i] for i in record.inside)], UNDRAWN)

    def drawn_for(self, record: Record) -> Drawn:
        if self._drawn.get(record) is UNDRAWN:
            raise CourseError("")  # The option has its own message.
        return self._drawn.get(record, ())

    def of(self, index: int) -> list[Exercise]:
        """The other variants of the exercise that has this number."""
        return [copy.exercise for copy in self._copies.get(index, [])]

    def stated(self, index: int) -> list[list[int]]:
        """For each variant of an exercise, the numbers of the values that its statement writes."""
        exercise, records = self._records[index], self._records
        assert isinstance(exercise, Exercise)
        end = min((part.place.line for part in exercise.parts), default=0)
        values = [i for i in exercise.inside if isinstance(records[i], Value) and records[i].place.line < end]
        return [values, *([copy.numbers[i] for i in values] for copy in self._copies.get(index, []))]

    def repeat(self, html: str) -> str:
        """Each exercise's slot, followed by those of its other variants."""
        for index, copies in self._copies.items():
            if span := span_of(index, html):
                start, _, _, end = span
                html = (
                    html[:end] + "".join(renumbered(html[start:end], c.numbers) for c in copies) + html[end:]
                )
        return html

    def _draw(self, exercise: Exercise, course: Course, problems: Problems) -> list[Drawn]:
        if any(isinstance(self._records[i], Cell | Exercise | FigureBlock) for i in exercise.inside):
            raise CourseError(
                "an exercise that draws its values holds no figure, cell or exercise; move it out"
            )
        drawn = course.ask("variants", draws=[draw[1:] for draw in exercise.draws], most=MOST_VARIANTS)
        if not drawn["count"]:
            raise CourseError("this draw gives no value; widen its ranges")
        if drawn["count"] > MOST_VARIANTS:
            kept = f"the page gets a fixed sample of {MOST_VARIANTS}, each of them checked"
            problems.note(exercise.draws[0].place, f"this draw has {drawn['count']} variants; {kept}")
        return list(drawn["kept"])

    def _vary(self, index: int, exercise: Exercise, variants: list[Drawn]) -> None:
        varying = [i for i in exercise.inside if varies(self._records[i])] + [index]
        self._copies[index] = [self._copy(varying, drawn) for drawn in variants[1:]]
        for i in varying:
            self._bind(self._records[i], variants[0])

    def _copy(self, varying: list[int], drawn: Drawn) -> Copy:
        """The exercise comes last in `varying`."""
        numbers = {old: new for new, old in enumerate(varying, start=len(self._records))}
        twins: dict[Record, Any] = {self._records[i]: replace(self._records[i]) for i in varying}
        for twin in twins.values():
            self._bind(twin, drawn)
            if isinstance(twin, Formula):
                twin.inside = [numbers[i] for i in twin.inside]
        self._records += twins.values()
        exercise = twins[self._records[varying[-1]]]
        exercise.parts = [twins[part] for part in exercise.parts]
        return Copy(exercise, numbers)

    def _bind(self, record: Record, drawn: Drawn) -> None:
        self._drawn[record] = drawn
        record.place = record.place._replace(variant=", ".join(f"{pick[0]} = {pick[-1]}" for pick in drawn))


def varies(record: Record) -> bool:
    if isinstance(record, Formula):
        return bool(record.inside)
    return isinstance(record, Check | Value | Mistake | Proposal | Solution)


def renumbered(html: str, numbers: dict[int, int]) -> str:
    return NUMBERED.sub(lambda found: f"{found[1]}{numbers.get(int(found[2]), found[2])}", html)
