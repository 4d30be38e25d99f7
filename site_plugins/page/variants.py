"""An exercise that draws its values is copied once for each variant, records and HTML alike.

So a variant is computed, typeset and checked by the same code as any other part of the page.
"""

import re
from collections import ChainMap
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar, cast

from ..problems import Problems
from ..runner.course import CourseError, reporting
from ..runner.page_python import PagePython
from ..runner.values import Drawn
from ..source.records import (
    Cell,
    Check,
    Exercise,
    FigureBlock,
    Formula,
    Group,
    Hint,
    Inline,
    Mistake,
    Proposal,
    Record,
    Solution,
    Value,
)
from ..source.slots import SLOT, content_of, emptied, find_slot

MOST_VARIANTS = 50
UNDRAWN: Drawn = []
NUMBERED = re.compile(rf"(\x02lesson|</?{SLOT}-)([0-9]+)")
SomeExercise = TypeVar("SomeExercise", bound=Exercise)


class Copy(NamedTuple):
    """`numbers` gives the number of each copied record, by that of its original."""

    exercise: Exercise
    numbers: dict[int, int]


class Variants:
    """The copies are added to `records`. The original is the first variant.

    The steps of a group inherit its draw, and are copied as any other exercise. Of the rest of the group, the
    page needs only the formulas and the values that vary.
    """

    def __init__(self, records: list[Record], python: PagePython, problems: Problems) -> None:
        self._records = records
        self._drawn: dict[Record, Drawn] = {}
        self._copies: dict[Record, list[Copy]] = {}
        self._groups: dict[Record, Group] = {}
        self.originals = list(records)
        self._numbers = {record: number for number, record in enumerate(records)}
        for record in self.originals:
            if not isinstance(record, Exercise) or record in self._drawn:
                continue
            if record.draws and not record.has_faulty_option:
                with reporting(record.draws[0].place, problems):
                    self._vary_all(record, self._draw(record, python, problems))
            if (record.draws or record.has_faulty_option) and record not in self._copies:
                self._drawn |= dict.fromkeys([record, *self.held_by(record)], UNDRAWN)

    def held_by(self, block: Record) -> list[Record]:
        return [self._records[index] for index in block.inside]

    def drawn_for(self, record: Record) -> Drawn:
        if self._drawn.get(record) is UNDRAWN:
            raise CourseError("")  # The option has its own message.
        return self._drawn.get(record, ())

    def copies_of(self, exercise: Exercise) -> list[Copy]:
        return self._copies.get(exercise, [])

    def family_of(self, exercise: SomeExercise) -> list[SomeExercise]:
        """An exercise, then its other variants."""
        return [exercise, *(cast(SomeExercise, copy.exercise) for copy in self.copies_of(exercise))]

    @property
    def has_any(self) -> bool:
        return any(self._copies.values())

    def is_inherited(self, variant: Exercise) -> bool:
        """Whether its values are those of its group."""
        return variant in self._groups

    def can_be_redrawn(self, variant: Exercise) -> bool:
        """Whether it has other variants, and a draw of its own."""
        return not self.is_inherited(variant) and any(
            copies and variant in (first, *(copy.exercise for copy in copies))
            for first, copies in self._copies.items()
        )

    def in_common(self, group: Group) -> dict[int, list[int]]:
        """For each piece of its statement that varies, the numbers of its copies."""
        copies = self.copies_of(group)
        pieces = [i for i in copies[0].numbers if isinstance(self._records[i], Inline)] if copies else []
        return {i: [copy.numbers[i] for copy in copies] for i in pieces}

    def stated(self, exercise: Exercise) -> list[list[int]]:
        """For each variant of an exercise, the numbers of the values that she reads before she answers."""
        records, end = self._records, min((part.place.line for part in exercise.parts), default=0)
        whole = self._groups.get(exercise, exercise)
        holders = [record for record in (whole, *self.held_by(whole)) if isinstance(record, Exercise)]
        unseen = {
            i for one in holders for part in one.parts if not isinstance(part, Proposal) for i in part.inside
        }
        values = [i for i in whole.inside if isinstance(records[i], Value) and records[i].place.line < end]
        values = [i for i in values if i not in unseen]
        stated = [values]
        for rank in range(len(self.copies_of(exercise))):
            numbers = ChainMap(
                *(copy.numbers for one in holders for copy in self.copies_of(one)[rank : rank + 1])
            )
            stated.append([numbers.get(i, i) for i in values])
        return stated

    def repeat(self, html: str) -> str:
        """Each question's slot, followed by those of its other variants."""
        for exercise, copies in self._copies.items():
            if not isinstance(exercise, Group) and (slot := find_slot(self._numbers[exercise], html)):
                others = "".join(renumbered(slot[0], copy.numbers) for copy in copies)
                html = html[: slot.end()] + others + html[slot.end() :]
        return html

    def other_statements(self, html: str) -> str:
        """The other variants of the groups' own text. They are there only to be verified."""
        statements: list[str] = []
        for group, copies in self._copies.items():
            if isinstance(group, Group):
                statement = content_of(self._numbers[group], html)
                for step in (i for i in group.inside if self._records[i] in self._copies):
                    statement = emptied(step, statement)
                statements += (f"<div>{renumbered(statement, copy.numbers)}</div>" for copy in copies)
        return "".join(statements)

    def _draw(self, exercise: Exercise, python: PagePython, problems: Problems) -> list[Drawn]:
        drawn = python.ask("variants", draws=[draw[1:] for draw in exercise.draws], most=MOST_VARIANTS)
        if not drawn["count"]:
            raise CourseError("this draw gives no value; widen its ranges")
        if drawn["count"] > MOST_VARIANTS:
            kept = f"the page gets a fixed sample of {MOST_VARIANTS}, each of them checked"
            problems.note(exercise.draws[0].place, f"this draw has {drawn['count']} variants; {kept}")
        return list(drawn["kept"])

    def _vary_all(self, exercise: Exercise, variants: list[Drawn]) -> None:
        """Vary an exercise or, if it is a group, each of its steps too."""
        is_group = isinstance(exercise, Group)
        questions = [r for r in self.held_by(exercise) if isinstance(r, Exercise)] if is_group else [exercise]
        for question in questions:
            if any(isinstance(record, Cell | Exercise | FigureBlock) for record in self.held_by(question)):
                cause = "an exercise that draws its values holds no figure, cell or exercise"
                raise CourseError(f"{cause} inside a question; move it out")
            if is_group and question.draws:
                raise CourseError(
                    f"line {question.draws[0].place.line} has a draw too; merge it into this one"
                )
        for question in questions:
            self._vary(question, [i for i in question.inside if varies(self._records[i])], variants)
        if isinstance(exercise, Group):
            self._groups |= {variant: exercise for step in questions for variant in self.family_of(step)}
            own = [i for i in exercise.inside if self._records[i] not in self._drawn]
            inline = [i for i in own if isinstance(self._records[i], Inline) and varies(self._records[i])]
            self._vary(exercise, inline, variants)

    def _vary(self, exercise: Exercise, inside: list[int], variants: list[Drawn]) -> None:
        varying = [*inside, self._numbers[exercise]]
        self._copies[exercise] = [self._copy(varying, drawn) for drawn in variants[1:]]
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
    return isinstance(record, Check | Value | Mistake | Proposal | Hint | Solution)


def renumbered(html: str, numbers: dict[int, int]) -> str:
    return NUMBERED.sub(lambda found: f"{found[1]}{numbers.get(int(found[2]), found[2])}", html)
