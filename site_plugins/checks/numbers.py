"""A number of the page, with the digits that it shows, and whether it stands for another."""

import math
import re
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from ..runner.values import shown
from ..source.from_core import grammar
from .scalars import OPERATIONS, Scalar, are_equal, within_limits

ZERO = Fraction(0)
NEAR = Fraction(1, 10)
"""The share of its size by which a value may be off, if no digit says how near it is: 30 for 28."""


class Number(NamedTuple):
    """A written number, or the result of a calculation, which has no `unit`."""

    value: Scalar
    unit: Scalar = ZERO
    """The worth of its last digit."""
    rough_unit: Scalar = ZERO
    """The same if it is said to be approximate: the zeros of « environ 1 200 » are no digits."""
    slack: float = 0
    """How far off it may be, if the decimals that it comes from were rounded."""
    is_cut: bool = False
    """Whether dots say that more digits follow: 0,666…"""

    def scaled(self, factor: Scalar) -> "Number":
        """Multiply it, and keep its digits: 12,5 % has a unit of 0,001."""
        size, value = max(factor, -factor), within_limits(self.value * factor)
        slack = self.slack and self.slack * float(size)
        return Number(value, self.unit * size, self.rough_unit * size, slack, self.is_cut)

    def __str__(self) -> str:
        return in_digits(self.value)


def in_digits(value: Scalar, decimal_mark: str = ",") -> str:
    """Write a value for a message, to twelve digits if it has more."""
    if isinstance(value, Fraction):
        return shown(value, decimal_mark)
    short = Fraction(f"{value:.12g}")
    is_short = short == Fraction(f"{value:.14g}")
    return shown(short, decimal_mark) + ("" if is_short else "…")


def written(text: str) -> Number:
    """Read a number's digits. Raises ValueError if there are too many."""
    digits = re.sub(r"^\.", "0.", re.sub(r"…|\.\.\.", "", text))
    found = grammar.MAGNITUDE.fullmatch(digits)
    assert found, text
    value, unit = grammar.magnitude(found)
    count = str(value / unit)
    if found["decimals"]:  # One such as 0,5 has too few digits to be taken for a rounding.
        slack = float(unit / 2) if len(count) > 1 and not found["e"] else 0
        return Number(value, unit, unit, slack, is_cut="…" in text or "..." in text)
    zeros = len(count) - len(count.rstrip("0")) if value else 0
    return Number(value, unit, max(unit, min(unit * 10**zeros, 2 * NEAR * value)))


def computed(operation: str, *numbers: Number) -> Number:
    """Apply an operation, and find the slack of its result by moving each number as far as it may be off."""
    function, values = OPERATIONS[operation], [number.value for number in numbers]
    value, slack = within_limits(function(*values)), 0.0
    for rank, number in enumerate(numbers):
        if number.slack:
            with suppress(ArithmeticError, ValueError):
                moved = function(*values[:rank], number.value + number.slack, *values[rank + 1 :])
                slack += abs(float(moved - value))
    return Number(value, slack=slack)


def is_rounding(number: Number, value: Scalar, *, roughly: bool) -> bool:
    """Whether a written number is the value correctly rounded. As at school, a half goes away from zero."""
    unit = Fraction(number.rough_unit if roughly else number.unit)
    if not unit:
        return False
    # Both are taken on the value's side of zero, and in units.
    sign = -1 if value < 0 else 1
    beyond = sign * (Fraction(value) - Fraction(number.value)) / unit
    if isinstance(value, float):
        beyond += Fraction(math.ulp(value)) / unit  # A half may have come out just under.
    return -Fraction(1, 2) <= beyond < (1 if number.is_cut else Fraction(1, 2))


def is_half_rounded_down(number: Number, value: Scalar) -> bool:
    """Whether it is 0,12 for 0,125, as Python and bankers round."""
    gap = abs(Fraction(value) - Fraction(number.value))
    return bool(number.unit) and are_equal(gap, number.unit / 2)
