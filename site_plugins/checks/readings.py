"""The ways in which a check may take what is written before it: 3 × 4 is 12, or the two numbers 3 and 4."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from .expressions import SIGNS, Node, is_whole_number
from .glyphs import THIN, WALL
from .numbers import Number, written
from .parser import Line
from .quantities import entries, is_a
from .scalars import FUNCTIONS, SCALES
from .tokens import NUMBER

MOST_ANCESTORS = 200
LEADS = {"product", "dot", "fraction", "power", "scientific", "indexed", *SCALES}
"""In these, a sign before the whole is that of the first part too."""
TRANSFORMS = {*FUNCTIONS, *"root logarithm factorial binomial floor ceiling norm transposed".split()}
DEGREES = ("°", "˚")
TABLES = {"list", "set", "row", "matrix"}
AFTER_DIGITS = re.compile(rf"(?<![0-9.,/])[0-9]+[ {THIN}]?$")


class Doubt(Enum):
    """Why the digits that a check takes are not what the reader sees."""

    PART = auto()
    SIGN = auto()
    UNSURE_SIGN = auto()
    EITHER_SIGN = auto()
    SCALED = auto()
    CUT_SHORT = auto()
    MALFORMED = auto()
    STRUCK = auto()
    OTHER_CELL = auto()
    SHAPE = auto()
    HALF = auto()


UNSURE_SIGNS = {"maybe_negative": Doubt.UNSURE_SIGN, "plus_or_minus": Doubt.EITHER_SIGN}


class Spot(NamedTuple):
    """A node, in its place in the tree."""

    node: Node
    parent: "Spot | None"

    def ancestors(self) -> Iterator["Spot"]:
        """Yield the nodes around it, from the nearest. In 1/1/1/…, only so many, to keep the time linear."""
        spot, count = self.parent, 0
        while spot and count < MOST_ANCESTORS:
            yield spot
            spot, count = spot.parent, count + 1

    @property
    def led(self) -> Node | None:
        """The node of which it is the first part, if there is one: 3², for its 3."""
        return self.parent.node if self.parent and self.parent.node.parts[0] is self.node else None


class Reading(NamedTuple):
    """One thing that a check may take. `seen` is what the reader sees there, if there is a `doubt`."""

    spot: Spot
    start: int
    end: int
    numbers: Sequence[Number]
    doubt: Doubt | None = None
    seen: Node | None = None


class Readings:
    """A line's `leaves`, which are its numbers and constants, and what may be read at each."""

    def __init__(self, line: Line) -> None:
        self.text, self._marks = line.text, line.marks
        self._walls = [found.start() for found in re.finditer(WALL, line.text)]
        self._stated = {(left.start, left.end): sign.end for left, sign, _, _ in line.equalities}
        leaves, waiting = [], [Spot(node, None) for node in line.expressions]
        while waiting:
            spot = waiting.pop()
            waiting += (Spot(part, spot) for part in spot.node.parts)
            if spot.node.operation in ("number", "malformed", "constant"):
                leaves.append(spot)
        self.leaves = sorted(leaves, key=lambda leaf: leaf.node.start)
        self._starts = [leaf.node.start for leaf in self.leaves]

    def count_before(self, position: int) -> int:
        """Count the leaves that start before a position."""
        return bisect_right(self._starts, position - 1)

    def with_sign(self, leaf: Spot) -> str:
        """Give a leaf's text, with the minus that is its own."""
        is_signed = leaf.parent and leaf.parent.node.operation == "negative"
        return self.text[(leaf.parent if leaf.parent and is_signed else leaf).node.start : leaf.node.end]

    def is_in_other_cell(self, reading: Reading, check: int) -> bool:
        return bisect_right(self._walls, reading.start) < bisect_right(self._walls, check - 1)

    def ending_with(self, rank: int, check: int) -> Iterator[Reading]:
        """Yield the readings whose last leaf has this rank, for a check at that position."""
        leaf = self.leaves[rank]
        if leaf.node.operation == "malformed" or leaf.node.end > check:
            yield from self._pieces_of(leaf, check)
            return
        for spot in (leaf, *leaf.ancestors()):
            node = spot.node
            if not is_written_before(node, check) or self.count_before(min(node.end, check)) != rank + 1:
                return
            if spot is leaf and spot.led and spot.led.operation == "%" and spot.led.end <= check:
                continue  # 15 % is never 15.
            if node.operation == "plus_or_minus" and isinstance(size := node.parts[0].value, Number):
                both = [size.scaled(Fraction(-1)), size]
                yield from (Reading(spot, node.start, node.end, pair) for pair in (both, both[::-1]))
            elif node.value is not None and node.operation not in ("row", "index"):
                yield from self._with_its_sign(self._alone(spot, check), check)

    def _pieces_of(self, leaf: Spot, check: int) -> Iterator[Reading]:
        """Yield the digits that a careless reader would take from a number that is malformed, or cut."""
        start, end = leaf.node.start, leaf.node.end
        doubt = Doubt.CUT_SHORT if end > check else Doubt.MALFORMED
        yield Reading(leaf, start, end, [Number(Fraction(0))], Doubt.MALFORMED)
        pieces = list(re.finditer(NUMBER, self.text[start : min(end, check)], re.VERBOSE))
        for found in pieces[:1] + pieces[1:][-1:]:
            with suppress(ValueError):
                reading = Reading(leaf, start, start + found.end(), [written(found[0])], doubt, leaf.node)
                yield from self._with_its_sign(reading, check)

    def _alone(self, spot: Spot, check: int) -> Reading:
        """Read a node's own value, with a doubt if something around it makes the reader see another."""
        node = spot.node
        assert node.value is not None
        reading = Reading(spot, node.start, node.end, entries(node.value))
        if node.operation == "fraction" and self._is_mixed(node):
            return reading._replace(doubt=Doubt.MALFORMED, seen=node)
        if (led := spot.led) and led.operation in (*SCALES, "scientific") and led.operation not in DEGREES:
            return reading._replace(doubt=Doubt.SCALED, seen=led)
        if led and led.operation == "power" and check <= led.parts[1].start:
            return reading._replace(doubt=Doubt.PART, seen=led)
        inner = node
        for outer in self._closed_around(spot, check):
            if outer.operation == "struck":
                return reading._replace(doubt=Doubt.STRUCK, seen=outer)
            if hides(outer, inner) and not self._is_stated(spot, check):
                return reading._replace(doubt=Doubt.PART, seen=outer)
            inner = outer
        return reading

    def _with_its_sign(self, reading: Reading, check: int) -> Iterator[Reading]:
        """Yield a reading, and its opposite if a minus stands before it or before what it leads."""
        spot = reading.spot
        while spot.parent and spot.led and spot.led.operation in LEADS:
            spot = spot.parent
        if not (spot.parent and (sign := spot.parent.node).operation in (*SIGNS, *UNSURE_SIGNS)):
            yield reading
            return
        numbers = [number.scaled(Fraction(-1)) for number in reading.numbers]
        opposite = reading._replace(spot=spot.parent, start=sign.start, numbers=numbers)
        if doubt := UNSURE_SIGNS.get(sign.operation):
            yield from (either._replace(doubt=doubt, seen=sign) for either in (reading, opposite))
            return
        yield from self._with_its_sign(opposite, check)
        is_set_apart = reading.start > spot.node.start  # As the 3 of a stacked −3/4.
        if reading.doubt or (is_set_apart and check < spot.node.end):
            yield reading
        elif is_set_apart or sign.operation == "subtracted":
            signed = Node(
                sign.operation, sign.start, reading.end, value=numbers[0] if len(numbers) == 1 else None
            )
            yield reading._replace(doubt=Doubt.SIGN, seen=signed)

    def passing_over(self, rank: int, check: int) -> tuple[bool, Node | None]:
        """Say whether a check may pass over this leaf and, if that is in doubt, what it is part of.

        It freely passes over what is no number of the sentence: an index, or the exponent of a letter.
        """
        leaf = self.leaves[rank]
        inner = leaf.node
        is_minor = inner.operation == "constant" or self.text[inner.start - 1].isalpha()  # w1 in a formula
        for outer in self._closed_around(leaf, check):
            is_exponent = outer.operation == "power" and inner is outer.parts[1]
            if outer.operation in ("struck", "index") or (is_exponent and outer.value is None):
                return True, None
            is_minor |= is_exponent
            inner = outer
        whole = self.whole_around(leaf, check)
        is_alone = leaf.node is (whole.parts[0] if whole.operation in SIGNS else whole)
        return is_minor, None if is_alone or self._is_stated(leaf, check) else whole

    def left_out(self, reading: Reading, check: int) -> Node | None:
        """Give the expression or the vector whose start a check would miss, if it began at this reading."""
        whole = self.whole_around(reading.spot, check)
        if self.count_before(whole.start) == self.count_before(reading.start):
            return None
        has_own_checks = bisect_right(self._marks, reading.start) > bisect_right(self._marks, whole.start)
        goes_on = (whole.start, whole.end) in self._stated or any(
            spot.node.end > check for spot in reading.spot.ancestors()
        )
        is_inside = goes_on and reading.end == check  # Just after its number, in a calculation that goes on.
        return None if has_own_checks or is_inside or self._is_stated(reading.spot, check) else whole

    def whole_around(self, spot: Spot, check: int) -> Node:
        """Give the largest calculation or vector that holds this node, and ends before the check."""
        whole = spot.node
        for outer in self._closed_around(spot, check):
            is_table = outer.operation in TABLES and all(part.value is not None for part in outer.parts)
            if outer.value is None and not is_table and not outer.is_too_large:
                break
            whole = outer
        return whole

    def too_large_before(self, check: int) -> Node | None:
        """Give what stands just before a check, if it was left unread for its size."""
        count = self.count_before(check)
        around = list(self._closed_around(self.leaves[count - 1], check)) if count else []
        return next((node for node in reversed(around) if node.is_too_large), None)

    def matrix_around(self, reading: Reading) -> Node | None:
        """Give the matrix that a reading is, or is an entry of."""
        nodes = (spot.node for spot in (reading.spot, *reading.spot.ancestors()))
        return next((node for node in nodes if is_a("matrix", node.value)), None)

    def _closed_around(self, spot: Spot, check: int) -> Iterator[Node]:
        for outer in spot.ancestors():
            if outer.node.end > check:
                return
            yield outer.node

    def _is_stated(self, spot: Spot, check: int) -> bool:
        """Whether it is in a calculation whose result follows. Its numbers are then plainly inputs."""
        sides = ((outer.node.start, outer.node.end) for outer in (spot, *spot.ancestors()))
        return any(self._stated.get(side, check) < check for side in sides)

    def _is_mixed(self, fraction: Node) -> bool:
        """Whether the reader would join a fraction to the whole number before it: 2½, or 2 1/2."""
        before = self.text[max(0, fraction.start - 20) : fraction.start]
        return bool(AFTER_DIGITS.search(before)) and all(map(is_whole_number, fraction.parts))


def is_written_before(node: Node, check: int) -> bool:
    """Its % or its power of ten belongs to a number, even if the check stands between them."""
    if node.operation == "scientific":
        return node.end <= check or check <= node.parts[1].start
    return (node.parts[0] if node.operation in SCALES else node).end <= check


def hides(outer: Node, inner: Node) -> bool:
    """Whether a part shows another value than its own, for being in this node: the 2 of √2, x² or −(2)."""
    if outer.operation in ("opaque", "index"):
        return True
    if outer.operation == "power":
        return outer.value is None and (inner is outer.parts[1] or inner.operation == "number")
    is_negated = outer.operation in SIGNS and inner.operation in ("brackets", *TABLES)
    return outer.value is not None and (is_negated or outer.operation in TRANSFORMS)
