"""Write a computed value into prose or into a formula."""

import re
from fractions import Fraction

from ..runner.values import MOST_DECIMALS, Entries, Polynomial, Written

THIN = "\u202f"

SPACING = r"(?:\s|~|\\[,;:! ])*"
RELATIONS = (
    "approx|simeq|sim|equiv|[lg]eq?(?:slant)?|[lg]t|neq?|in|to|mapsto|gets|coloneqq|iff|implies|"
    "[A-Za-z]*arrow"
)
# Where a minus can only be a sign. Anywhere else, brackets do no harm.
STARTS_A_TERM = re.compile(
    rf"(?:^|[=<>≈≤≥≠:;,(\[&|^_]|\\\\|\\[{{(]|\\(?:{RELATIONS}|q?quad|displaystyle|[lr]?[vV]ert|langle|lfloor|lceil)"
    rf"|\\(?:begin|text\w*)\{{[^{{}}]*\}}|(?<![\w}}])\]|(?:frac|sqrt|[}}^_\]])\s*\{{|\\text\w*\{{[^{{}}]*){SPACING}$"
)
STYLE = re.compile(r"(?:\\(?:math\w+|boldsymbol|bm|boxed|underline|(?:text)?color\{\w+\})\s*)?\{\s*$")
ADDS = re.compile(rf"\+{SPACING}$")
ENDS_A_TERM = re.compile(
    rf"{SPACING}(?:$|[-−+=<>≈≤≥≠:;,.)\]}}&|]|\\[\\}})]|\\(?:{RELATIONS}|right|end|q?quad|text\w*|tag|label)\b)"
)
IS_RAISED = re.compile(rf"{SPACING}\}}*{SPACING}[!^]")


def in_prose(value: Fraction, decimal_mark: str) -> str:
    """The value has at most MOST_DECIMALS decimals."""
    whole, rest = divmod(int(abs(value) * 10**MOST_DECIMALS), 10**MOST_DECIMALS)
    decimals = f"{rest:0{MOST_DECIMALS}}".rstrip("0")
    digits = f"{whole:,}".replace(",", THIN) + (decimal_mark + decimals if decimals else "")
    return "−" + digits if value < 0 else digits


def number_in_tex(value: Fraction, decimal_mark: str) -> str:
    return in_prose(value, decimal_mark).replace(",", "{,}").replace(THIN, r"\,")


def entries_in_tex(entries: Entries, decimal_mark: str) -> str:
    """A vector is written on a line, with semicolons where the comma is the decimal mark."""
    rows = [[number_in_tex(number, decimal_mark) for number in row] for row in entries.rows]
    if entries.is_matrix:
        return r"\begin{pmatrix}" + r" \\ ".join(map(" & ".join, rows)) + r"\end{pmatrix}"
    return "(" + (r"\,;\," if decimal_mark == "," else ", ").join(rows[0]) + ")"


def terms_in_tex(polynomial: Polynomial, decimal_mark: str) -> list[str]:
    """Each term with its sign, as a person writes it: no term in 0, no factor 1, and no power 1."""
    terms = []
    for degree, coefficient in reversed(list(enumerate(reversed(polynomial.coefficients)))):
        size = abs(coefficient)
        if size == 1 and degree:
            factor = ""
        elif 10**MOST_DECIMALS % size.denominator == 0:
            factor = number_in_tex(size, decimal_mark)
        else:
            factor = rf"\frac{{{size.numerator}}}{{{size.denominator}}}"
        power = {0: "", 1: polynomial.variable}.get(degree, f"{polynomial.variable}^{{{degree}}}")
        if coefficient:
            terms.append(("−" if coefficient < 0 else "+") + factor + power)
    return terms or ["+0"]


def in_tex(value: Written, decimal_mark: str, before: str, after: str, mark: str = "") -> str:
    """Write a value between two pieces of TeX, in brackets if they would change its sense. `mark` ends it."""
    if isinstance(value, Entries):
        return f"{{{entries_in_tex(value, decimal_mark)}{mark}}}"
    before = before[-100:]
    while not STARTS_A_TERM.search(before) and (style := STYLE.search(before)):
        before = before[: style.start()]
    is_exponent = before.rstrip().endswith(("^", "_", "^{", "_{"))
    is_operand = not STARTS_A_TERM.search(before)
    if isinstance(value, Polynomial):
        terms = terms_in_tex(value, decimal_mark)
        tex, is_split = " ".join(terms).removeprefix("+"), len(terms) > 1 and not ENDS_A_TERM.match(after)
        is_only_added = ADDS.search(before) and not tex.startswith("−")
        needs_brackets = is_split or bool(IS_RAISED.match(after)) or (is_operand and not is_only_added)
    else:
        tex = number_in_tex(value, decimal_mark)
        needs_brackets = value < 0 and (bool(IS_RAISED.match(after)) or is_operand)
    return f"{{({tex}{mark})}}" if needs_brackets and not is_exponent else f"{{{tex}{mark}}}"
