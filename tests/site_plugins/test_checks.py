import re

import pytest

CASES = [
    ("15@ paramètres", "15"),
    ("**15** paramètres@", "15"),
    ("−0,15@", "-0.15"),
    ("vaut -0.15@", "-0.15"),
    ("407 050@", "407050"),
    ("407\u202f050,5@", "407050.5"),
    ("407&nbsp;050@", "407050"),
    ("20 %@", "0.2"),
    ("1,5 × 10⁻³@", "0.0015"),
    ("1e-12@", "1e-12"),
    ("de 3-4@", "4"),
    ("1/3@", "1 / 3"),
    ("- 12@", "12"),
    ("(2 ; −1,5)@", "2, -1.5"),
    ("| a | b |\n|---|---|\n| 1 | 0,5@ |", "0.5"),
    ("/// figure | depth\nAvec 8@ morceaux.\n///", "8"),
    ("$y = -0{,}15$@", "-0.15"),
    ("$y = -0,15 @$", "-0.15"),
    (r"$1 - 0{,}5$@", "0.5"),
    (r"$3 x_1$@", "3"),
    (r"$4 W^{(2)}$@", "4"),
    (r"$407\,050$@", "407050"),
    (r"$2{,}5 \times 10^{-3}$@", "0.0025"),
    (r"$25\,\%$@", "0.25"),
    (r"$-\frac{1}{4}$@", "-0.25"),
    (r"$$\begin{bmatrix} 0{,}1 & -0{,}3 \\ -2 & 4 \end{bmatrix}$$@", "[[0.1, -0.3], [-2, 4]]"),
    ("$]-2;3[$@", "-2, 3"),
    ("sur ]−2 ; 3[@", "-2, 3"),
    (r"$x \in \left]0;1\right[ \cup \left]-2;3\right]$@", "-2, 3"),
    (r"$\left[ a \right] - 2$@", "-2"),
    (r"$x\text{ vaut }-3$@", "-3"),
    (r"$5\text{ m} - 3\text{ m}$@", "-3"),
    ("0,000 1@", "0.0001"),
    (r"$3,141\,59$@", "3.14159"),
    ("0,575 1,15@", "0.575, 1.15"),
    (r"$30^\circ$@", "30"),
    ("25 m<sup>2</sup>@", "25"),
    (r"$3 \times 10^{12}$@", "3e12"),
    ("(1/3 ; 2/3)@", "1 / 3, 2 / 3"),
    (r"$\frac{3}{8}$@", "3, 8"),
    (r"$\sqrt{2@}$", "2"),
    (r"$\frac{\pi}{2@}$", "2"),
    ("$$\nx = 7\n$$\n\n@", "7"),
]
SIGN_OF_A_TERM = [text for text, _ in CASES if re.search(r"3-4|1 - 0|\\cup|\] - 2|m\} - 3", text)]
"""With the other sign, the digits still agree: that is a doubt."""


@pytest.mark.parametrize(("text", "value"), CASES)
def test_the_right_number_passes_and_the_comment_goes(convert, text, value):
    page = convert(text.replace("@", f"<!--= {value} -->"))
    assert page.problems == []
    assert "<!--" not in page.html


@pytest.mark.parametrize(("text", "value"), CASES)
def test_another_number_fails(convert, text, value):
    wrong = value.replace("-", "", 1) if value[0] in "-[" else f"-{value}"
    page = convert(text.replace("@", f"<!--= {wrong} -->"))
    (said,) = page.problems or page.notes * (text in SIGN_OF_A_TERM)
    assert "written" in said or "stand before" in said or text in SIGN_OF_A_TERM


@pytest.mark.parametrize(
    ("written", "passes"), [("0,67", True), ("0,7", True), ("67 %", True), ("0,66", False), ("0,670", False)]
)
def test_rounding_to_the_digits_written(convert, written, passes):
    assert (convert(f"{written}<!--~ 2 / 3 -->").problems == []) == passes


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "a\n\n12<!--= parameter_count([4, 3]) -->",
            "3: written 12, computed 15 by `parameter_count([4, 3])`",
        ),
        ("```\n\n```\n\n$$\na\n= 2 <!--= 3 -->\n$$", "7: written 2, computed 3"),
        ("0,33<!--= 1 / 3 -->", "use <!--~ … --> for a rounded number"),
        ("1<!--= parametre_count([1, 1]) -->", "did you mean 'parameter_count'?"),
        ("1<!--= 1 / 0 -->", "ZeroDivisionError"),
        ("1<!--= (1 -->", "SyntaxError"),
        ("1<!--= 'un' -->", "expected a finite number"),
        ("1<!--= 1 == 1 -->", "got True"),
        ("1<!--= -->", "there is no expression"),
        ("15\n\nquinze<!--= 15 -->", "3: `15` gives 1 number(s), but 0 stand before"),
        ("1.200,5<!--= 1200.5 -->", "without guessing"),
        ("15<!--= 15 ->", "never closed"),
        ("15<!—= 15 —>", "two plain hyphens"),
        *((f"13{opening} 12 -->", "write <!--= … -->") for opening in ("<!--==", "<!---=", "<--=", "< !--=")),
        ("$13 <!--== 12 -->$", "one sign"),
        (r"$\frac{1}{3}$<!--= 4 -->", "written 1/3, computed 4"),
        ("0,5<!--= 0,5 -->", "write `0.5`"),
        ("8<!--= 2^10 -->", "a power is written **"),
    ],
)
def test_messages(convert, text, expected):
    (problem,) = convert(text).problems
    assert expected in problem


def test_an_ordinary_comment_checks_nothing_and_hides_its_content(convert):
    assert convert("<!--== Partie 2 ==-->\n\n<!--=====-->\n\n<!--- à revoir --->").problems == []
    assert convert("15 <!-- 12, pour 5 $x -->ici<!--= 15 -->").problems == []
