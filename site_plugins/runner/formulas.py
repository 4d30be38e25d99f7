"""A formula is known by its values at a few points. There is no symbolic algebra."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from ..source.records import Question, Variable
from .course import Course, CourseError
from .values import Drawn, ask_about

POINTS, FEWEST_DEFINED = 12, 8
TOLERANCE = 1e-9

Point = dict[str, float]


class Sampled(NamedTuple):
    """A mistake has the answer's points, and None where it is not defined."""

    points: list[Point]
    values: list[float | None]
    unseen_kinks: Sequence[str] = ()

    @property
    def margins(self) -> list[float]:
        """Relative to each value; near a zero of the formula, to the size of the others."""
        sizes = [abs(value or 0) for value in self.values]
        floor = min(1, max(sizes)) or 1
        return [TOLERANCE * max(size, floor) for size in sizes]

    def overlaps(self, other: "Sampled") -> bool:
        triples = zip(self.values, other.values, self.margins, strict=True)
        return all(a is not None and b is not None and abs(a - b) <= margin for a, b, margin in triples)

    def for_the_page(self) -> dict[str, object]:
        return {"values": self.values, "margins": [float(f"{margin:.2g}") for margin in self.margins]}


def seeded_points(variables: Sequence[Variable]) -> list[Point]:
    """One in each twelfth of each range, so that no part of it goes untried, and none on a round number."""
    random, points = Random(0), [Point() for _ in range(POINTS)]
    for name, low, high in variables:
        for point, part in zip(points, sorted(range(POINTS), key=lambda _: random.random()), strict=True):
            share = (part + 0.1 + 0.8 * random.random()) / POINTS
            point[name] = float(low + (high - low) * Fraction(round(share * 10**6), 10**6))
    return points


def sampled(
    expression: str, question: Question, drawn: Drawn, course: Course, right: Sampled | None
) -> Sampled:
    points = right.points if right else seeded_points(question.variables)
    answer = ask_about(course, "formula", expression, drawn=drawn, points=points)
    values = answer["values"]
    defined = [rank for rank, value in enumerate(values) if value is not None]
    if right and defined:
        return Sampled(points, values)
    if len(defined) < FEWEST_DEFINED:
        cause = f"`{expression}` is defined at {len(defined)} of the {len(points)} points tried"
        name = question.variables[0].name
        raise CourseError(f"{cause}; give a range where it is, as in `variables: {name} in 0..5`")
    return Sampled([points[rank] for rank in defined], [values[rank] for rank in defined], answer["unseen"])
