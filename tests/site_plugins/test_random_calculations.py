"""Random expressions, in several spellings. Their values come from `fractions`, and not from our reader."""

import math
from fractions import Fraction
from random import Random

import pytest

SIGNS = {"+": Fraction.__add__, "-": Fraction.__sub__, "*": Fraction.__mul__, "/": Fraction.__truediv__}
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
TIGHTNESS = {
    "+": 1,
    "-": 1,
    "negative": 1,
    "*": 2,
    "/": 2,
    "power": 3,
    "root": 3,
    "factorial": 3,
    "percent": 3,
}


def tree(random, depth):
    """A tuple of an operation and its operands, or a number's digits."""
    if not depth or random.random() < 0.15:
        return random.choice(
            [str(random.randint(1, 99)), f"{random.randint(0, 20)}.{random.randint(1, 99):02}"]
        )
    kind = random.choice([*"++--**//", "negative", "power", "root", "factorial", "abs", "percent"])
    if kind in SIGNS:
        return kind, tree(random, depth - 1), tree(random, depth - 1)
    if kind == "power":
        return kind, tree(random, min(1, depth - 1)), random.choice(["2", "3", "-1", "-2"])
    operands = {
        "root": random.randint(2, 30) ** 2,
        "factorial": random.randint(2, 7),
        "percent": random.randint(1, 99),
    }
    return kind, str(operands[kind]) if kind in operands else tree(random, depth - 1)


def value_of(node):
    if isinstance(node, str):
        return Fraction(node)
    kind, a, *others = node[0], *map(value_of, node[1:])
    if kind in SIGNS:
        return SIGNS[kind](a, *others)
    if kind == "root":
        return Fraction(math.isqrt(int(a))) if math.isqrt(int(a)) ** 2 == a else Fraction(math.sqrt(a))
    if kind == "power":
        return a ** int(others[0])
    return (
        Fraction(math.factorial(int(a)))
        if kind == "factorial"
        else {"negative": -a, "abs": abs(a), "percent": a / 100}[kind]
    )


class Speller:
    def __init__(self, random):
        self.pick, self.in_tex = random.choice, random.random() < 0.6
        self.mark = self.pick(["{,}", "."] if self.in_tex else ",.")

    def one_of(self, in_tex, in_prose, *operands):
        return self.pick(in_tex if self.in_tex else in_prose).format(*operands)

    def tight(self, node, needed):
        text = self.spell(node)
        if isinstance(node, str) or TIGHTNESS.get(node[0], 4) >= needed:
            return text
        return self.one_of(["({})", r"\left({}\right)", r"\bigl({}\bigr)"], ["({})"], text)

    def spell(self, node):
        if isinstance(node, str):
            return node.replace(".", self.mark)
        kind, a, *others = node
        if kind == "/" and self.in_tex and self.pick([True, True, False]):
            return self.one_of(
                [r"\frac{{{}}}{{{}}}", r"\dfrac{{{}}}{{{}}}"], [], self.spell(a), self.spell(others[0])
            )
        if kind in SIGNS:
            in_tex, in_prose = {
                "+": (["+"], [" + ", "+"]),
                "-": (["-"], [" − ", " - "]),
                "*": ([r" \times ", r" \cdot "], [" × ", "×", " · ", r" \* "]),
                "/": (["/", r" \div "], ["/", " / ", " ÷ "]),
            }[kind]
            return (
                self.tight(a, TIGHTNESS[kind])
                + self.one_of(in_tex, in_prose)
                + self.tight(others[0], TIGHTNESS[kind] + 1)
            )
        if kind == "power":
            in_prose = ["{}^({})", "{}<sup>{}</sup>", "{}" + others[0].translate(RAISED)]
            return self.one_of(["{}^{{{}}}"], in_prose, self.tight(a, 4), others[0])
        in_tex, in_prose = {
            "negative": (["-{}"], ["−{}", "-{}"]),
            "root": ([r"\sqrt{{{}}}"], ["√{}", "√({})", "sqrt({})"]),
            "factorial": (["{}!"], ["({}!)"]),
            "abs": (["|{}|", r"\left|{}\right|", r"\lvert {} \rvert"], ["|{}|", "abs({})"]),
            "percent": ([r"{}\,\%"], ["{} %"]),
        }[kind]
        return self.one_of(in_tex, in_prose, self.tight(a, 2) if kind == "negative" else self.spell(a))

    def sentence(self, text):
        return self.one_of(["Soit ${}$", "$${}$$", r"Ici \({}\)"], ["Soit {}", "Ici, {}"], text)


def changed(node, random):
    """The tree with one digit, sign or operator changed."""
    if isinstance(node, str):
        at = random.choice([rank for rank, character in enumerate(node) if character.isdigit()])
        return node[:at] + random.choice([d for d in "123456789" if d != node[at]]) + node[at + 1 :]
    kind, *operands = node
    if kind in SIGNS and random.random() < 0.3:
        return random.choice([other for other in SIGNS if other != kind]), *operands
    if random.random() < 0.1:
        return operands[0] if kind == "negative" else ("negative", node)
    rank = random.randrange(len(operands))
    return kind, *operands[:rank], changed(operands[rank], random), *operands[rank + 1 :]


def cases(seed):
    """Yields a speller, a tree, its value, and a changed tree whose value differs beyond three decimals."""
    random = Random(seed)
    for _ in range(60):
        right = tree(random, random.randint(1, 4))
        wrong = changed(right, random)
        try:
            value, other = value_of(right), value_of(wrong)
        except ZeroDivisionError:
            continue
        if not isinstance(right, str) and abs(value - other) > Fraction(1, 500) and abs(value) < 10**9:
            yield Speller(random), right, value, wrong


def lines_of(said):
    return sorted({int(text.partition(":")[0]) for text in said})


@pytest.mark.parametrize("seed", range(5))
def test_a_check_holds_the_right_value_and_no_changed_expression(convert, seed):
    right, wrong = [], []
    for speller, node, value, other in cases(seed):
        for texts, written in ((right, node), (wrong, other)):
            texts.append(f"{speller.sentence(speller.spell(written))}<!--= {value} --> donc.")
    page = convert("\n\n".join(right))
    assert (page.problems, page.notes) == ([], [])
    page = convert("\n\n".join(wrong))
    assert [
        wrong[rank] for rank in range(len(wrong)) if 2 * rank + 1 not in lines_of(page.problems + page.notes)
    ] == []


@pytest.mark.parametrize("seed", range(5, 10))
def test_an_equality_holds_and_none_that_is_changed_passes_in_silence(convert, seed):
    right, wrong = [], []
    for speller, node, value, other in cases(seed):
        thousandths = math.floor(abs(value) * 1000 + Fraction(1, 2))
        result = "-" * (value < 0) + speller.spell(f"{thousandths // 1000}.{thousandths % 1000:03}")
        sign = speller.one_of([" = ", r" \approx "], [" = ", " ≈ "])
        for texts, written in ((right, node), (wrong, other)):
            texts.append(speller.sentence(speller.spell(written) + sign + result) + " donc.")
    page = convert("\n\n".join(right))
    assert (page.problems, page.notes, page.unread) == ([], [], [])
    page = convert("\n\n".join(wrong))
    assert [wrong[rank] for rank in range(len(wrong)) if 2 * rank + 1 not in lines_of(page.notes)] == []
