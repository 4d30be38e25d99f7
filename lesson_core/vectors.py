"""Vectors and matrices as tuples, of fractions (exact) or of floats."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import fsum, isfinite
from numbers import Rational, Real
from operator import mul
from typing import Any

Number = Fraction | float
Vector = tuple[Number, ...]
Matrix = tuple[Vector, ...]


def dot(u: Sequence[Number], v: Sequence[Number]) -> Number:
    """u · v. Floats go through fsum, whose result is the same in every version of Python."""
    if len(u) != len(v):
        raise ValueError(f"dot product: expected {len(u)} number(s), got {len(v)}")
    first, *rest = map(mul, u, v)
    total: Number = fsum((first, *rest)) if type(first) is float else sum(rest, first)
    return total


def times(matrix: Matrix, v: Sequence[Number]) -> Vector:
    """The product of a matrix and a vector."""
    return tuple([dot(row, v) for row in matrix])


def transpose(matrix: Matrix) -> Matrix:
    """Rows become columns."""
    return tuple(zip(*matrix, strict=True))


def number(value: object, what: str) -> Number:
    """A finite float, or a Fraction: integers become fractions so that dividing them stays exact."""
    if type(value) is Fraction:
        return value
    if type(value) is not float:
        if isinstance(value, Rational):
            return Fraction(int(value.numerator), int(value.denominator))
        if not isinstance(value, Real):
            raise TypeError(f"{what}: expected a number, got {value!r}")
    if not isfinite(value):
        raise ValueError(f"{what}: expected a finite number, got {value!r}")
    return float(value)


def vector(values: Iterable[object], what: str, size: int | None = None) -> Vector:
    """The values as a tuple of finite numbers, of the given size if there is one."""
    if isinstance(values, str) or not hasattr(values, "__iter__"):
        raise TypeError(f"{what}: expected a list of numbers, got {values!r}")
    result: tuple[Any, ...] = tuple(values)
    if set(map(type, result)) != {float} or not isfinite(sum(result)):  # Plain floats pass at a glance.
        result = tuple([value if type(value) is Fraction else number(value, what) for value in result])
    if size is not None and len(result) != size:
        raise ValueError(f"{what}: expected {size} number(s), got {len(result)}")
    return result


def is_exact(*vectors: Iterable[Number]) -> bool:
    """Whether no float is to be found in these vectors."""
    return not any(type(value) is float for values in vectors for value in values)
