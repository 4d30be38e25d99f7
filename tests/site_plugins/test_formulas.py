import re

import pytest

DISPLAYS = pytest.mark.parametrize(("left", "right"), [("$$", "$$"), (r"\[", r"\]")])
INLINES = pytest.mark.parametrize(("left", "right"), [("$", "$"), (r"\(", r"\)")])
HOLDERS = pytest.mark.parametrize(
    ("head", "margin", "tail", "closing"),
    [
        ("", "", "", ""),
        ("!!! note\n", "    ", "", "</div>"),
        ("", "> ", "", "</blockquote>"),
        ("- Un\n\n", "  ", "\n- Deux", "<li>"),
        ("1. Un\n\n", "   ", "\n\n2. Deux", "<li>"),
        ("- Un\n\n", "    ", "\n\n- Deux", "<li>"),
        ("/// figure | depth\n", "", "\n///", "</figcaption>"),
    ],
)


def outside_formulas(html):
    html = re.sub(r"(?s)<form.*?</form>", "", html)
    return re.sub(r"(?s)<mjx-container.*?</mjx-container>", "§", html)


@DISPLAYS
@HOLDERS
@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<u = 2v> <v = w>", ["u=2v", "v=w"]),
        ("On trouve\n<y = 3x>\ndonc la suite.", ["y=3x"]),
        ("<y = 3x>.", ["y=3x."]),
        ("<\ny = a\n\n- b_1 * c_2 * d\n>", ["y=a−b₁∗c₂∗d"]),
    ],
)
def test_displays_wherever_they_are(convert, left, right, head, margin, tail, closing, body, expected):
    lines = body.replace("<", left).replace(">", right).split("\n")
    page = convert(head + "\n".join(margin + line for line in lines) + tail)
    assert page.problems == []
    assert [re.sub(r"\s", "", tex) for tex in page.tex] == expected
    assert page.displayed == len(expected)
    rest = outside_formulas(page.html)
    assert not re.search(r"[$\\\x02]|<code|<pre", rest)
    assert rest.count("<ul") + rest.count("<ol") == (closing == "<li>")
    assert closing in rest.rpartition("§")[2]


@INLINES
@pytest.mark.parametrize(
    "text", ["Soit < t > un réel.", "Soit <t>.", "(<t>)", "l’<t>-ième", "**<t>**", "2 <t>"]
)
def test_inline_formulas(convert, left, right, text):
    page = convert(text.replace("<", left).replace(">", right))
    assert (page.problems, page.tex, page.displayed) == ([], ["t"], 0)


@pytest.mark.parametrize("text", ["Entre 5 $ et 10 $.", "Entre 5$ et 10$, ou 2 k$", r"Le signe \$ ou \$."])
def test_prices_stay_text(convert, text):
    page = convert(text + " Soit $x$.")
    assert (page.problems, page.tex) == ([], ["x"])
    assert page.html.count("$") == text.count("$")


@INLINES
def test_bars_in_a_table(convert, left, right):
    page = convert(f"| a | b |\n|---|---|\n| {left}|t|{right} | 42 |")
    assert page.tex == ["|t|"]
    assert re.findall("<td>(.*?)</td>", outside_formulas(page.html)) == ["§", "42"]


def test_a_heading_has_a_readable_label_and_anchor(convert):
    (heading,) = convert(r"## Le rôle de $\sigma$ au cœur du réseau").toc
    assert heading["name"] == "Le rôle de σ au cœur du réseau"
    assert heading["id"] == "le-role-de-sigma-au-coeur-du-reseau"


@pytest.mark.parametrize(
    ("tex", "numbers"),
    [
        ("t = 0,25", ["0,25"]),
        ("0{,}25", ["0,25"]),
        ("W_{1,2}", ["1", "2"]),
        ("(0,1)", ["0", "1"]),
        ("[0,1]", ["0", "1"]),
        ("(2 ; -1,5)", ["2", "1,5"]),
        (r"\frac{0,5}{2}", ["0,5", "2"]),
        (r"1,2,\dots", ["1", "2"]),
        (r"25 % + 1", ["25", "1"]),
    ],
)
def test_decimal_commas(convert, tex, numbers):
    page = convert(f"${tex}$")
    assert (page.problems, re.findall("<mn>(.*?)</mn>", page.html)) == ([], numbers)


@pytest.mark.parametrize(
    "text", ["`$a$ <!--= 1 -->`", "```\n$a$ $ <!--= 1 -->\n/// figure\n```", "    $a$ <!--= 1 -->"]
)
def test_code_is_left_alone(convert, text):
    page = convert("Voici\n\n" + text)
    assert (page.problems, page.tex) == ([], [])
    assert re.search(r"\$a\$.*&lt;!--= 1 --&gt;", page.html)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            r"Voici $\frac{1}{2$ et $\inconnue$.",
            ["3: bad TeX in `\\frac{1}{2`", "3: bad TeX in `\\inconnue`"],
        ),
        ("Soit $x un réel.", ["3: stray dollar"]),
        ("Soit $x un réel et $y$ un autre.", ["3: stray dollar"]),
        ("Soit x$ un réel.\n\nPuis $y$.", ["3: stray dollar"]),
        ("$$x = 1\n\nDonc on a\n\n$$y$$", ["3: `$$` opens a formula that is never closed"]),
        (r"Soit \(x un réel.", ["3: `\\(` opens a formula"]),
        (r"$f(1 + 0,5)$", ["3: `0,5` could be one number or two; write `0{,}5`"]),
        ("$10^12$ et $10^-3$", ["3: TeX takes only the first character of `^-3`", "3: TeX takes only"]),
        (r"$\eqref{absente}$", ["3: no numbered formula or block has the label 'absente'"]),
        (r"$x = \eqref{absente}$", ["3: bad TeX"]),
        ("Le nombre x^2 = 3$ est bon.", ["3: stray dollar"]),
        (r"La moitié, \frac{1}{2}, de C:\cours.", ["3: `\\frac` is outside any formula"]),
        (r"Soit $\sigma une fonction.", ["3: stray dollar"]),
        (r"$$x \tag{1}\label{a}$$ Voir $\eqref{a}$.", []),
        (r"$\int_0^1 2x$, $0^-$, $a\_12$", []),
        (r"$\href{javascript:alert(1)}{x}$", ["3: bad TeX"]),
        (r"$\mmlToken{mi}[href='javascript:alert(1)']{x}$", ["3: bad TeX"]),
    ],
)
def test_messages(convert, text, expected):
    problems = convert("# Titre\n\n" + text).problems
    assert [found[: len(start)] for found, start in zip(problems, expected, strict=True)] == expected


def test_a_macro_lasts_for_its_page_only(convert):
    assert convert(r"$\newcommand{\R}{r}$ puis $\R$").tex[1] == "r"
    assert "Undefined control sequence" in convert(r"$\R^2$").problems[0]


def test_text_in_a_formula_stays_text(convert):
    assert "<script" not in convert(r"$\text{<script>alert(1)</script>}$").html


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("Quoi ? Ah! Oui ; donc: «ceci» et « cela »", "Quoi^? Ah^! Oui^; donc~: «~ceci~» et «~cela~»"),
        ("**Gras** : 2 000, 20 %, (2 ; −1,5)", "<strong>Gras</strong>~: 2^000, 20^%, (2^;~−1,5)"),
        ("À 12:30, `a ? b : c`, R&amp;D ici", "À 12:30, <code>a ? b : c</code>, R&amp;D ici"),
        ("Déjà\u00a0: oui\u202f!", "Déjà~: oui^!"),
        ("Un&nbsp;: deux &eacute; trois &#8594; quatre", "Un~: deux &eacute; trois &#8594; quatre"),
    ],
)
def test_french_spaces(convert, typed, expected):
    assert convert(typed).html.replace("\u202f", "^").replace("\u00a0", "~") == f"<p>{expected}</p>"


def test_as_plain_text_a_fraction_brackets_a_sum_or_a_difference(convert):
    assert convert(r"$\frac{a-1}{b+2}$, $\frac{a}{1-b}$").tex == ["(a−1)/(b+2)", "a/(1−b)"]
