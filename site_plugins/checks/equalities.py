"""Verify each equality between numbers, though no check asks for it. What is not plain arithmetic is left."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from fractions import Fraction
from typing import NamedTuple

from .context import CONVERSIONS, UNIT, is_plain_arithmetic
from .expressions import Node
from .glyphs import EULER, quoted
from .numbers import NEAR, Number, is_rounding
from .other_ways import Rewriting, rewritten
from .parser import Equality, Line, parse
from .quantities import Quantity, Table, entries, is_a
from .scalars import Scalar, are_equal

HAS_NUMBER = re.compile(rf"[0-9π{EULER}]|\b(?:e|pi)\b")


class Verdict(Enum):
    HOLDS = auto()
    FALSE = auto()
    UNREAD = auto()
    TOO_LARGE = auto()


class Finding(NamedTuple):
    """`left` and `right` are the sides as plain text."""

    verdict: Verdict
    equality: Equality
    left: str
    right: str

    def __str__(self) -> str:
        return f"{self.left} {self.equality.sign.text} {self.right}"


def proofread(marked: str, formula_starts: set[int], rewritings: Sequence[Rewriting]) -> list[Finding]:
    """Judge each equality of a line. A false one is tried again in each other way of reading the line."""
    findings = dict(findings_in(parse(marked), formula_starts))
    false = [rank for rank, finding in findings.items() if finding.verdict is Verdict.FALSE]
    for other in rewritten(marked, rewritings) if false else ():
        again = dict(findings_in(parse(other), formula_starts))
        for rank in false:
            if rank in again and again[rank].verdict is Verdict.HOLDS:
                findings[rank] = findings[rank]._replace(verdict=Verdict.HOLDS)
    return list(findings.values())


def findings_in(line: Line, formulas: set[int]) -> Iterator[tuple[int, Finding]]:
    """Judge the equalities that have a digit or a constant on both sides, and yield each with its rank.

    `formulas` are the ranks, among the line's marks, of those that start a formula.
    """
    formula_starts = {line.marks[rank] for rank in formulas}
    first_of_chain: dict[int, Node] = {}  # By the start of the side that the chain has reached.
    for equality in line.equalities:
        left, _, right, rank = equality
        texts = [line.text[side.start : side.end] for side in (left, right)]
        if not all(map(HAS_NUMBER.search, texts)):
            continue
        first, verdict = first_of_chain.get(left.start, left), Verdict.UNREAD
        if left.is_too_large or right.is_too_large:
            verdict = Verdict.TOO_LARGE
        elif is_plain_arithmetic(equality, line.text, starts_formula=left.start in formula_starts):
            verdict = judged(equality, first, line.text)
        if verdict is Verdict.HOLDS:
            first_of_chain[right.start] = first
        yield rank, Finding(verdict, equality, *map(quoted, texts))


def judged(equality: Equality, first: Node, text: str) -> Verdict:
    """The right side may also round the `first` side of its chain: √2 × √3 ≈ 1,41 × 1,73 ≈ 2,45."""
    left, sign, right, _ = equality
    if left.value is None or right.value is None or not (pairs := paired(left.value, right.value)):
        are_sets = is_a("set", left.value) and is_a("set", right.value)
        return Verdict.FALSE if are_sets or is_misshapen_result(left, right) else Verdict.UNREAD
    roughly = sign.text != "="
    if all(agree(a, b, roughly=roughly) for a, b in pairs):
        return Verdict.HOLDS
    with_first = paired(first.value, right.value) if first.value is not None else []
    if with_first and all(agree(a, b, roughly=roughly) for a, b in with_first):
        return Verdict.HOLDS
    (a, b), *_ = pairs
    if "constant" in (left.operation, right.operation) and not roughly and not are_near(a.value, b.value):
        return Verdict.UNREAD  # The letter names something else: e = 0,5.
    if UNIT.match(text, right.end) and is_converted(a, b, roughly=roughly):
        return Verdict.UNREAD
    return Verdict.FALSE


def is_misshapen_result(left: Node, right: Node) -> bool:
    """Whether a calculation on matrices is said to give one of another shape."""
    return is_a("matrix", left.value) and is_a("matrix", right.value) and left.operation != "brackets"


def paired(a: Quantity, b: Quantity) -> list[tuple[Number, Number]]:
    """Pair the numbers of two quantities. There is no pair if they are of different kinds or shapes."""
    ours, theirs = entries(a), entries(b)
    if is_a("set", a) and is_a("set", b):
        ours, theirs = (sorted({number.value: number for number in side}.values()) for side in (ours, theirs))
    elif is_a("set", a) or is_a("set", b):
        return []
    elif isinstance(a, Table) and isinstance(b, Table):
        if a.shape != b.shape and not (1 in a.shape and 1 in b.shape):  # A vector may stand or lie.
            return []
    elif is_a("list", a) or is_a("list", b):
        return []
    return list(zip(ours, theirs, strict=True)) if len(ours) == len(theirs) else []


def agree(a: Number, b: Number, *, roughly: bool) -> bool:
    """Whether they are equal, or one is the other correctly rounded."""
    if are_equal(a.value, b.value):
        return True
    if is_rounding(a, b.value, roughly=roughly) or is_rounding(b, a.value, roughly=roughly):
        return True
    if b.rough_unit and not b.unit:  # A power of ten alone shows no digit: 2¹⁰ = 10³.
        return are_near(a.value, b.value)
    if a.rough_unit or b.rough_unit:
        return False
    # Both are calculations. The decimals of one may be roundings of the terms of the other.
    gap = abs(Fraction(a.value) - Fraction(b.value))
    if roughly:
        return gap <= a.slack + b.slack if b.slack else are_near(a.value, b.value)
    return (gap <= b.slack and never_ends(a.value)) or (gap <= a.slack and never_ends(b.value))


def are_near(a: Scalar, b: Scalar) -> bool:
    return abs(Fraction(a) - Fraction(b)) <= NEAR * abs(Fraction(a))


def never_ends(value: Scalar) -> bool:
    """Whether it has no exact decimal form, so that writing it out takes a rounding."""
    return isinstance(value, float) or 10 ** value.denominator.bit_length() % value.denominator != 0


def is_converted(a: Number, b: Number, *, roughly: bool) -> bool:
    factors = (factor**sense for factor in CONVERSIONS for sense in (1, -1))
    return bool(b.value) and any(
        is_rounding(b, Fraction(a.value) * factor, roughly=roughly) for factor in factors
    )


def are_the_same(a: Quantity | None, b: Quantity | None) -> bool:
    """Whether two quantities are known, and equal with no rounding."""
    pairs = paired(a, b) if a is not None and b is not None else []
    return bool(pairs) and all(are_equal(ours.value, theirs.value) for ours, theirs in pairs)
