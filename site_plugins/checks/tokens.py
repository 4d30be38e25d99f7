"""Cut a line into numbers, names, words and signs."""

import re
from enum import Enum, auto
from typing import NamedTuple

from ..source.from_core import grammar
from .glyphs import (
    CLOSE,
    EQUALS,
    EULER,
    GAP,
    INDEX,
    LETTER,
    MINUS,
    NEXT,
    NEXT_ROW,
    OPAQUE,
    OPENERS,
    THIN,
    TRANSPOSED,
    UNREAD_EQUALS,
    WALL,
)
from .scalars import FUNCTIONS, SCALES


class Kind(Enum):
    NUMBER = auto()
    MALFORMED = auto()
    """Digits in a form that we do not know: 1.234,5 or 1h30."""
    CONSTANT = auto()
    SYMBOL = auto()
    FUNCTION = auto()
    ROOT = auto()
    SIGN = auto()
    UNSURE_DASH = auto()
    """It may be a minus, or punctuation."""
    TIMES = auto()
    OVER = auto()
    POWER = auto()
    POSTFIX = auto()
    SCALE = auto()
    """What multiplies the number before it: %, ° or « millions »."""
    BRACKET = auto()
    UNKNOWN = auto()
    """An operator that we do not know. What it joins is not read."""
    # No calculation goes across those that follow.
    EQUALS = auto()
    SEPARATOR = auto()
    WORD = auto()
    GAP = auto()
    STOP = auto()
    """Punctuation, or a relation that we do not verify."""


BOUNDARIES = {Kind.EQUALS, Kind.SEPARATOR, Kind.WORD, Kind.GAP, Kind.STOP}


class Token(NamedTuple):
    """One that `is_spaced` has a space of prose before it."""

    kind: Kind
    text: str
    start: int
    end: int
    is_spaced: bool = False


SPACE = f"[ {THIN}]"
ALPHA = rf"[^\W\d_π{EULER}]"
FUNCTION = re.compile("|".join(sorted([*FUNCTIONS, "ReLU", "Relu"], key=len, reverse=True)))
TIMES_A_POWER_OF_TEN = rf"\.{SPACE}?10\^"  # 3.10^8
NUMBER = rf"""
    (?: (?: {grammar.WHOLE} )
        (?: (?!{TIMES_A_POWER_OF_TEN}) [.,] (?: {grammar.DECIMALS} ) (?: … | \.\.\. )? )?
      | (?<! [\w.)\]{CLOSE}] ) \. [0-9]+ )
    (?: [eE] {grammar.EXPONENT} )?"""
MORE_DIGITS = rf"""
    (?: (?!{TIMES_A_POWER_OF_TEN}) [.,'’‘_] [0-9]+ | [a-wyz]{{1,3}} [0-9]+ | (?<=\b0) x \w+ )+
    | [.,] (?= {OPAQUE} | \( [0-9]+ \) )"""

# A colon with spaces around it is punctuation, except in 56 : 8 = 7.
DIVIDING_COLON = rf"(?<=[0-9][ ]) : [ ] [0-9,]+ [ ]? [{EQUALS}] [ ]? [0-9,]++ (?! [ ]? [-+−×*/%^(] )"
PUNCTUATION = rf"""
    [?«»“”"…{WALL}] | \.\.+ | [—―] (?![0-9]) | (?<=[ ]) ! =?
    | (?! {DIVIDING_COLON} ) (?: (?<!{THIN}) : (?= [ {GAP}{WALL}] | $ ) | (?<=[ ]) : )
    | (?<![0-9)]) (?<![0-9)][ ]) [•◦▪]
    | \. (?= {THIN}* (?: [{GAP}{WALL}{CLOSE})] | $ ) | [ ] \D ) | (?<![ ]) \. (?=[ ])"""
OTHER_RELATION = rf"[<>≤≥⩽⩾≠≡≢∈∉⊂⊆∼~≅≔←-↕↦⇐-⇔⟵-⟺{UNREAD_EQUALS}] =? | = {THIN}* [=>]+ | :="

# The first pattern that fits gives the kind. WORD and SIGN are then looked at more closely.
PATTERNS = {
    Kind.MALFORMED: rf"(?> {NUMBER} ) (?: {MORE_DIGITS} ) | (?<![\w)]) , [0-9]+ | (?![0-9]) \d+",
    Kind.NUMBER: NUMBER,
    Kind.CONSTANT: rf"π | pi\b | {EULER} | (?<!\w) e (?![\w’.-]) | e (?= \^ | \*\* )",
    Kind.SYMBOL: rf"{LETTER} . | […⋯⋮⋱∞] (?! [ ] {ALPHA} | $ )",
    Kind.TIMES: rf"""[×·⋅∗] | \* (?!\*) | (?: (?<=[0-9]) | (?<=[0-9]{SPACE}) ) \. (?= {SPACE}? 10\^ )
        | (?<=[0-9){CLOSE}]) x (?= [0-9(] ) | (?<=[0-9){CLOSE}][ ]) x (?= [ ] [0-9(] )""",
    Kind.WORD: rf"{ALPHA}+ (?: ['’] {ALPHA}* )* (?: [_0-9] \w* (?: [.,] [0-9]+ )* )?"
    rf" | ° {LETTER}? [CF] \b | [€$£]",
    Kind.ROOT: "[√∛∜]",
    Kind.STOP: f"{OTHER_RELATION} | {PUNCTUATION}",
    Kind.UNSURE_DASH: "[-−–]{2,} | [—―➖˗⁒⁃﹘⸺⸻─━ー]",
    Kind.SIGN: rf"[-+±∓−‐‑‒–﹣－{MINUS}]",
    Kind.OVER: "[/⁄∕÷:]",
    Kind.POWER: r"\^ | \*\*",
    Kind.POSTFIX: rf"! (?!=) | {TRANSPOSED}",
    Kind.SCALE: "[%‰°˚]",
    Kind.BRACKET: rf"[][(){{}}|‖⌊⌋⌈⌉⟨⟩⟦⟧{OPENERS}{CLOSE}]",
    Kind.EQUALS: f"[{EQUALS}]",
    Kind.SEPARATOR: f"[,;{NEXT}{NEXT_ROW}]",
    Kind.GAP: GAP,
    Kind.UNKNOWN: r"\S",
}
TOKEN = re.compile("|".join(f"(?P<{kind.name}> {text} )" for kind, text in PATTERNS.items()), re.VERBOSE)
ONE_LETTER_WORDS = set("aàyAÀY")
TRUE_MINUS = "−" + MINUS


def tokens_of(line: str) -> list[Token]:
    """`line` starts with a WALL, so that every other token has one before it."""
    tokens: list[Token] = []
    for found in TOKEN.finditer(line):
        start, end = found.span()
        token = Token(Kind[found.lastgroup or ""], found[0], start, end, line[start - 1] == " ")
        following = line[end : end + 1] or " "
        if token.kind is Kind.WORD:
            token = token._replace(kind=kind_of_word(token, tokens[-1], following))
        elif token.kind is Kind.SIGN and token.text not in "+±∓" + MINUS:
            token = token._replace(kind=kind_of_dash(token, tokens[-1], following))
        elif token.kind is Kind.CONSTANT and not is_constant(token, tokens[-1], following):
            token = token._replace(kind=Kind.SYMBOL)
        elif token.text == "!" and tokens[-1].kind in BOUNDARIES:
            token = token._replace(kind=Kind.STOP)
        tokens.append(token)
    return tokens


def kind_of_word(word: Token, last: Token, following: str) -> Kind:
    """Tell a word of the sentence from a name in a calculation: the x of 2x, x2, x² or x + 1."""
    follows_number = last.kind in (Kind.NUMBER, Kind.SCALE) or last.text == CLOSE
    is_minutes = word.text == "min" and follows_number and following != "("
    if FUNCTION.fullmatch(word.text) and not is_minutes:
        return Kind.FUNCTION
    if word.text in SCALES and follows_number:
        return Kind.SCALE
    if not word.text[0].isalpha():  # A currency, or degrees Celsius.
        return Kind.WORD
    if following in "([" + MINUS or not word.text.replace("’", "").replace("'", "").isalpha():
        return Kind.SYMBOL
    if follows_number:  # Set apart from it, it is its unit.
        return Kind.SYMBOL if last.end == word.start else Kind.WORD
    is_lone_letter = len(word.text) == 1 and word.text not in ONE_LETTER_WORDS
    return Kind.SYMBOL if is_lone_letter or following in "^" + INDEX else Kind.WORD


def kind_of_dash(dash: Token, last: Token, following: str) -> Kind:
    """In prose, a dash may be a minus, a hyphen, a bullet or punctuation."""
    is_true_minus = dash.text in TRUE_MINUS
    if last.kind is Kind.WORD and last.end == dash.start:  # ResNet-50, or vaut−3.
        return Kind.UNSURE_DASH if is_true_minus else Kind.STOP
    if following != " " or last.kind not in BOUNDARIES or last.kind is Kind.EQUALS:
        return Kind.SIGN
    # « vaut − 3 » has a sign, whereas « on a − 3 » might subtract from a.
    return Kind.SIGN if is_true_minus and last.text not in ONE_LETTER_WORDS else Kind.UNSURE_DASH


def is_constant(name: Token, last: Token, following: str) -> bool:
    """It is not in 1e-3 typed in a formula, nor in the function π(10)."""
    touches_number = last.kind is Kind.NUMBER and last.end == name.start
    if name.text == EULER and touches_number:
        return following not in "+0123456789" + MINUS
    return following != "(" or touches_number
