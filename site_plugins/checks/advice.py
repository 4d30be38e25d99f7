"""Write the right value as the author would, to go in place of a wrong number."""

import math
from fractions import Fraction

from .expressions import SIGNS, Node
from .numbers import Number, in_digits
from .scalars import SCALES, Scalar

PLAIN = (Fraction(1, 10**6), Fraction(10**16))
"""Beyond these sizes, a number is written with a power of ten."""


def in_place_of(node: Node, number: Number, value: Scalar, mark: str, *, rounded: bool) -> tuple[str, bool]:
    """Write a value with the % or the « millions » that the written `number` has. Also say if it is rounded.

    It is written in full if it can be, unless it is to be `rounded`.
    """
    while node.operation in SIGNS:
        (node,) = node.parts
    scale, ending = SCALES.get(node.operation, Fraction(1)), f" {node.operation}" * (node.operation in SCALES)
    unit, size = Fraction(number.unit / scale), abs(Fraction(value / scale))
    if size and (node.operation == "scientific" or not PLAIN[0] <= size < PLAIN[1]):
        power = math.floor(math.log10(size.numerator) - math.log10(size.denominator))
        scale, ending = scale * Fraction(10) ** power, f" × 10^{power}{ending}"
        unit = Fraction(0)
    in_full = in_digits(value / scale, mark)
    if not rounded and "…" not in in_full:
        return in_full + ending, False
    return to_unit(Fraction(value / scale), unit, mark) + ending, True


def to_unit(value: Fraction, unit: Fraction, mark: str) -> str:
    """Round a value at that unit or, if there is none or it is too coarse, to three digits that count."""
    size, decimals = abs(value), 0
    unit = unit if 0 < unit <= size else size / 100
    while size and Fraction(1, 10**decimals) > unit:
        decimals += 1
    whole, rest = divmod(int(size * 10**decimals + Fraction(1, 2)), 10**decimals)
    return "−" * (value < 0) + f"{whole}" + (f"{mark}{rest:0{decimals}}" if decimals else "")
