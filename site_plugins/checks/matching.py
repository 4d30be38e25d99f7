"""Match the values of a check with what is written before it, in the way that suits them best."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..runner.values import Computed
from .expressions import Node
from .numbers import Number, is_half_rounded_down, is_rounding
from .quantities import Table
from .readings import Doubt, Reading, Readings
from .scalars import PRECISION, Scalar, are_equal

MOST_PASSED_OVER = 30
"""How many indices, exponents and constants a check may pass over for each value."""


class Step(NamedTuple):
    """A reading, and the values that it is held to."""

    reading: Reading
    values: Sequence[Scalar]
    is_wrong: bool


class Match(NamedTuple):
    """Some steps, in the order of the text. The fewer its faults, the better it is."""

    wrongs: int = 0
    doubts: int = 0
    passed_over: int = 0
    steps: tuple[Step, ...] = ()

    @property
    def faults(self) -> tuple[int, int, int]:
        return self.wrongs, self.doubts, self.passed_over

    @property
    def taken(self) -> int:
        return sum(len(step.values) for step in self.steps)

    def after(self, step: Step) -> "Match":
        doubts = self.doubts + bool(step.reading.doubt)
        return Match(self.wrongs + step.is_wrong, doubts, self.passed_over, (step, *self.steps))


class Matcher:
    """Goes back from a check, leaf by leaf, and keeps the best match for each count of values taken."""

    def __init__(self, readings: Readings, position: int, computed: Computed, *, exact: bool) -> None:
        self._readings, self._position, self._computed, self._exact = readings, position, computed, exact
        self._values = computed.values

    def best(self) -> Match:
        """Give the best match of all the values or, if too few numbers are written, of as many as can be."""
        match = self._search()
        if self._computed.is_set and match.wrongs:  # A set may be written in any order.
            written = [number.value for step in match.steps for number in step.reading.numbers]
            by_size = sorted(range(len(written)), key=written.__getitem__)
            if len(written) == len(self._values):
                self._values = [self._values[by_size.index(rank)] for rank in range(len(written))]
                return self._search()
        return match

    def _search(self) -> Match:
        # By the number of leaves still to read, then by the number of values still to match.
        waiting = {self._readings.count_before(self._position): {len(self._values): Match()}}
        best: dict[int, Match] = {}
        while waiting:
            leaves = max(waiting)
            for needed, match in waiting.pop(leaves).items():
                keep_better(best, needed, match)
                for rest, still_needed, longer in (
                    self._extended(match, leaves, needed) if leaves and needed else ()
                ):
                    keep_better(waiting.setdefault(rest, {}), still_needed, longer)
        return best[min(best)]

    def _extended(self, match: Match, leaves: int, needed: int) -> Iterator[tuple[int, int, Match]]:
        """Yield each way to go one step further back, with the leaves and the values that it leaves."""
        readings, position = self._readings, self._position
        for reading in readings.ending_with(leaves - 1, position):
            if (first := needed - len(reading.numbers)) >= 0:
                yield readings.count_before(reading.start), first, match.after(self._step(reading, first))
        may_pass, whole = readings.passing_over(leaves - 1, position)
        if may_pass and match.passed_over < MOST_PASSED_OVER * (1 + len(match.steps)):
            leaf = readings.leaves[leaves - 1]
            passed = Step(Reading(leaf, leaf.node.start, leaf.node.end, (), Doubt.PART, whole), (), False)
            longer = match.after(passed) if whole else match
            yield leaves - 1, needed, longer._replace(passed_over=match.passed_over + 1)

    def _step(self, reading: Reading, first: int) -> Step:
        """Hold a reading to the values from that rank on."""
        values = self._values[first : first + len(reading.numbers)]
        apart = [pair for pair in zip(reading.numbers, values, strict=True) if not self._agree(*pair)]
        is_unreadable = reading.doubt is Doubt.MALFORMED and not reading.seen
        if apart and not self._exact and all(is_half_rounded_down(*pair) for pair in apart):
            reading, apart = reading._replace(doubt=Doubt.HALF), []
        if not reading.doubt:
            reading = self._in_context(reading, first)
        return Step(reading, values, is_wrong=bool(apart) or is_unreadable)

    def _in_context(self, reading: Reading, first: int) -> Reading:
        """Add the doubts that come from where a reading stands, and from its rank among the values."""
        readings, position = self._readings, self._position
        if readings.is_in_other_cell(reading, position):
            return reading._replace(doubt=Doubt.OTHER_CELL)
        shape = self._computed.matrices.get(first)
        if shape and (matrix := readings.matrix_around(reading)) and is_misshapen(matrix, shape):
            return reading._replace(doubt=Doubt.SHAPE, seen=matrix)
        if first == 0 and (whole := readings.left_out(reading, position)):
            return reading._replace(doubt=Doubt.PART, seen=whole)
        return reading

    def _agree(self, number: Number, value: Scalar) -> bool:
        is_noise = isinstance(value, float) and number.value == 0 and abs(value) < PRECISION  # As cos(π/2).
        if is_noise or are_equal(number.value, value):
            return True
        return (number.is_cut or not self._exact) and is_rounding(number, value, roughly=not self._exact)


def keep_better(matches: dict[int, Match], key: int, match: Match) -> None:
    if key not in matches or match.faults < matches[key].faults:
        matches[key] = match


def is_misshapen(matrix: Node, shape: tuple[int, int]) -> bool:
    """The rows of a computed matrix may also be written as so many vectors."""
    assert isinstance(matrix.value, Table)
    is_one_row = shape[0] > 1 and sorted(matrix.value.shape) == [1, shape[1]]
    return matrix.value.shape != shape and not is_one_row
