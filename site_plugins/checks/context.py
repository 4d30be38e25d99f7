"""What the words around an equality say of it: that it is not plain arithmetic, or that a unit changes."""

import re
from fractions import Fraction

from .expressions import is_one_number, is_whole_number
from .glyphs import CLOSE, LETTER, MINUS, THIN
from .parser import Equality
from .tokens import ALPHA, SPACE

NEARBY = 40
"""How many characters are read on each side of an equality."""


def any_of(*lists: str) -> str:
    """Make a pattern for whole words, from lists of patterns that commas part."""
    return rf"(?<!{ALPHA})(?:{'|'.join(', '.join(lists).split(', '))})(?!{ALPHA})"


MODULUS = r"mod, modulo, modulus, congru\w*, bool[eé]\w*"
BASE = (
    rf"(?<!de )(?<!of )base{SPACE}*(?:[0-9]+|deux|huit|seize|two), hexad[eé]cimal\w*, octal\w*, "
    "binary (?:number|addition)s?, (?:en|in|nombres?|addition|écriture|calcul|système) (?:binaires?|binary)"
)
TRUNCATION = (
    r"division (?:entière|euclidienne), integer division, par défaut, par excès, tr[ou]n[qc][ua]\w+, "
    "flottante?s?, floating.point"
)
OTHER_ARITHMETIC = re.compile(rf"(?i:{any_of(MODULUS, BASE, TRUNCATION)})|[ℤZ]/|{LETTER}𝔽|[⊕≡]|\[2?π\]")
"""In a paragraph that says one of these, 1 + 1 may be 0 or 10, and 7/2 may be 3."""

OPERATOR = any_of(
    "fois, plus, moins, sur, de, des, du, puissance, exposant, parmi, reste, (?:divisé|multiplié)s? par",
    "times, minus, over, of, choose, remainder, (?:divided|multiplied) by, to the",
)
FUNCTION = any_of(
    "racine, carrée?, cube, double, triple, moitié, tiers, quart, inverse, opposé, root, square, half"
)
STARTS_EARLIER = re.compile(rf"(?:[0-9%){CLOSE}]|{FUNCTION}){SPACE}*{OPERATOR}{SPACE}*$")
"""Words before a side that are part of it: 20 % de 50, le double de 3 + 1."""
GOES_ON = re.compile(
    rf"""{SPACE}*(?:,?{SPACE}*{OPERATOR}{SPACE}*[0-9]|{any_of("au carré, au cube, squared, cubed")}"""
    rf"|{ALPHA}+(?:{SPACE}*[+×*{MINUS}]| [-−] ))"
)
"""The same after it: 17/5 = 3 reste 2, or 5 = 2 a + 1."""
AFTER_A_WORD = re.compile(rf"{ALPHA}[-–]?{SPACE}*$")
BEFORE_A_WORD = re.compile(rf"{SPACE}*(?:{ALPHA}|[°€$£])")

UNIT = re.compile(
    f"[ {THIN}]*"
    + any_of(
        "[kKMGTcdmµμn]?i?(?:[mgsLloBbWJVA]|Hz|Pa|bits?|bytes?|octets?), [hjtkKMG], ha, mn, ans?, mois",
        r"[kMGTcdmµμnp](?:[A-ZΩΩ]\w?|mol|eV|cal), min",
        r"(?:kilo|m[eé]ga|giga|centi|milli|micro|billion|trillion|rad)\w*, pour ?cent, percent",
        "(?:heure|minute|seconde|jour|semaine|tonne|litre|mètre|degré|dizaine|centaine|dixième|centième)s?",
        "(?:hour|second|day|week|month|year|degree|cent|point)s?",
    )
)
CONVERSIONS = [
    *(Fraction(10) ** power for power in range(1, 19)),
    *(Fraction(bits * prefix**power) for bits in (1, 8) for prefix in (1000, 1024) for power in range(5)),
    *map(Fraction, (7, 12, 24, 60, 365, 1440, 3600, 86400)),
]
"""What a unit after the result may stand for, as in 3 × 500 = 1,5 km."""


def is_plain_arithmetic(equality: Equality, text: str, *, starts_formula: bool) -> bool:
    """Whether the two sides are all that is said to be equal."""
    left, _, right, _ = equality
    before, after = text[max(0, left.start - NEARBY) : left.start], text[right.end : right.end + NEARBY]
    if STARTS_EARLIER.search(before) or GOES_ON.match(after) or text.startswith("+", left.start):
        return False
    if is_whole_number(left) and is_one_number(right) and BEFORE_A_WORD.match(after):  # 12 = 1 douzaine
        return False
    if AFTER_A_WORD.search(before) and not starts_formula:  # Classe 1 = 0,35, or total − 3 + 1 = 5.
        return not (is_whole_number(left) or text.startswith(("- ", "− ", MINUS), left.start))
    return True
