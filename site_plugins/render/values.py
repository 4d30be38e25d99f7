"""Write a computed value into prose or into a formula."""

import re
from fractions import Fraction

from ..runner.values import MOST_DECIMALS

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
IS_RAISED = re.compile(rf"{SPACING}\}}*{SPACING}[!^]")


def in_prose(value: Fraction, decimal_mark: str) -> str:
    """The value has at most MOST_DECIMALS decimals."""
    whole, rest = divmod(int(abs(value) * 10**MOST_DECIMALS), 10**MOST_DECIMALS)
    decimals = f"{rest:0{MOST_DECIMALS}}".rstrip("0")
    digits = f"{whole:,}".replace(",", THIN) + (decimal_mark + decimals if decimals else "")
    return "−" + digits if value < 0 else digits


def in_tex(value: Fraction, decimal_mark: str, before: str, after: str, mark: str = "") -> str:
    """A negative value is put in brackets after an operator, and before an exponent. `mark` follows it."""
    tex = in_prose(value, decimal_mark).replace(",", "{,}").replace(THIN, r"\,") + mark
    before = before[-100:]
    while not STARTS_A_TERM.search(before) and (style := STYLE.search(before)):
        before = before[: style.start()]
    is_exponent = before.rstrip().endswith(("^", "_", "^{", "_{"))
    if value < 0 and not is_exponent and (IS_RAISED.match(after) or not STARTS_A_TERM.search(before)):
        tex = f"({tex})"
    return f"{{{tex}}}"
