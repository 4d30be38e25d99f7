"""Random expressions, in several spellings. Their values come from `fractions` and numpy."""

import math
from fractions import Fraction
from random import Random

import numpy as np
import pytest

SIGNS = {"+": Fraction.__add__, "-": Fraction.__sub__, "*": Fraction.__mul__, "/": Fraction.__truediv__}
FUNCTIONS = {"exp": math.exp, "ln": math.log, "sin": math.sin, "cos": math.cos, "tanh": math.tanh}
OF_ONE = {
    **FUNCTIONS,
    "negative": Fraction.__neg__,
    "abs": abs,
    "floor": math.floor,
    "ceiling": math.ceil,
    "percent": lambda a: a / 100,
    "factorial": lambda a: math.factorial(int(a)),
    "root": math.sqrt,
    "times_pi": lambda a: a * math.pi,
}
RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
TIGHTNESS = {
    "+": 1,
    "-": 1,
    "negative": 1,
    "*": 2,
    "/": 2,
    "times_pi": 2,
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
    kind = random.choice([*SIGNS] * 4 + ["power", *OF_ONE])
    if kind in SIGNS:
        return kind, tree(random, depth - 1), tree(random, depth - 1)
    if kind == "power":
        return kind, tree(random, min(1, depth - 1)), random.choice(["2", "3", "-1", "-2"])
    operands = {
        "root": random.randint(2, 30) ** 2,
        "factorial": random.randint(2, 7),
        "percent": random.randint(1, 99),
        **dict.fromkeys([*FUNCTIONS, "times_pi"], random.randint(2, 6)),
    }
    return kind, str(operands[kind]) if kind in operands else tree(random, depth - 1)


def value_of(node):
    if isinstance(node, str):
        return Fraction(node)
    kind, a, *others = node[0], *map(value_of, node[1:])
    if kind in SIGNS:
        return SIGNS[kind](a, *others)
    return a ** int(others[0]) if kind == "power" else Fraction(OF_ONE[kind](a))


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
            "floor": ([r"\lfloor {} \rfloor", r"\left\lfloor {} \right\rfloor"], ["⌊{}⌋"]),
            "ceiling": ([r"\lceil {} \rceil"], ["⌈{}⌉"]),
            "percent": ([r"{}\,\%"], ["{} %"]),
            "times_pi": ([r"{}\pi", r"\pi \times {}"], ["{}π", "π × {}"]),
            **{f: ([rf"\{f}({{}})", rf"\{f}\left({{}}\right)"], [f + "({})"]) for f in FUNCTIONS},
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


def in_tex(matrix, random):
    brackets = random.choice(["pmatrix", "bmatrix"])
    rows = r" \\ ".join(" & ".join(map(str, row)) for row in matrix)
    return rf"\begin{{{brackets}}} {rows} \end{{{brackets}}}"


def matrix_calculation(random, shape, depth):
    """Its TeX, bracketed if it needs to be as a factor, and its value."""
    rows, columns = shape
    if not depth:
        matrix = np.array([[random.randint(-9, 9) for _ in range(columns)] for _ in range(rows)])
        return in_tex(matrix, random), matrix

    def operand(*shape):
        return matrix_calculation(random, shape, random.randrange(depth))

    kind, inner, times = random.choice("+-@kT"), random.randint(2, 3), random.randint(2, 5)
    if kind == "@":
        (left, a), (right, b) = operand(rows, inner), operand(inner, columns)
        return "(" + left + random.choice(["", r" \times "]) + right + ")", a @ b
    if kind == "T":
        text, a = operand(columns, rows)
        return "(" + text + random.choice([r"^\top", "^T", r"^{\mathsf{T}}"]) + ")", a.T
    (left, a), (right, b) = operand(*shape), operand(*shape)
    if kind == "k":
        return f"({times} {left})", times * a
    return f"({left} {kind} {right})", a + b if kind == "+" else a - b


@pytest.mark.parametrize("seed", range(3))
def test_a_calculation_on_matrices_holds_and_a_changed_entry_does_not(convert, seed):
    random, right, wrong = Random(seed), [], []
    for _ in range(12):
        text, value = matrix_calculation(random, (random.randint(2, 3), random.randint(2, 3)), 2)
        other = value.copy()
        other.flat[random.randrange(other.size)] += random.choice([-1, 1])
        for texts, result in ((right, value), (wrong, other)):
            texts += [f"$${text} = {in_tex(result, random)}$$", f"$${text} <!--= {result.tolist()} -->$$"]
    page = convert("\n\n".join(right))
    assert (page.problems, page.notes, page.unread) == ([], [], [])
    page = convert("\n\n".join(wrong))
    assert lines_of(page.problems + page.notes) == list(range(1, 2 * len(wrong), 2))
