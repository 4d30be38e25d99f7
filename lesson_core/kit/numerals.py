"""How a written number is read, in every language: in checks, in options and in links.

The scripts' reader follows the same table of cases, tests/numbers.json. The build loads this file alone,
so it imports nothing from the package.
"""

import re
from fractions import Fraction
from typing import NamedTuple

MOST_DIGITS = 100
MINUS = "-−–‑"
SPACE = "[ \u00a0\u202f\u2009]"
PLAIN = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−–", "0123456789-+--", "^(){} \u00a0\u202f\u2009")

# Thousands are set apart by spaces, on either side of the mark: 407 050 and 0,000 25.
WHOLE = rf"[1-9][0-9]{{0,2}} (?: {SPACE} [0-9]{{3}} )+ (?![0-9]) | [0-9]+"
DECIMALS = rf"(?: [0-9]{{3}} {SPACE} )+ [0-9]{{1,3}} (?! [0-9] | [.,/][0-9] ) | [0-9]+"
EXPONENT = r"[-−+]? [0-9]{1,3} (?![0-9])"
RAISED = rf"\^ (?: {EXPONENT} | \( {EXPONENT} \) | \{{ {EXPONENT} \}} ) | [⁻⁺]? [⁰¹²³⁴⁵⁶⁷⁸⁹]{{1,3}}"
MAGNITUDE = re.compile(
    rf"""
    (?: 10 (?P<power_alone> {RAISED} )
      | (?P<whole> {WHOLE} ) (?: [.,] (?P<decimals> {DECIMALS} ) )?
        (?: [eE] (?P<e> {EXPONENT} ) | {SPACE}* [×·⋅x*∗] {SPACE}* 10 (?P<power> {RAISED} ) )?
    )
    (?P<percent> {SPACE}* % )?
    """,
    re.VERBOSE,
)


class Magnitude(NamedTuple):
    """`unit` is the worth of the last digit written."""

    value: Fraction
    unit: Fraction


def magnitude(found: re.Match[str]) -> Magnitude:
    """What a match of MAGNITUDE is worth."""
    decimals = (found["decimals"] or "").translate(PLAIN)
    digits = (found["whole"] or "1").translate(PLAIN) + decimals
    if len(digits) > MOST_DIGITS:
        raise ValueError(f"expected a number of at most {MOST_DIGITS} digits, got {len(digits)}")
    power = int((found["power_alone"] or found["power"] or found["e"] or "0").translate(PLAIN))
    if found["percent"]:
        power -= 2
    unit = Fraction(10) ** (power - len(decimals))
    return Magnitude(int(digits) * unit, unit)


def read_number(text: str) -> Fraction:
    """A text that is one number and nothing else: a signed magnitude, or one over another."""
    above, slash, below = text.partition("/")
    numerator, denominator = read_term(above), read_term(below) if slash else 1
    if numerator is None or not denominator:
        raise ValueError(f"expected a number such as -1,5 or -1.5, got {text!r}")
    return numerator / denominator


def read_term(text: str) -> Fraction | None:
    text, sign = text.strip(), 1
    if text.startswith((*MINUS, "+")):
        text, sign = text[1:].lstrip(), 1 if text[0] == "+" else -1
    # With nothing around it to mislead, a number may begin or end at its mark: .5 and 5.
    text = re.sub(r"^[.,](?=[0-9])", "0.", re.sub(r"^([0-9]+)[.,]$", r"\1", text))
    found = MAGNITUDE.fullmatch(text)
    return sign * magnitude(found).value if found else None
