"""Numbered equations and statements, references, and values written by the page."""

import re

import pytest


def text_of(html):
    html = re.sub(r"(?s)<form.*?</form>|<mjx-container.*?</mjx-container>", "§", html)
    html = re.sub("</(?:p|summary|figure)>", " ", html)
    return " ".join(re.sub("<[^>]*>", "", html).replace("&nbsp;", " ").split())


def links(html):
    return re.findall(r'<a class="lesson-reference" href="(.*?)">(.*?)</a>', html)


EQUATIONS = r"""Par \eqref{b} et $\eqref{a}$, puis $x \overset{\eqref{c}}{=} y$.

$$x = 1<!--= 1 --> \label{a}$$

$$y$$

\begin{align} u &= 1 \\ v &= 2 \label{b} \end{align}

$$w \tag{*}\label{d}$$

\begin{equation} z \label{c} \end{equation}

Voir \ref{c} et \eqref{d}."""


def test_equations_are_numbered_and_cited_before_or_after(convert):
    page = convert(EQUATIONS)
    assert page.problems == []
    assert [text for _, text in links(page.html)] == ["(3)", "(1)", "4", "(*)"]
    assert "(4)" in page.tex[0]
    ids = re.findall(' id="(.*?)"', page.html)
    assert len(set(ids)) == len(ids)
    assert {href.replace("%3A", ":")[1:] for href, _ in links(page.html)} <= set(ids)


def test_a_chapter_starts_every_number(convert):
    page = convert("$$x \\label{a}$$\n\n/// lemma\nlabel: l\n///\n\n\\eqref{a} \\ref{l}", chapter="3")
    assert [text for _, text in links(page.html)] == ["(3.1)", "3.1"]


STATEMENTS = """Le [](#pythagore), ou théorème \\ref{second}.

/// definition
Un triangle.
///

/// theorem | de *Pythagore*, dans $E$
    label: pythagore

On a 25<!--= 3**2 + 4**2 -->.

//// proof
Facile.
////
///

/// theorem
label: second
Autre.
///

/// figure
    label: photo

![Un triangle](a.png)

Sa légende.
///

/// figure | depth
///

/// figure | depth
    label: plis
    k: 2

Deux plis, d’après la [](#photo).
///"""


def test_each_kind_is_numbered_apart(convert):
    page = convert(STATEMENTS)
    assert (page.problems, page.notes) == ([], [])
    assert text_of(page.html) == (
        "Le théorème 1, ou théorème 2. Définition 1 Un triangle. Théorème 1 (de Pythagore, dans §) On a 25. "
        "Démonstration Facile. Théorème 2 Autre. Figure 1. Sa légende. "
        "§ §Figure 2. Deux plis, d’après la figure 1."
    )
    assert re.search(r'(?s)<details class="[^"]*lesson-proof"><summary>.*Facile.*</details>', page.html)
    assert re.search(r'(?s)id="photo">\s*<p><img [^>]*></p>\s*<figcaption>', page.html)
    assert {"pythagore", "second", "photo", "plis"} <= set(re.findall(' id="(.*?)"', page.html))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/// lemma\nlabel: a\n///\n\n$$x \\label{a}$$", "5: this page already has a label 'a'"),
        (
            "/// lemma\nlabel: lemme\n///\n\n\\ref{leme}",
            "5: no numbered formula or block has the label 'leme'; did you",
        ),
        ("/// lemma\n    label: a b\n///", "2: a label is one word"),
        ("/// lemma\n    digits: 2\n///", "2: this lemma block has no option 'digits'"),
        ("/// figure\nUne légende.\n///", "1: this figure has neither a name nor a picture"),
        (
            "<!--=> 1 / 3 -->",
            "1: `1 / 3` gives 0,333333333333…, which does not fit in 7 decimals; write `round(",
        ),
        ("<!--=> 0.00000001 -->", "1: `0.00000001` gives 0,00000001, which does not fit"),
        ("$a \\label{x}$ \\eqref{x}", "1: no numbered formula or block has the label 'x'"),
        ("Soit \\label{x}", "1: `\\label` is outside any formula; put it inside its formula"),
        ("\\begin{theorem}a\\end{theorem}", "1: bad TeX"),
        ("/// figure | a.png\n///", "1: unknown figure 'a.png'; for a picture of your own"),
        ("/// example\n//// solution\na\n////\n///", "2: a solution block is outside any question"),
        ("<!--=> [0] * 257 -->", "1: `[0] * 257` gives 257 numbers"),
        ("<!--=> 'a' -->", "1: `'a'` fails with TypeError"),
        ("<!--=> 10**200 -->", "1: `10**200` has too many digits"),
        ("$2<!--=> 3 -->$", "1: the value reads as part of `23`"),
        ("<!--=> 3 -->0", "1: the value reads as part of `30`"),
    ],
)
def test_messages(convert, text, expected):
    (problem,) = convert(text).problems
    assert problem.startswith(expected)


def test_a_value_is_written_in_the_sites_language(convert, convert_english):
    text = "<!--=> 12 -->. Soit <!--=> -0.15 -->, <!--=> 407050.1234567 --> et <!--=> round(math.pi, 2) -->"
    assert convert(text).html == "<p>12. Soit −0,15, 407\u202f050,1234567 et 3,14</p>"
    assert convert_english(text).html == "<p>12. Soit −0.15, 407\u202f050.1234567 et 3.14</p>"


def test_a_written_value_is_rounded_as_at_school(convert):
    page = convert("<!--=> round(12.5) --> <!--=> round(-2.345, 2) --> <!--=> round(1250, -2) -->")
    assert page.html == "<p>13 −2,35 1\u202f300</p>"


def test_a_caption_may_follow_its_pictures_directly(convert):
    html = convert("/// figure\n![a](a.png)\n![b](b.png)\nLégende\n///").html
    assert re.search(r"(?s)a\.png.*b\.png.*<figcaption>.*<p>Légende</p>", html)


def test_a_value_may_be_in_a_heading_or_be_checked_and_is_code_in_code(convert):
    page = convert("## Les <!--=> 9 --> poids\n\n(<!--=> 2 --> ; 3)<!--= 2, 3 --> `<!--=> 1 -->`")
    assert (page.problems, page.toc[0]["id"]) == ([], "les-9-poids")
    assert "<code>&lt;!--=&gt; 1 --&gt;</code>" in page.html


@pytest.mark.parametrize(
    ("tex", "shown"),
    [
        ("@", "−1,5"),
        ("x = @", "x=−1,5"),
        (r"x \approx @", "x≈−1,5"),
        ("2 - @", "2−(−1,5)"),
        (r"2 \times @ + @", "2×(−1,5)+(−1,5)"),
        (r"2 \cdot \mathbf{@}", "2⋅(−1,5)"),
        ("2@", "2(−1,5)"),
        ("@^2", "(−1,5)²"),
        ("f(@ ; @)", "f(−1,5;−1,5)"),
        (r"\sqrt{@}", "√(−1,5)"),
        (r"\begin{matrix} @ & @ \\ @ \end{matrix}", "−1,5−1,5−1,5"),
        (r"\text{soit @}", "soit−1,5"),
    ],
)
def test_a_negative_value_gets_brackets_where_it_needs_them(convert, tex, shown):
    page = convert("$" + tex.replace("@", "<!--=> -1.5 -->") + "$")
    assert (page.problems, re.sub(r"\s", "", page.tex[0])) == ([], shown)


def test_a_value_is_a_whole_exponent(convert):
    assert convert("$2^<!--=> -12 -->$ et $2^{<!--=> 12 -->}$").tex == ["2⁻¹²", "2¹²"]
