"""Hold each check of a page against the paragraph that it stands in."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..language import Language
from ..problems import Problems
from ..source.records import Check, Record, Value
from .compare import compare, note_thousands
from .glyphs import CHECK, WALL
from .numbers import TOUCHING, Written, numbers_in
from .prose import Paragraph


class Verified(NamedTuple):
    """The checks that were met, and the decimal numbers that none of them holds."""

    checks: set[int]
    unchecked: list[str]


def verify(
    paragraphs: Sequence[Paragraph],
    checks: Mapping[int, tuple[Record, Sequence[Fraction]]],
    language: Language,
    problems: Problems,
) -> Verified:
    """`checks` has each check, and each value written by the page, that could be computed."""
    verified = Verified(set(), [])
    for text, indices in joined(paragraphs):
        numbers, held = numbers_in(text), set[int]()
        ends = [number.end for number in numbers]
        for mark, index in zip(re.finditer(CHECK, text), indices, strict=True):
            verified.checks.add(index)
            check, values = checks.get(index, (None, ()))
            count = bisect_right(ends, mark.start())
            last: Sequence[Written] = numbers[max(0, count - len(values or [0])) : count]
            held.update(number.start for number in last)
            if isinstance(check, Value) and last and runs_into_digits(last[0], mark.start(), values[0]):
                problems.report(check.place, f"the value reads as part of `{last[0].text}`; {TOUCHING}")
            if isinstance(check, Check):
                last = compare(check, mark.start(), last, values, problems)
                if language.decimal_mark != ",":
                    note_thousands(check, last, problems)
        verified.unchecked.extend(
            n.text for n in numbers if n.start not in held and re.search("[.,]", n.text)
        )
    return verified


def runs_into_digits(number: Written, at: int, value: Fraction) -> bool:
    is_another = abs(number.value) != abs(value) and not number.terms and "^" not in number.text
    return number.end == at and (is_another or number.doubt == TOUCHING)


def joined(paragraphs: Sequence[Paragraph]) -> list[Paragraph]:
    """A check that opens its paragraph, as under a displayed formula, belongs to the one before."""
    result: list[tuple[list[str], list[int]]] = []
    for text, checks in paragraphs:
        leading = len(text) - len(text.lstrip(" " + CHECK + WALL))
        count = text.count(CHECK, 0, leading) if result else 0
        if count:
            result[-1][0].append(WALL + CHECK * count)
            result[-1][1].extend(checks[:count])
            text = text[leading:]
        if text:
            result.append(([WALL, text], checks[count:]))
    return [Paragraph("".join(pieces), checks) for pieces, checks in result]
