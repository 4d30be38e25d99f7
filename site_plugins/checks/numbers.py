"""Read the numbers that a page shows, in prose and in TeX, as its reader would."""

import html
import re
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

CHECK = "\0"
"""Stands where a check comment stood."""

OPERAND = "\x01"
"""Follows a number whose value is not what the reader sees there: the 2 of √2, of 2! or of π/2."""

SUPERSCRIPTS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−–", "0123456789-+--")
POWER = r"(?:\^[({]?[-−+]?[0-9]{1,3}[)}]?|[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{1,3})"
TOKEN = re.compile(
    rf"(?P<check>{CHECK})|(?P<paragraph>\n[ >]*\n)|"
    r"(?:(?P<sign>[-−–‑])[*_]*(?P<gap> +)?[*_]*|(?<![^\W_]))"
    rf"(?:10(?P<bare>{POWER})|(?P<headless>(?<![^\s(\[=−-])[.,])?"
    r"(?P<whole>[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9])|[0-9]+)"
    r"(?:[.,](?P<decimals>(?:[0-9]{3} )+[0-9]{1,3}(?![0-9]|[.,/][0-9])|[0-9]+))?"
    rf"(?:[eE](?P<e>[-−+]?[0-9]{{1,3}})"
    rf"| *[×·⋅x*] *10(?P<power>{POWER})|(?P<odd>(?:[.,][0-9]+)+)|(?P<operand>{POWER}|[\^{OPERAND}]))?)"
    r"(?P<percent>[*_]* *%)?"
)
OPEN_INTERVAL = r"(?<![\w)\]}])\](?= *[-−–][^][\n]*[;,][^][\n]*[][)])"
LONE = r"[-−]? *[0-9]+(?:[.,/][0-9]+)*"
TEX_TO_PROSE = [
    (r"(?<=[0-9]),(?=[0-9])", ", "),  # By now, decimal commas are all {,}.
    (r"\{,\}", ","),
    (r"\\(?:[,;:! ]|thinspace)|~|\n", " "),
    (r"\\(?:begin|end|tag|label|[hv]?phantom|[hv]space|color|textcolor)\*?\{[^{}]*\}|\\\\\[[^\]]*\]", " ; "),
    (r"\\[dt]?frac *([0-9]) *([0-9])", r"\1/\2"),
    (r"\\[dt]?frac *\{([-0-9,. ]+)\} *\{([0-9,. ]+)\}", r"\1/\2"),
    (r"\\(?:times|cdot)(?![A-Za-z])", " × "),
    (r"\^ *(?:\\circ|\{ *\\circ *\})", "°"),
    (r"\\right *\]", ")"),
    (r"\\(?:left|right)(?![A-Za-z])", ""),
    (rf"(\\sqrt(?:\[[0-9]+\])?[ {{]*{LONE})(?=[ }}]|$)", rf"\1{OPERAND}"),
    (rf"(\\[dt]?frac *\{{(?:[^{{}}\0]|\{{[^{{}}\0]*\}})*\}} *\{{ *{LONE})(?= *\}})", rf"\1{OPERAND}"),
    (rf"(\( *{LONE})(?= *\) *[!^])|([0-9])(?=!)", rf"\1\2{OPERAND}"),
    (rf"((?:^|=) *[-−] *\( *{LONE})(?= *\))", rf"\1{OPERAND}"),
    (r"(?<![0-9])\^(?:\{[^{}\0]*\}|[^{\0])|_(?:\{[^{}\0]*\}|[^{\0])", ""),
    (r"(\\text\w*\{[^{}]* \})", r"\1;"),  # Words, not a unit: a minus after them is a sign.
    (r"\\(?:mathbf|mathrm|boldsymbol|text\w*)(?![A-Za-z])", ""),
    (
        r"\\(?:approx|simeq|[lg]eq?(?:slant)?|neq?|to|mapsto|in|pm|div|q?quad|[Rr]ightarrow)(?![A-Za-z])|\\\\",
        " ; ",
    ),
    (r"\\%", "%"),
    (r"\\[A-Za-z]+", " x "),
    (OPEN_INTERVAL, "("),
    (r"([\w)\]}!'\0\x01%°] *)[-−]", r"\1 + "),  # After an operand, a minus subtracts.
    (r"(?<!\^\{)[-−][ {]*", " −"),
    (r" +", " "),
]


class Written(NamedTuple):
    """`unit` is the worth of the last digit. A `doubt` forbids checking. A fraction has two `terms`."""

    text: str
    value: Fraction
    unit: Fraction
    doubt: str = ""
    terms: "tuple[Written, ...]" = ()


def tex_as_prose(tex: str) -> str:
    """The formula's numbers and signs as prose would have them, without indices or exponents of letters."""
    for pattern, replacement in TEX_TO_PROSE:
        tex = re.sub(pattern, replacement, tex)
    return "−" if tex.strip() == "−" else tex.strip() + "\u200b"


def numbers_before_checks(text: str) -> Iterator[list[Written]]:
    """For each CHECK, the numbers before it in its paragraph (or the previous one, if it opens its own)."""
    text = re.sub(
        "[\u00a0\u202f\u2009]", " ", re.sub(r"&#?\w+;", lambda entity: html.unescape(entity[0]), text)
    )
    text = re.sub("\u200b(?= *%)", "", text)
    text = re.sub(OPEN_INTERVAL, "(", re.sub(r"(?<![0-9])\^\{[^{}\0]*\}", "", text))  # m<sup>2</sup>
    numbers: list[Written] = []
    previous_end, ended, after_number = 0, False, False
    for token in TOKEN.finditer(text):
        between, previous_end = text[previous_end : token.start()], token.end()
        if ended and (between.strip(" >\n") or not (token["check"] or token["paragraph"])):
            numbers, ended = [], False
        if token["paragraph"]:
            ended = True
        elif token["check"]:
            yield numbers
        else:
            number = read_number(token)
            is_denominator = after_number and between.strip() == "/" and number.value
            numbers.append(fraction(numbers.pop(), number) if is_denominator else number)
        after_number = not (token["paragraph"] or token["check"])


def fraction(above: Written, below: Written) -> Written:
    text, doubt = f"{above.text}/{below.text}", above.doubt or below.doubt
    return Written(text, above.value / below.value, Fraction(0), doubt, (above, below))


def read_number(token: re.Match[str]) -> Written:
    power = token["bare"] or token["power"] or token["e"] or "0"
    exponent = int(power.translate(SUPERSCRIPTS).strip("^(){}")) - 2 * bool(token["percent"])
    decimals = (token["decimals"] or "").replace(" ", "")
    digits = (token["whole"] or "1").replace(" ", "") + decimals
    unit = Fraction(10) ** (exponent - len(decimals))
    negative = is_negative(token)
    text = token[0].strip() if negative is not False else token[0].lstrip("-−–‑*_ ")
    if token["operand"]:
        doubt = "it is part of a power, a root or a fraction: put the check inside it, or after the result"
        return Written(text.rstrip("^" + OPERAND), Fraction(0), unit, doubt)
    if token["odd"] or token["headless"] or len(digits) > 100:
        return Written(text, Fraction(0), unit, "write it out, with one decimal mark and a digit before it")
    doubt = "" if negative is not None else "join the minus sign to the number, or use other punctuation"
    return Written(text, int(digits) * unit * (-1 if negative else 1), unit, doubt)


def is_negative(token: re.Match[str]) -> bool | None:
    """A dash may be a sign, a subtraction, a range, a bullet or punctuation. None if we cannot tell."""
    if not token["sign"]:
        return False
    before = token.string[max(0, token.start() - 40) : token.start()].replace(CHECK, "").rstrip("*_")
    if not token["gap"]:
        return not re.search(r"[\w)\]]$", before)
    bullet = token["sign"] == "-" and re.search(r"(?:^|\n)[ >]*$", before)
    if bullet or re.search(r"(?:[0-9₀-₉)\]%\u200b]|(?<![\w’'])[^\W\dà])[*_]* *$", before):
        return False
    return True if token["sign"] == "−" else None
