"""Arithmetic on single numbers: exact where the result is rational, and in floats elsewhere.

What has no real value raises ValueError or ZeroDivisionError. What is too large raises OverflowError.
"""

import math
from collections.abc import Callable
from fractions import Fraction

Scalar = Fraction | float

PRECISION = Fraction(1, 10**12)
"""The share of its size by which a float may be off."""
MOST_BITS = 10_000
"""About 3000 digits: 1000! is computed, and no calculation is slow."""
LAST_FACTORIAL = 1000

CONSTANTS = {"π": math.pi, "pi": math.pi, "e": math.e, "ℯ": math.e}
SCALES: dict[str, Scalar] = {
    "%": Fraction(1, 100),
    "‰": Fraction(1, 1000),
    "°": math.pi / 180,
    "˚": Fraction(1),  # A degree that is only a unit: see other_ways.py.
    **dict.fromkeys(["mille", "millier", "milliers", "thousand"], Fraction(10**3)),
    **dict.fromkeys(["million", "millions"], Fraction(10**6)),
    **dict.fromkeys(["milliard", "milliards"], Fraction(10**9)),
}


def are_equal(a: Scalar, b: Scalar) -> bool:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a == b
    a, b = Fraction(a), Fraction(b)
    return abs(a - b) <= PRECISION * max(abs(a), abs(b))


def within_limits(value: Scalar) -> Scalar:
    if isinstance(value, Fraction) and bits_of(value) > MOST_BITS:
        value = float(value) or math.inf
    if isinstance(value, float) and not math.isfinite(value):
        raise OverflowError
    return value


def bits_of(value: Fraction) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def without_noise(result: Scalar, size: Scalar) -> Scalar:
    """Give 0 for what floats leave of it, as in sin π. `size` is that of what went in."""
    return 0.0 if isinstance(result, float) and abs(result) < PRECISION * abs(Fraction(size)) else result


def add(a: Scalar, b: Scalar) -> Scalar:
    return without_noise(a + b, a)


def whole(value: Scalar) -> int:
    if not are_equal(value, Fraction(round(value))):
        raise ValueError("expected a whole number")
    return round(value)


def power(base: Scalar, exponent: Scalar) -> Scalar:
    if base == 0 == exponent:
        raise ValueError("0⁰ is a matter of convention")
    if isinstance(exponent, Fraction):
        if base < 0 and exponent.denominator % 2:  # A negative number has odd roots.
            return power(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
        root = exact_root(base, exponent.denominator)
        if root is not None and (bits_of(root) - 1) * abs(exponent.numerator) <= MOST_BITS:
            return root**exponent.numerator
    result = math.pow(base, exponent)
    return result if result or not base else math.inf  # Too small to be told from 0.


def exact_root(value: Scalar, degree: int) -> Fraction | None:
    if not isinstance(value, Fraction) or value < 0 or degree > MOST_BITS:
        return None
    if degree == 1:
        return value
    guess = Fraction(*(round(term ** (1 / degree)) for term in value.as_integer_ratio()))
    return guess if guess**degree == value else None


def factorial(value: Scalar) -> Scalar:
    if whole(value) > LAST_FACTORIAL:
        raise OverflowError
    return Fraction(math.factorial(whole(value)))


def binomial(n: Scalar, k: Scalar) -> Scalar:
    n_whole, k_whole = whole(n), whole(k)
    if k_whole > n_whole:
        raise ValueError("it may be a column vector")
    if min(k_whole, n_whole - k_whole) * n_whole.bit_length() > MOST_BITS:
        raise OverflowError
    return Fraction(math.comb(n_whole, k_whole))


def rounded_by(rounding: Callable[[Scalar], int]) -> Callable[[Scalar], Scalar]:
    """Make a floor or a ceiling that a float's last digit does not throw."""
    return lambda x: Fraction(round(x) if are_equal(x, Fraction(round(x))) else rounding(x))


def periodic(function: Callable[[float], float]) -> Callable[[Scalar], Scalar]:
    return lambda angle: without_noise(function(float(angle)), angle)


def logarithm(value: Scalar, base: Scalar = math.e) -> Scalar:
    return 0.0 if are_equal(value, Fraction(1)) else math.log(value, base)


def several(choose: Callable[[tuple[Scalar, ...]], Scalar]) -> Callable[..., Scalar]:
    return lambda first, second, *others: choose((first, second, *others))


def sigmoid(z: Scalar) -> Scalar:
    return 1 / (1 + math.exp(-z))


FUNCTIONS: dict[str, Callable[..., Scalar]] = {
    "exp": math.exp,
    "ln": lambda x: logarithm(x),
    "log": lambda x: logarithm(x),
    "sqrt": lambda x: power(x, Fraction(1, 2)),
    "abs": abs,
    "max": several(max),
    "min": several(min),
    "binom": binomial,
    "sin": periodic(math.sin),
    "cos": periodic(math.cos),
    "tan": periodic(math.tan),
    "arcsin": math.asin,
    "arccos": math.acos,
    "arctan": math.atan,
    "sinh": math.sinh,
    "cosh": math.cosh,
    "tanh": math.tanh,
    "relu": lambda z: max(Fraction(0), z),
    **dict.fromkeys(["sigmoid", "sigmoïde"], sigmoid),
    "det": lambda x: x,
}
"""By the name that a page may write. Given too many or too few arguments, each raises TypeError."""

OPERATIONS: dict[str, Callable[..., Scalar]] = FUNCTIONS | {
    "sum": add,
    "product": lambda a, b: a * b,
    "fraction": lambda a, b: a / b,
    "power": power,
    "root": lambda *terms: power(terms[-1], 1 / terms[0] if len(terms) > 1 else Fraction(1, 2)),
    "logarithm": lambda base, x: logarithm(x, base),
    "factorial": factorial,
    "binomial": binomial,
    "floor": rounded_by(math.floor),
    "ceiling": rounded_by(math.ceil),
    "norm": abs,
}
