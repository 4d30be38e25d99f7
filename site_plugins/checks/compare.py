"""Hold the numbers before a check to the values of its expression."""

import re
from collections.abc import Sequence
from fractions import Fraction

from ..problems import Problems
from ..runner.values import shown
from ..source.python_commas import decimal_comma
from ..source.records import Check
from .numbers import Written

PART = "it is part of a power, a root or a fraction, or a function's argument"
MAYBE_THOUSANDS = re.compile(r"(?<![0-9])[1-9][0-9]{0,2},[0-9]{3}(?![0-9])")


def compare(
    check: Check, at: int, numbers: Sequence[Written], values: Sequence[Fraction], problems: Problems
) -> Sequence[Written]:
    """`numbers` are the last ones before the check, which stands `at`. Gives those that it holds."""
    messages = disagreements(check, at, numbers, values)
    if messages and not disagreements(check, at, terms := as_terms(numbers, len(values)), values):
        return terms
    for message in messages:
        problems.report(check.place, decimal_comma(check.expression) or message)
    for number in numbers:
        if not messages and is_part(number, at):
            problems.note(check.place, f"`{number.text}` is checked alone, though {PART}")
    return numbers


def as_terms(numbers: Sequence[Written], count: int) -> list[Written]:
    """The last numbers with 3/8 read as 3 and 8; none if that would check a denominator alone."""
    terms: list[Written] = []
    for number in reversed(numbers):
        if len(terms) < count:
            terms[:0] = [number._replace(text=term.text, value=term.value) for term in number.terms] or [
                number
            ]
    return terms if len(terms) == count else []


def is_part(number: Written, at: int) -> bool:
    return bool(number.operand and number.operand.seen_from <= at and not number.operand.stated)


def disagreements(check: Check, at: int, numbers: Sequence[Written], values: Sequence[Fraction]) -> list[str]:
    if len(numbers) < len(values):
        return [
            f"`{check.expression}` gives {len(values)} number(s), but {len(numbers)} stand before "
            "the check in its paragraph; put the check just after the number(s), written in digits"
        ]
    messages = []
    for number, value in zip(numbers, values, strict=True):
        doubt = number.doubt
        # One value would pass for that of the whole. Several are plainly the terms of a calculation.
        if is_part(number, at) and (number.is_whole_operand or len(values) == 1):
            doubt = doubt or f"{PART}: put the check inside its brackets, or after the result"
        if doubt:
            messages.append(f"cannot read `{number.text}` without guessing; {doubt}")
        elif mend := mend_for(number, value, check):
            messages.append(f"written {number.text}, computed {shown(value)} by `{check.expression}`; {mend}")
    return messages


def mend_for(number: Written, value: Fraction, check: Check) -> str:
    rounds_to_it = abs(number.value - value) <= number.unit / 2
    if value == number.value or (rounds_to_it and not check.exact):
        return ""
    return "use <!--~ … --> for a rounded number" if rounds_to_it else "correct the text or the expression"


def note_thousands(check: Check, numbers: Sequence[Written], problems: Problems) -> None:
    """For a language whose readers would take the comma otherwise."""
    for found in filter(None, (MAYBE_THOUSANDS.search(number.text) for number in numbers)):
        point, space = found[0].replace(",", "."), found[0].replace(",", " ")
        problems.note(check.place, f"`{found[0]}` was read as {point}; for thousands, write `{space}`")
