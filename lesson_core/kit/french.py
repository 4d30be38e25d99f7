"""Numbers as French readers write them: decimal comma, true minus sign, never −0."""

from fractions import Fraction
from math import isfinite

from .numerals import read_number

Number = Fraction | float

THIN = "\u202f"
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
SUPERSCRIPTS = str.maketrans("0123456789-()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁽⁾")


def french(value: Number, digits: int = 7, *, pad: bool = False) -> str:
    """At most `digits` decimals, or exactly that many with `pad`. Halves round away from zero."""
    if isinstance(value, float) and not isfinite(value):
        raise ValueError(f"expected a finite number, got {value}")
    numerator, denominator = value.as_integer_ratio()
    scaled = (2 * abs(numerator) * 10**digits + denominator) // (2 * denominator)
    whole, rest = divmod(scaled, 10**digits)
    decimals = f"{rest:0{digits}}" if digits else ""
    decimals = decimals if pad else decimals.rstrip("0")
    sign = "−" if numerator < 0 and scaled else ""
    return sign + f"{whole:,}".replace(",", THIN) + ("," + decimals if decimals else "")


def scientific(value: Number, digits: int = 1) -> str:
    """5,6 × 10⁻¹⁷."""
    if not value:
        return "0"
    mantissa, exponent = f"{float(value):.{digits}e}".split("e")
    return f"{french(Fraction(mantissa))}\u00a0×\u00a010{superscript(int(exponent))}"


def factor(value: Number, digits: int = 7) -> str:
    """A number inside a calculation: in brackets if it is negative."""
    text = french(value, digits)
    return f"({text})" if text.startswith("−") else text


def point(*coordinates: Number, digits: int = 7) -> str:
    """(2 ; −1,5)."""
    return "(" + f"{THIN};\u00a0".join(french(value, digits) for value in coordinates) + ")"


def counted(count: int, singular: str, plural: str = "") -> str:
    """1 coude, 2 coudes; in French, 0 is singular too."""
    return f"{french(count)}\u00a0{singular if count < 2 else plural or singular + 's'}"


def subscript(index: int | str) -> str:
    return str(index).translate(SUBSCRIPTS)


def superscript(index: int | str) -> str:
    return str(index).translate(SUPERSCRIPTS)


read_decimal = read_number
"""The name that programs written for version 1 know."""


def write_decimal(value: Number) -> str:
    """The spelling of HTML inputs and links: -1.5."""
    if isinstance(value, float) and isfinite(value):
        value = Fraction(f"{value:.15g}")  # 9.8, and not the 9.800000000000001 that the float is nearest to.
    return french(value, 15).replace("−", "-").replace(",", ".").replace(THIN, "")
