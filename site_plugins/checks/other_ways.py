"""Notations that people use in more than one sense. What is right in any of them is right.

Each is a rewriting of the line, after which the usual grammar reads it in that other sense.
"""

import re
from collections.abc import Iterator, Sequence

from .glyphs import CHECK, CLOSE, EQUALS, INDEX, MINUS, THIN, group
from .tokens import SPACE

Rewriting = tuple[str, str]
LABELS = "exercice|exercise|exemple|example|question|étape|step|figure|cas|case|chapitre|partie|couche|niveau"

ANYWHERE: list[Rewriting] = [
    ("°", "˚"),  # 30° is the number 30, as well as π/6.
    (rf"((?:sin|cos|tan)[^0-9]{{0,3}}[1-9][0-9]+)(?={SPACE}*[)+×{EQUALS}{MINUS}{CLOSE}])", r"\1°"),  # cos 60
    (rf"log(?!{SPACE}?{INDEX})", "log" + group(INDEX, "10")),
    (rf"log(?!{SPACE}?{INDEX})", "log" + group(INDEX, "2")),
    (r"(?<=[0-9])\.(?=10\^)", ","),  # 1.10² is a square, and not 1 × 10².
    (r"(?<=[0-9])!(?= [A-ZÀ-Ý]| ?$)", "."),  # It ends a sentence, and is no factorial.
]
IN_CHECKS: list[Rewriting] = [
    # In 2019-2021 and 2-8-8-1, nothing is subtracted.
    (rf"(?<=[0-9])({CHECK}*)[-–‑](?=[0-9])", r"\1 ; "),
]
IN_EQUALITIES: list[Rewriting] = [
    (rf"(?<=[0-9)%{CLOSE}]) ?: ?(?=[-−0-9(])", "÷"),  # 12 : 4 = 3
    (rf"((?i:{LABELS}) [0-9]+) ?[-–:] ", r"\1. "),  # Exercice 2 – 3 × 4 = 12
    (rf"([×*·⋅]{SPACE}*100{SPACE}*[{EQUALS}][^%{EQUALS}]{{1,20}}?) ?%", r"\1"),  # 3/12 × 100 = 25 %
    (rf"(?<=[0-9]) ?([-+−{MINUS}] ?[0-9,.]+{SPACE}?%)(?={SPACE}*[{EQUALS}])", r"×(1\1)"),  # 100 + 20 % = 120
    (rf"(?<=[0-9]),{THIN}(?=[0-9]{{3}}(?![0-9]))", ""),  # 1,000,000 in a formula
    (rf"(?<=[0-9]),{THIN}(?=[0-9])", ","),  # A decimal comma that TeX has spaced, after a bold digit.
]
WITH_A_DECIMAL_POINT: list[Rewriting] = [(rf"(?<=[0-9]),{THIN}?(?=[0-9]{{3}}(?![0-9]))", "")]


def rewritten(line: str, rewritings: Sequence[Rewriting]) -> Iterator[str]:
    """Yield the line in each other sense that it may have. Its marks and equals signs stay as they are."""
    for pattern, replacement in rewritings:
        if (other := re.sub(pattern, replacement, line)) != line:
            yield other
