"""A formula is known by its values at a few points. There is no symbolic algebra."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ..source.records import Question, Variable
from .course import CourseError
from .page_python import PagePython
from .values import Drawn, ask_about

POINTS, FEWEST_DEFINED = 12, 8
"""Formulas are compared at that many points. The answer may be undefined at a few, but not at most."""
TOLERANCE = 1e-9
"""The share of its size by which a value may be off: two ways of writing a formula round differently."""
END_ROOM = 0.1
"""The share of each twelfth that is left untried at either end, where the round numbers are."""
STEPS = 10**6
"""A real variable takes a whole number of these steps along its range, so that its values are short."""

Assignment = dict[str, float]
"""A value for each variable: one of the points at which formulas are compared."""


class Sampled(NamedTuple):
    """A formula's values at some points. A mistake has the answer's points, and None where undefined."""

    points: list[Assignment]
    values: list[float | None]
    unseen_kinks: Sequence[str] = ()

    @property
    def margins(self) -> list[float]:
        """How far off each value may be: a share of its size or, near a zero, of the size of the others."""
        sizes = [abs(value or 0) for value in self.values]
        floor = min(1, max(sizes)) or 1
        return [TOLERANCE * max(size, floor) for size in sizes]

    def overlaps(self, other: "Sampled") -> bool:
        """Whether the other formula is within the margin at every point, and so would be accepted."""
        triples = zip(self.values, other.values, self.margins, strict=True)
        return all(a is not None and b is not None and abs(a - b) <= margin for a, b, margin in triples)

    def for_the_page(self) -> dict[str, object]:
        return {"values": self.values, "margins": [float(f"{margin:.2g}") for margin in self.margins]}


def seeded_points(variables: Sequence[Variable]) -> list[Assignment]:
    """Pick the same points at each build: one in each twelfth of each range, so that none goes untried."""
    random, points = Random(0), [Assignment() for _ in range(POINTS)]
    for variable in variables:
        shuffled_parts = sorted(range(POINTS), key=lambda _: random.random())
        for point, part in zip(points, shuffled_parts, strict=True):
            point[variable.name] = value_in(part, variable, random.random())
    return points


def value_in(part: int, variable: Variable, chance: float) -> float:
    """Pick a value in that twelfth of the range. `chance`, from 0 to 1, says where."""
    share = (part + END_ROOM + (1 - 2 * END_ROOM) * chance) / POINTS
    if values := variable.whole_values:
        if len(values) <= POINTS:
            return values[part % len(values)]
        rank = int(share * len(values))
        if rank % 2 != part % 2 and rank + 1 < len(values):
            rank += 1  # Odd and even values take turns, or (−1)ⁿ could pass for 1.
        return values[rank]
    return float(variable.low + (variable.high - variable.low) * Fraction(round(share * STEPS), STEPS))


def sampled(
    expression: str, question: Question, drawn: Drawn, python: PagePython, right: Sampled | None
) -> Sampled:
    """Compute the answer where it is defined or, given the `right` answer, a mistake at the same points."""
    points = right.points if right else seeded_points(question.variables)
    answer = ask_about(python, "formula", expression, drawn=drawn, points=points)
    values = answer["values"]
    defined = [rank for rank, value in enumerate(values) if value is not None]
    if right and defined:
        return Sampled(points, values)
    if len(defined) < FEWEST_DEFINED:
        cause = f"`{expression}` is defined at {len(defined)} of the {len(points)} points tried"
        name = question.variables[0].name
        example = f"`variables: {name} in 0..5` or, for an integer, `{name} in range(0, 9)`"
        raise CourseError(f"{cause}; give a range where it is, as in {example}")
    return Sampled([points[rank] for rank in defined], [values[rank] for rank in defined], answer["unseen"])
