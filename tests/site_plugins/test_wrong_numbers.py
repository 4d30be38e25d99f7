"""A wrong number never passes. In each text, @ stands for the check."""

import re
from fractions import Fraction
from random import Random

import pytest

from harness.sites import ROOT

MORE = ("pymdownx.details", "pymdownx.tabbed", "pymdownx.smartsymbols", "pymdownx.caret", "pymdownx.tilde")
MORE += ("attr_list", "def_list", "md_in_html", "smarty")
REFUSED = None
"""In place of a right value: the digits agree with the wrong one, which may therefore be only a doubt."""
DISAGREES = re.compile(
    r"\d+: (written .*, computed |cannot read .* without guessing|.* stand before the check"
    "|this check is not in the text that the reader sees)"
)
"""A message about the number itself, and not about a slip in the test's own text."""

# The text, the value that a careless reader would find, and the right one.
TRAPS = [
    ("La sortie vaut\n-3@", "3", "-3"),
    ("Résultat<br>−3@", "3", "-3"),
    ("Résultat  \n-3@", "3", "-3"),
    ("<div>a<b>b</b> <i>-</i>3@</div>", "3", "-3"),
    ("<table><tr><td>a</td><td>-3@</td></tr></table>", "3", "-3"),
    ("vaut &minus;3@", "3", "-3"),
    ("vaut \\-3@", "3", "-3"),
    ("vaut -[3](a.md)@", "3", "-3"),
    ("vaut -`3`@", "3", "-3"),
    ("vaut -<!-- rien -->3@", "3", "-3"),
    ("vaut −\u200b3@", "3", "-3"),
    ("vaut -$3$@", "3", "-3"),
    ("vaut $-$3@", "3", "-3"),
    ("$x =$ − 3@", "3", "-3"),
    ("vaut --3@", "3", "-3"),
    *(
        (f"${tex}$@", "3", "-3")
        for tex in (
            r"x \leftarrow -3",
            r"\displaystyle -3",
            r"-\boxed{3}",
            r"x \equiv -3",
            r"x \coloneqq -3",
            r"2 \times -3",
            r"-{\color{red} 3}",
            r"\textcolor{red}{-}3",
            r"-\mathbf{3}",
            r"-\,3",
            r"-\phantom{0}3",
            r"\text{-}3",
            r"\sum_i -3",
            r"\max -3",
            r"x \quad -3",
            r"\langle -3",
            r"-\underbrace{3}_{a}",
            r"\newcommand{\moins}{-}\moins 3",
            r"\begin{aligned} x &= \\ &-3 \end{aligned}",
            r"\begin{aligned} x = - & 3 \end{aligned}",
        )
    ),
    ("a) − 3@", "3", "-3"),
    (r"$a)\ -3$@", "3", "-3"),
    (r"$0,\!5$@", "5", "0.5"),
    ("$12~~500$@", "500", "12500"),
    ("1**2**@", "2", "12"),
    ("1<span>2</span>@", "2", "12"),
    ("1<!-- -->2@", "2", "12"),
    ("$1$2@", "2", "12"),
    ("$1{2}$@", "2", "12"),
    (r"$1\!2$@", "2", "12"),
    (r"$\mathbf{1}{,}5$@", "5", "1.5"),
    ("407\n050@", "50", "407050"),
    ("12[^n]@\n\n[^n]: Note.", "1", "12"),
    ("12<span hidden>3</span>@", "123", "12"),
    ("1/2@", "2", REFUSED),
    (r"$\frac{-1}{4}$@", "0.25", "-0.25"),
    (r"$$x = 7 \tag{3}$$@", "3", "7"),
    ("!!!note\n\n    Il y en a 12@.", "15", "12"),
    ('???- example "Voir"\n\n    Il y en a 12@.', "15", "12"),
    ('=== "A"\n\n    Il y en a 12@.', "15", "12"),
    ("Terme\n\n:   Un\n\n    Il y en a 12@.", "15", "12"),
    ("# Le signe `\nIl y en a 12@ dans `x`.", "15", "12"),
    ("- a `\n- Il y en a 12@ dans `x`.", "15", "12"),
    ("```\nx\n  ```\n\nIl y en a 12@.\n\n~~~", "15", "12"),
    ("!!! note\n    $$\n  a\n    $$\n\n    Il y en a 12@.", "15", "12"),
    ("| a |\n|---|\n| 12 |@", "15", "12"),
    ("![Il y en a 12@](a.png)", "15", "12"),
    ("https://example.org 12@", "15", "12"),
    ("## Il y en a 12@", "15", "12"),
    (r"$2\frac{1}{2}$@", "10.5", REFUSED),
    (r"$2\frac{1}{2}$@", "0.5", REFUSED),
    (r"$\frac{1}{2}3$@", "3", REFUSED),
    ("2 1/2@", "0.5", REFUSED),
    *(
        (f"${tex}$@", "3", REFUSED)
        for tex in (r"2 \text{ ou} -3", "1 ~ou~ -3", r"(2 \ -3)", "1,5e-3", "-[3]")
    ),
    *((f"${tex}$@", "3", REFUSED) for tex in (r"-\frac{3}{\pi}", r"x\ln 3")),
    *((f"${tex}$@", "1000", REFUSED) for tex in (r"1,5\,10^3", r"\frac32 \times 10^3", r"\frac{5}{10^3}")),
    ("1,5 . 10³@", "1000", REFUSED),
    ("2^{10}@", "10", REFUSED),
    ("2½@", "2", REFUSED),
    ("1@2", "1", REFUSED),
    ("0@,5", "0", REFUSED),
    ("407@ 050", "407", REFUSED),
    ("1'000@", "0", REFUSED),
    ("3x4@", "3", REFUSED),
    ("1h30@", "30", REFUSED),
    ("12 et ３@", "12", REFUSED),
    ("vaut —3@", "3", REFUSED),
    ("vaut−3@", "3", REFUSED),
    ("vaut\n- 3@", "3", REFUSED),
    ("on a − 3@", "3", REFUSED),
    ("vaut −−3@", "-3", REFUSED),
    (r"$\text{vaut}\ -3$@", "3", REFUSED),
    (r"$-\frac{-1}{4}$@", "-0.25", REFUSED),
    (r"$0{,}\overline{3}$@", "3", REFUSED),
    ("| a |\n|---|\n| 1 | 12@ |", "12", REFUSED),
    ('<img alt="a" data-a="12@">', "12", REFUSED),
    ("<span hidden>12@</span>", "12", REFUSED),
    ("$$\nx\n% 12@\n$$", "12", REFUSED),
    *(
        (f"{text}@", "2", REFUSED)
        for text in (
            "√2",
            "√(2)",
            "∛ 2",
            "2²",
            "2^3",
            "2<sup>3</sup>",
            "x^2",
            "π/2",
            "ln 2",
            "-(2)",
        )
    ),
    *(
        (f"${tex}$@", "2", REFUSED)
        for tex in (
            r"\sqrt{1 + 2}",
            r"\surd 2",
            r"\ln 2",
            r"\log_{10}(2)",
            r"e^{2}",
            r"2^x",
            r"(1 + 2)^3",
            r"\binom{5}{2}",
            r"\frac{1}{1 + 2}",
        )
    ),
    ("$|-2|$@", "-2", REFUSED),
    ("$3!$@", "3", REFUSED),
    (r"$\lfloor 2{,}5 \rfloor$@", "2.5", REFUSED),
    (r"$\cancel{2}$@", "2", REFUSED),
    (r"$\text{ReLU}(-3)$@", "-3", REFUSED),
]


@pytest.mark.parametrize(("text", "wrong", "right"), TRAPS)
def test_a_trap_gives_a_message_or_a_doubt(convert, text, wrong, right):
    page = convert(text.replace("@", f"<!--= {wrong} -->"), *MORE)
    is_doubt = right is REFUSED and any(f"`{wrong}` gives" in note for note in page.notes)
    assert is_doubt or any(map(DISAGREES.match, page.problems)), page.problems
    if right is not REFUSED:
        assert convert(text.replace("@", f"<!--= {right} -->"), *MORE).problems == []


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("0,3@", "3*10**-1"),
        *(
            (f"5 {unit}@", "5")
            for unit in ("m·s⁻¹", "m.s<sup>-1</sup>", r"$\text{cm}^2$", "$x^{-1}$", "de ¹⁴C")
        ),
        (r"$\SI{9,81}{m.s^{-2}}$@", "9.81"),
        ("5 L/100 km@", "5, 100"),
        ("80 %/20 %@", "0.8, 0.2"),
        ("48°51′24″@", "48, 51, 24"),
        (r"3$^\text{ème}$@", "3"),
        ("$1010_2$@", "1010"),
        (r"$2@\sqrt{3}$", "2"),
        (r"$\cos 60^\circ = 0,5$@", "60, 0.5"),
        ("ResNet-50@", "50"),
        ("4 entrées / 3 sorties@", "4, 3"),
        ("Il y en a 5! Bravo@", "5"),
        ("le 2<sup>e</sup>@", "2"),
        ("12 et x2@", "12"),
        ("12 et $w1$ en v1.2@", "12"),
        (r"$\text{soit}12$@", "12"),
        ("$-1010_2$@", "-1010"),
        ("0,5 ± 0,1@", "0.5, 0.1"),
        ("enfin — 3@", "3"),
        ("$x$ - 3@", "-3"),
        (r"$|x| - 3$@", "-3"),
        (r"$\infty - 3$@", "-3"),
        (r"$(x - 3)^2$@", "-3"),
        (r"$\frac{2}{x}$@", "2"),
        ("$f(-3)$@", "-3"),
        (r"$\ln(2@)$", "2"),
        (r"$\ln 1 = 0$@", "1, 0"),
        ("$(2@)^8$", "2"),
        (r"$x^{12@}$", "12"),
        (r"$\text{soit 12@ fois}$", "12"),
        (r"$\begin{pmatrix} 1 & \frac{1}{2} \end{pmatrix}$@", "1, 0.5"),
        (r"$\SI{9,81}{m/s^2}$@", "9.81"),
        (r"$$x = 7@ \label{a}$$", "7"),
    ],
)
def test_what_is_sure_passes(convert, text, value):
    page = convert(text.replace("@", f"<!--= {value} -->"))
    assert (page.problems, page.notes) == ([], [])


def test_a_check_leaves_its_formula_as_it_would_be(convert):
    assert convert("$2<!--= 2 -->^8 - 1<!--= 1 -->$.").html == convert("$2^8 - 1$.").html


PROSE = [
    "Soit {}.",
    "La sortie vaut\n{} ici.",
    "a<br>{}",
    "({})",
    "« {} »",
    "**{}**",
    "x = {}",
    "de 7 à {} environ",
    "(1 ; {})",
    "- un\n- soit {}",
    "1. un\n\n    puis {}",
    "> Cité :\n> {}",
    "| a | b |\n|---|---|\n| - | {} |",
    "!!! note\n    Soit {}",
    '??? tip "Soit {}"\n    Texte',
    "Un[^n]\n\n[^n]: Soit {}",
    "<div>Soit <em>{}</em></div>",
    "<div markdown>\n*Soit* {}\n</div>",
    "[{}](a.md)",
    "### Soit {}",
    "/// theorem | Soit {}\nTexte\n///",
]
TEX = [
    "${}$",
    "$x = {}$",
    r"$x \leftarrow {}$",
    r"$\displaystyle {}$",
    r"$\boxed{{{}}}$",
    r"$x \approx \color{{red}}{{{}}}$",
    r"$2 \cdot x \geqslant {}$",
    r"$f(1 ; {})$",
    r"$\text{{soit }} {}$",
    r"$$\begin{{bmatrix}} 7 & {} \end{{bmatrix}}$$",
    r"$$\begin{{aligned}} a &= 7 \\ &= {} \end{{aligned}}$$",
]


def random_number(random, in_tex):
    """A spelling, and its value by integer arithmetic."""
    whole, places = (
        random.choice([0, random.randint(1, 99), random.randint(1000, 10**7)]),
        random.randint(0, 4),
    )
    decimals = f"{random.randint(1, 9999):04}"[4 - places :] if whole else f"{random.randint(1, 99):02}"
    space = random.choice([r"\,", ""] if in_tex else [" ", "\u202f", "&nbsp;", ""])
    mark = random.choice(["{,}", "."] if in_tex else ",.")
    text = f"{whole:,}".replace(",", space) + (mark + decimals if decimals else "")
    value = Fraction(int(f"{whole}{decimals}"), 10 ** len(decimals))
    in_prose = [(" %", -2), (" × 10⁻³", -3), ("e2", 2), (" × 10<sup>4</sup>", 4)]
    ending, power = random.choice(
        [("", 0)] * 4 + ([(r"\,\%", -2), (r" \times 10^{-3}", -3)] if in_tex else in_prose)
    )
    sign = random.choice(["", "-"] if in_tex else ["", "-", "−", "&minus;"])
    return sign + text + ending, value * Fraction(10) ** power * (-1 if sign else 1)


@pytest.mark.parametrize("seed", range(4))
def test_in_any_surroundings_the_right_value_passes_and_no_other(convert, seed):
    random, right, wrong = Random(seed), [], []
    for rank in range(40):
        in_tex = random.random() < 0.5
        text, value = random_number(random, in_tex)
        text = random.choice(TEX).format(text) if in_tex else text
        text = random.choice(PROSE).replace("[^n]", f"[^{rank}]").format(text + "@")
        digits = str(abs(value.numerator))
        other = random.choice([-value, value * 10, value + 1, Fraction(digits[1:] or "77"), value / 1000])
        right.append(text.replace("@", f"<!--= {value} -->"))
        wrong.append(text.replace("@", f"<!--= {other if other != value else value - 1} -->"))
    assert convert("\n\nPuis.\n\n".join(right), *MORE).problems == []
    problems = convert("\n\nPuis.\n\n".join(wrong), *MORE).problems
    assert len({problem.partition(":")[0] for problem in problems}) == len(wrong)
    assert [problem for problem in problems if not DISAGREES.match(problem)] == []


NUMBER = re.compile(
    r"(?<![\w^{,}])(?:(?<![0-9}] )[-−])?[0-9]+(?:(?:,|\{,\})[0-9]+)?|(?<=\{)[0-9]+(?:\{,\}[0-9]+)?"
)


def checked_numbers(page):
    """Each paragraph that has checks, with the spans of the numbers that each holds, found in the source."""
    for paragraph in re.split(r"\n\n|\n?/{3,}.*\n?", re.sub(r"(?s)(`{3,}).*?\1|`.*?`", "", page)):
        paragraph = re.sub(r"\]\(#.*?\)", "]", paragraph).strip()
        hidden = re.sub(
            r"<!--.*?-->|[_^](?:\{.*?\}|\w)|\[4pt\]", lambda found: "#" * len(found[0]), paragraph
        )
        for check in re.finditer(r"<!--[=~] (.*?) -->", paragraph):
            yield paragraph, check[1], [found.span() for found in NUMBER.finditer(hidden[: check.start()])]


@pytest.mark.parametrize(
    "file",
    [path for path in ROOT.glob("docs/**/*.md") if "manual" not in path.parts],
    ids=lambda path: path.stem,
)
def test_changing_any_checked_number_of_the_course_fails(convert, file):
    text, variants = file.read_text(encoding="utf-8"), []
    setup = "".join(re.findall(r"(?ms)^/// setup\n.*?^///\n\n", text)) if "lecons" in file.parts else ""
    for paragraph, expression, spans in checked_numbers(text):
        (count,) = re.findall(r"gives (\d+) number", convert(f"{setup}<!--= {expression} -->").problems[0])
        for start, end in spans[-int(count) :]:
            number = paragraph[start:end]
            changes = [number[:-1] + str((int(number[-1]) + 3) % 10)]
            if re.search("[1-9]", number):  # Zero has no sign to change.
                changes.append(number[1:] if number[0] in "-−" else "-" + number)
            variants += [paragraph[:start] + changed + paragraph[end:] for changed in changes]
    assert bool(variants) == ("<!--= " in text)
    for variant in variants:
        page = convert(setup + variant)  # The course is pedantic.
        assert any(
            re.search("written|cannot read|reader sees", said) for said in page.problems + page.notes
        ), variant


def test_the_decimals_that_have_no_check_are_listed(convert):
    page = convert("0,5 et 0,25<!--= 1 / 4 -->, 12, $x = -1{,}5$, <!--=> 1 / 8 -->.\n\n    2,5\n\n`3.5` 7.5")
    assert page.unchecked == ["0,5", "−1,5", "3.5", "7.5"]
