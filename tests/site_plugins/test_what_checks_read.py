"""A check holds, is a doubt, or is wrong. In each text, @ stands for the check."""

import re

import pytest


def matrix(rows):
    return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"


def with_check(text, value):
    sign, expression = ("~", value[1:]) if value.startswith("~") else ("=", value)
    return text.replace("@", f"<!--{sign} {expression} -->")


def outcome(convert, text):
    page = convert(text, "pymdownx.tilde")
    return "wrong" if page.problems else "doubt" if page.notes else "holds"


WIDE, TALL = matrix(r"1 & 2 & 3 \\ 4 & 5 & 6"), matrix(r"1 & 2 \\ 3 & 4 \\ 5 & 6")
SQUARE = matrix(r"1 & 2 \\ 3 & 4")

HOLDS = [
    ("$2^{10}$@", "2**10"),
    (r"$\sqrt{2}$@", "math.sqrt(2)"),
    (r"$9\pi$@", "9*math.pi"),
    (r"$\cos\frac{\pi}{3} = \frac12$@", "math.cos(math.pi/3)"),
    (r"$\cos\frac{\pi}{2} = 0$@", "math.cos(math.pi/2)"),
    ("20@ %", "1/5"),
    ("$y = 2x - 3$@", "2, -3"),
    ("68 millions@", "68_000_000"),
    ("68@ millions d’habitants", "68_000_000"),
    ("1,5 million de poids@", "~1_480_000"),
    ("environ 1 200@", "~1234"),
    (r"$S = \{-1 ; 3\}$@", "{-1, 3}"),
    (r"$S = \{3 ; -1\}$@", "{-1, 3}"),
    ("Les racines sont 3 et −1@", "{-1, 3}"),
    ("$3.10^8$@", "3e8"),
    (r"$1{,}5\,10^3$@", "1500"),
    (r"$1{,}5@ \times 10^3$", "1500"),
    ("5 ‰@", "5/1000"),
    (r"$30^\circ$@", "math.pi / 6"),
    (r"$\log 1000$@", "3"),
    (r"$\log_2 8$@", "3"),
    (r"$\sqrt[3]{27}$@", "3"),
    (r"$\binom{5}{2}$@", "10"),
    (r"$\lfloor 2{,}5 \rfloor$@", "2"),
    (r"$\frac{1 + 2}{3 \times 4}$@", "0.25"),
    (r"$\newcommand{\carre}[1]{{#1}^2} \carre{12}$@", "144"),
    (r"$\lVert (3 ; 4) \rVert$@", "5"),
    (r"$x = \pm 3$@", "{3, -3}"),
    ("3,14…@", "math.pi"),
    ("1,4142135623731@", "math.sqrt(2)"),
    ("0,13@", "~0.125"),
    ("−0,13@", "~-0.125"),
    ("15 ~~16~~@", "15"),
    ("28x28@", "784"),
    ("28 × 28@", "28, 28"),
    ("$2^8$@", "2, 8"),
    ("un réseau 2-8-1@", "2, 8, 1"),
    (r"$3@ \times 4$", "3"),
    (r"$3<!--= 3 --> \times 4@$", "4"),
    (r"$3 \times 4@ = 12$", "4"),
    (r"$(3 \times 4@)$", "4"),
    (r"$\sqrt{9 + 16@}$", "16"),
    (r"$0{,}1 \times 2 - 0{,}3 = -0{,}1$@", "0.1, 2, -0.3, -0.1"),
    (r"$1 - (-0{,}15) = 1{,}15$@", "1, -0.15, 1.15"),
    (r"$\ln 2 \approx 0{,}69$@", "~2, math.log(2)"),
    (r"$2\pi r$@", "2"),
    (f"${WIDE}$@", "[[1, 2, 3], [4, 5, 6]]"),
    (f"${WIDE}^T$@", "[[1, 4], [2, 5], [3, 6]]"),
    (f"$-{SQUARE}$@", "[[-1, -2], [-3, -4]]"),
    (f"${SQUARE}{WIDE}$@", "[[9, 12, 15], [19, 26, 33]]"),
    (f"${SQUARE}^{{-1}}$@", "[[-2, 1], [1.5, -0.5]]"),
    (rf"$\det {SQUARE}$@", "-2"),
    (f"$W = {SQUARE}$ et $b = (5 ; 6)$@", "[[1, 2], [3, 4]], [5, 6]"),
    (f"${matrix('1 & 2')}$ et ${matrix('3 & 4')}$@", "[1, 2], [3, 4]"),
]

# The text, the check, and what the doubt says.
DOUBTS = [
    (r"$3 \times 4 + 2 = 15$@", "15", "the left side is 14 and the right side 15"),
    ("0,2@ %", "1/5", "% means hundredths"),
    ("$y = 2x - 3$@", "2, 3", "a term has its sign"),
    (r"$x = \pm 3$@", "3", "both values"),
    ("3@²", "3", "sees `3^2`, which is 9"),
    (f"${TALL}$@", "[[1, 2, 3], [4, 5, 6]]", "3 row(s) of 2"),
    (f"${matrix('1 & 2')}$@", "[[1], [2]]", "1 row(s) of 2"),
    ("(9 ; 1 ; 2)@", "[1, 2]", "sees `(9 ; 1 ; 2)`"),
    (f"$-{SQUARE}$@", "[[1, 2], [3, 4]]", "which is (−1 −2 ; −3 −4)"),
    ("| a | b |\n|---|---|\n| 1 | @ 7 |", "1", "another cell or item"),
    ("- 1\n- 2@", "1, 2", "another cell or item"),
    ("15 ~~16~~@", "16", "struck out"),
    ("0,12@", "~0.125", "write `0,13`"),
    ("L`aire vaut 16@ et l`autre", "15", "type ' for an apostrophe"),
    ("$(1-0{,}15)^2$@", "0.15", "sees `"),
    (r"$\exp(-0,7)$@", "-0.7", "which is 0,4965"),
    (r"$\ln 2$@", "2", "which is 0,6931"),
    (r"$\cos(60°)$@", "60", "which is 0,5"),
    ("$|-3|$@", "-3", "which is 3"),
    (r"$\sqrt{9 + 16}$@", "16", "which is 5"),
    (r"$\sqrt{3 + 4}$@", "3, 4", "which is 2,6457"),
    ("√2@", "2", "which is 1,4142"),
    ("π/2@", "2", "which is 1,5707"),
    (r"$9\pi$@", "9", "which is 28,2743"),
    ("$2^{10}$@", "10", "which is 1024"),
    ("120!@ Bravo.", "120", "sees `120!`"),
    ("28x28@", "28", "which is 784"),
    ("Résultats :\n- 12@", "12", "a blank line before a list"),
    ("3 millions@", "3", "which is 3000000"),
    ("407@ 050", "407", "after the last digit"),
]

WRONG = [
    ("$2^{10}$@", "1000", "written 2^10, computed 1000 by `1000`; 2^10 is 1024; write `1000`"),
    ("15 %@", "15", "% means hundredths"),
    (r"$\sqrt{4@}$", "2", "written 4, computed 2"),
    (r"$\sqrt{2}$@", "1.4142", "√2 is 1,41421356237…"),
    ("1,4142135624@", "math.sqrt(2)", "use <!--~ … -->"),
    ("environ 1 200@", "~1260", "written 1 200, computed 1260"),
    (r"$\{-1 ; 3\}$@", "{1, 3}", "written {−1; 3}, computed 1 ; 3"),
    ("$y = 2x - 3$@", "2, 4", "written −3, computed 4"),
    (f"${SQUARE}$@", "[[1, 2], [3, 5]]", "computed"),
    ("1 000 000 000 000 001@", "10**15", "computed 1000000000000000"),
]


@pytest.mark.parametrize(("text", "value"), HOLDS)
def test_the_value_of_what_is_written_holds(convert, text, value):
    page = convert(with_check(text, value), "pymdownx.tilde")
    assert (page.problems, page.notes) == ([], [])


@pytest.mark.parametrize(("text", "value", "said"), DOUBTS)
def test_digits_that_agree_are_a_doubt(convert, text, value, said):
    page = convert(with_check(text, value), "pymdownx.tilde")
    assert (page.problems, [said in note for note in page.notes]) == ([], [True]), page.notes


@pytest.mark.parametrize(("text", "value", "said"), WRONG)
def test_anything_else_is_wrong(convert, text, value, said):
    (problem,) = convert(with_check(text, value)).problems
    assert said in problem


def test_a_share_that_is_written_as_a_percentage_is_a_doubt(convert):
    assert outcome(convert, "<!--=> 100 * 1/500 --> % et <!--=> 20 --> %") == "holds"
    (note,) = convert("<!--=> 1/5 --> %").notes
    for advised, shown in zip(re.findall("`(<!--.*?-->)`", note), ("20", "0,2"), strict=True):
        page = convert(advised + " %")
        assert (page.notes, page.html) == ([], f"<p>{shown}\u202f%</p>")


# A text that gets a message or a doubt, its advice, and the text once the author has followed it.
ADVICE = [
    ("12<!--= 15 -->", "write `15`", "15<!--= 15 -->"),
    ("12<!--= 3 * 5 -->", "correct the expression", "12<!--= 3 * 4 -->"),
    ("0,33<!--= 1 / 3 -->", "use <!--~ … -->", "0,33<!--~ 1 / 3 -->"),
    ("0,35<!--= 2 / 3 -->", "write `0,67` and check it with <!--~ … -->", "0,67<!--~ 2 / 3 -->"),
    ("0,35<!--~ -2 / 3 -->", "write `−0,67`,", "−0,67<!--~ -2 / 3 -->"),
    ("5<!--~ 0.00123 -->", "write `0,00123`", "0,00123<!--~ 0.00123 -->"),
    ("15 %<!--= 15 -->", "`<!--= (15) / 100 -->`", "15 %<!--= (15) / 100 -->"),
    ("20 %<!--= 1/4 -->", "write `25 %`", "25 %<!--= 1/4 -->"),
    ("0,25 %<!--= 1/4 -->", "% means hundredths, so write `25 %`", "25 %<!--= 1/4 -->"),
    ("30 %<!--~ 1/4 -->", "write `25 %`", "25 %<!--~ 1/4 -->"),
    ("16,7 %<!--~ 100/6 -->", "`<!--~ (100/6) / 100 -->`", "16,7 %<!--~ (100/6) / 100 -->"),
    ("−1,3 million<!--~ -1199882 -->", "write `−1,2 million`", "−1,2 million<!--~ -1199882 -->"),
    ("1,6 × 10⁻¹⁸<!--= 1.6e-19 -->", "write `1,6 × 10^-19`", "1,6 × 10^-19<!--= 1.6e-19 -->"),
    ("On a 15/60 = 20 %.", "write `25 %` for `20 %`", "On a 15/60 = 25 %."),
    ("On a 56 : 8 = 6.", "write `7` for `6`", "On a 56 : 8 = 7."),
    ("0,2<!--= 1/5 --> %", "write `20` for `0,2`", "20<!--= 1/5 --> %"),
    ("0,2<!--= 1/5 --> %", "`<!--= (1/5) / 100 -->`", "0,2<!--= (1/5) / 100 --> %"),
    ("3 millions<!--= 3 -->", "`<!--= (3) * 1000000 -->`", "3 millions<!--= (3) * 1000000 -->"),
    ("1 et 3 %<!--= 1, 3 -->", "`/ 100` after that value", "1 et 3 %<!--= 1, 3 / 100 -->"),
    ("$2x - 3$<!--= 2, 3 -->", "have the check give −3", "$2x - 3$<!--= 2, -3 -->"),
    (r"$\pm 3$<!--= 3 -->", "give both values", r"$\pm 3$<!--= -3, 3 -->"),
    (r"$\pm 3$<!--= 3 -->", "±(3<!--= 3 -->)", "±(3<!--= 3 -->)"),
    (r"$\ln 2$<!--= 2 -->", "have the check give the whole", r"$\ln 2$<!--= ln(2) -->"),
    (r"$\ln 2$<!--= 2 -->", "its check in brackets", r"$\ln(2<!--= 2 -->)$"),
    ("3<!--= 3 -->²", "its check in brackets", "(3<!--= 3 -->)²"),
    (r"$\cos(60°)$<!--= 60 -->", "its check in brackets", r"$\cos(60°<!--= 60 -->)$"),
    ("(9 ; 1 ; 2)<!--= 1, 2 -->", "give the whole", "(9 ; 1 ; 2)<!--= 9, 1, 2 -->"),
    (f"${TALL}$<!--= [[1, 2, 3], [4, 5, 6]] -->", "same shape", f"${WIDE}$<!--= [[1, 2, 3], [4, 5, 6]] -->"),
    ("- 1\n- 2<!--= 1, 2 -->", "give each its own check", "- 1<!--= 1 -->\n- 2<!--= 2 -->"),
    ("15 ~~16~~<!--= 16 -->", "after the number that stands", "16<!--= 16 --> ~~15~~"),
    ("0,12<!--~ 0.125 -->", "write `0,13`", "0,13<!--~ 0.125 -->"),
    ("Soit :\n- 12<!--= 12 -->", "a blank line before a list", "Soit :\n\n- 12<!--= 12 -->"),
    ("vaut - 12<!--= -12 -->", "join a minus sign to its number", "vaut -12<!--= -12 -->"),
    ("407<!--= 407 --> 050", "part the two numbers with a word", "407<!--= 407 --> et 050"),
    ("407<!--= 407 --> 050", "after the last digit", "407 050<!--= 407050 -->"),
    ("1.200,5<!--= 1200.5 -->", "with one decimal mark", "1200,5<!--= 1200.5 -->"),
    ("quinze<!--= 15 -->", "written in digits", "15<!--= 15 -->"),
    ("<!--=> 1 -->2", "set it apart with a word", "<!--=> 1 --> et 2"),
    ("L`aire 15<!--= 15 --> et l`autre", "type ' for", "L'aire 15<!--= 15 --> et l'autre"),
    ("$9^{9^9}$<!--= 9 -->", "its check in brackets", "$(9<!--= 9 -->)^{9^9}$"),
    ("$9^{9^9}$<!--= 7 -->", "check one number of it, in brackets", "$(9<!--= 9 -->)^{9^9}$"),
    ("$9^{9^9}$<!--= 7 -->", "remove the check", "$9^{9^9}$"),
    ("Soit\n\n    2<!--= 2 -->", "indent it less", "Soit\n\n2<!--= 2 -->"),
    ("<code>2<!--= 2 --></code>", "move it out of any <code>", "<code>2</code><!--= 2 -->"),
    ("<pre>2<!--= 2 --></pre>", "type `&lt;!--`", "<pre>2&lt;!--= 2 --></pre>"),
    ("| a |\n|---|\n| 2 | <!--= 2 --> |", "just after its number", "| a |\n|---|\n| 2<!--= 2 --> |"),
    ("<div>\n/// figure | depth\n///\n</div>", "not inside HTML", "/// figure | depth\n///"),
    ("$1 + 2 = 2 + 2$", "correct one of them", "$1 + 3 = 2 + 2$"),
    (r"$3 \times 4 = 13$", "write `12` for `13`", r"$3 \times 4 = 12$"),
    (r"$13 = 3 \times 4$", "write `12` for `13`", r"$12 = 3 \times 4$"),
    (r"$\sqrt{2} \approx 1{,}42$", "write `1,41` for `1,42`", r"$\sqrt{2} \approx 1{,}41$"),
    ("$1 + 1 = 10$", "put <!--!--> in its formula", "$1 + 1 = 10 <!--!-->$"),
    ("Ici, 1 + 1 = 10.", "or its paragraph", "Ici, 1 + 1 = 10. <!--!-->"),
]


@pytest.mark.parametrize(("text", "advice", "mended"), ADVICE)
def test_each_piece_of_advice_works(convert, text, advice, mended):
    page = convert(text, "pymdownx.tilde")
    assert [advice in said for said in page.problems + page.notes] == [True], page.problems + page.notes
    assert outcome(convert, mended) == "holds"


TOO_LARGE = ["9^{9^{9^9}}", "10^{6}!", "(" * 1000 + "1" + ")" * 1000, "2^{-10^9}", "- " * 1000 + "1"]


@pytest.mark.parametrize("tex", TOO_LARGE, ids=lambda tex: tex[:12])
def test_what_is_too_large_is_left_unread_with_a_note(convert, tex):
    for text in (f"${tex} = 7$", f"${tex}$<!--= 7 -->"):
        page = convert(text)
        assert (page.problems, ["too large" in note for note in page.notes]) == ([], [True])
