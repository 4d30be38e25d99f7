"""Text with mathematics in it. It is an opt-in: a plain string is never read as markup."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from .markup import escape, prose
from .symbols import ACCENTS, ALPHABETS, OPERATORS, SIZES, SYMBOLS

SCRIPTS = {
    "_": dict(zip("0123456789+−()aehijklmnptx", "₀₁₂₃₄₅₆₇₈₉₊₋₍₎ₐₑₕᵢⱼₖₗₘₙₚₜₓ", strict=True)),
    "^": dict(zip("0123456789+−()ikntxzT⊤∘′", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁽⁾ⁱᵏⁿᵗˣᶻᵀᵀ°′", strict=True)),
}
RADICAL = '<span class="radical">√</span>'
DOLLAR = re.compile(r"(?<!\\)\$")
ONE_CHARACTER_SCRIPT = re.compile(r"(?<!\\)([_^])([^{\\])")
TOKEN = re.compile(
    r"\\text\{[^{}]*\}|\\sqrt\[\w\]|\\(?:left|right)\.|\\[a-zA-Z]+|\\.?|[{}_^]|[^\W\d_]+|[^\w\\{}^]+|\d+",
    re.DOTALL,
)


class Spelled(NamedTuple):
    """One piece of text: for a screen reader, for the page, and for a saved drawing."""

    plain: str
    html: str
    svg: str


class Maths(str):
    r"""Maths(r"Le poids $W^{(1)}_{12}$ vaut $\frac{1}{2}$"). As a string, it is "Le poids W⁽¹⁾₁₂ vaut 1/2".

    What is added to it with + stays text, so a reader's own words are safe there.
    """

    spelled: Spelled

    def __new__(cls, source: str | Spelled) -> "Maths":
        spelled = source if isinstance(source, Spelled) else read(source)
        text = super().__new__(cls, spelled.plain)
        text.spelled = spelled
        return text

    def __add__(self, other: str) -> "Maths":
        return Maths(joined([self.spelled, spelling(other)]))

    def __radd__(self, other: str) -> "Maths":
        return Maths(joined([spelling(other), self.spelled]))


def spelling(text: object) -> Spelled:
    if isinstance(text, Maths):
        return text.spelled
    return Spelled(str(text), markup := prose(text), markup)


def rich(text: object) -> str:
    """HTML to put between tags."""
    return text.spelled.html if isinstance(text, Maths) else prose(text)


def joined(pieces: Iterable[Spelled]) -> Spelled:
    return Spelled(*map("".join, zip(("", "", ""), *pieces, strict=True)))


@lru_cache(maxsize=256)
def read(source: str) -> Spelled:
    stretches = DOLLAR.split(source)
    if len(stretches) % 2 == 0:
        raise ValueError(f"Maths: a $ is never closed in {source!r}; for a dollar sign, write \\$")
    pieces = []
    for rank, stretch in enumerate(stretches):
        pieces.append(formula(stretch) if rank % 2 else spelling(stretch.replace("\\$", "$")))
    return joined(pieces)


def formula(tex: str) -> Spelled:
    tokens = iter([*TOKEN.findall(ONE_CHARACTER_SCRIPT.sub(r"\1{\2}", tex.replace("{,}", ","))), "}"])
    try:
        inner = group(tokens)
        if next(tokens, None):
            raise ValueError("a brace closes nothing")
    except ValueError as error:
        raise ValueError(f"Maths: {error}, in ${tex}$") from None
    return wrapped(inner, "span", 'class="maths"', 'class="maths"')


def group(tokens: Iterator[str]) -> Spelled:
    """All up to the closing brace."""
    pieces: list[Spelled] = []
    before = ""
    for token in tokens:
        if token == "}":
            return joined(pieces)
        pieces.append(script(token, argument(tokens)) if token in SCRIPTS else atom(token, tokens))
        if {before, token} == {"_", "^"}:  # One goes above the other.
            both = joined(pieces[-2:])
            pieces[-2:] = [both._replace(html=f'<span class="scripts">{both.html}</span>')]
        before = token
    raise ValueError("a brace is never closed")


def argument(tokens: Iterator[str]) -> Spelled:
    token = next((token for token in tokens if token.strip()), "}")
    if token != "{" and not token.startswith("\\") and (len(token) > 1 or token in "}_^"):
        raise ValueError("an argument needs its braces")
    return atom(token, tokens)


def atom(token: str, tokens: Iterator[str]) -> Spelled:
    if token == "{":
        return group(tokens)
    if not token.startswith("\\"):
        return symbols(token.replace("-", "−").replace("'", "′"))
    command = token[1:]
    if command in SYMBOLS:
        return symbols(SYMBOLS[command])
    if command in OPERATORS or command.startswith("text{"):
        return spelling(command.removeprefix("text{").removesuffix("}"))
    if command in SIZES:
        return spelling("")
    if command in ("frac", "dfrac", "tfrac"):
        return fraction(argument(tokens), argument(tokens))
    if command.partition("[")[0] == "sqrt":
        return root(command[len("sqrt[") : -1], argument(tokens))
    if command in ACCENTS:
        letter = argument(tokens).plain + ACCENTS[command]
        return symbols("ŷ" if letter == "y\u0302" else letter)
    if command in ALPHABETS:
        return spelling(in_alphabet(command, argument(tokens).plain))
    if command in ("mathrm", "operatorname"):
        return spelling(argument(tokens).plain)
    if command in ("mathbf", "boldsymbol"):
        return wrapped(spelling(argument(tokens).plain), "b", "", 'font-weight="bold"')
    known = "frac, sqrt, text, mathbf, mathbb, hat, vec, bar, Greek, and the usual functions and signs"
    raise ValueError(f"{token} is unknown; type the character itself. A label knows {known}")


def in_alphabet(command: str, letters: str) -> str:
    if unknown := set(letters) - ALPHABETS[command].keys():
        raise ValueError(f"\\{command} has no {min(unknown)}; type the character itself")
    return "".join(ALPHABETS[command][letter] for letter in letters)


def symbols(text: str) -> Spelled:
    """Letters are italic, as in the lesson's formulas."""
    piece = Spelled(text, markup := escape(text), markup)
    return wrapped(piece, "i", "", 'font-style="italic"') if text[0].isalpha() else piece


def wrapped(piece: Spelled, tag: str, in_html: str, in_svg: str) -> Spelled:
    opening = f"{tag} {in_html}".strip()
    return Spelled(piece.plain, f"<{opening}>{piece.html}</{tag}>", f"<tspan {in_svg}>{piece.svg}</tspan>")


def script(mark: str, piece: Spelled) -> Spelled:
    small, (tag, shift) = SCRIPTS[mark], ("sub", 4) if mark == "_" else ("sup", -6)
    has_small_letters = all(character in small for character in piece.plain)
    plain = (
        "".join(map(small.__getitem__, piece.plain)) if has_small_letters else mark + bracketed(piece).plain
    )
    _, html, svg = wrapped(piece, tag, "", f'dy="{shift}" font-size="75%"')
    return Spelled(plain, html, f'{svg}<tspan dy="{-shift}">\u200b</tspan>')


def fraction(above: Spelled, below: Spelled) -> Spelled:
    on_a_line = joined([bracketed(above), spelling("/"), bracketed(below, is_divisor=True)])
    return on_a_line._replace(
        html=f'<span class="fraction"><span>{above.html}</span><span>{below.html}</span></span>'
    )


def root(degree: str, under: Spelled) -> Spelled:
    """A bar covers what is under the root. Where there can be none, brackets do."""
    sign = joined([script("^", spelling(degree))] * bool(degree) + [spelling("√")])
    is_one_term = re.fullmatch(r"[\d,.]+|\D[₀-₉ₐ-ₜᵢⱼ]*|\D_\w", under.plain)
    on_a_line = joined([sign, under] if is_one_term else [sign, spelling("("), under, spelling(")")])
    return on_a_line._replace(
        html=sign.html.replace("√", RADICAL) + f'<span class="radicand">{under.html}</span>'
    )


def bracketed(piece: Spelled, *, is_divisor: bool = False) -> Spelled:
    is_compound = re.search(r".[-−+×/ ]", piece.plain) or (
        is_divisor and re.match(r"[\d,.]+[^\d,.]", piece.plain)
    )
    return joined([spelling("("), piece, spelling(")")]) if is_compound else piece
