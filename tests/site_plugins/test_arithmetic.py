"""Equalities between numbers are verified with no check, and nothing else is."""

import re

import pytest

MATRIX = r"\begin{{pmatrix}} {} \end{{pmatrix}}".format
A, V = MATRIX(r"1 & 2 \\ 3 & 4"), MATRIX(r"1 \\ -1")


def aligned(*rows):
    return "$$\n\\begin{aligned}\n" + " \\\\\n".join(rows) + "\n\\end{aligned}\n$$"


# A text with # for a number, then a right and a wrong one.
EQUALITIES = [
    (r"$3 \times 4 + 2 = #$", "14", "15"),
    ("On a 3 × 4 + 2 = # paramètres, et 2 + 2 = 4.", "14", "15"),
    ("Donc **3 × 4** = *#* (voir plus haut).", "12", "13"),
    ("Un total de 784 × 512 = # poids.", "401 408", "401 480"),
    ("Étape 1 : 3 × 4 = #", "12", "13"),
    ("Ainsi 12 : 4 = #.", "3", "5"),
    ("On a 12 : 4 = #.", "3", "4"),
    ("On a 1,5 × 60 = # min.", "90", "80"),
    ("Un rectangle de base 4 a pour aire 4 × 3 = #.", "12", "14"),
    ("On a 15/60 × 100 = # %.", "25", "26"),
    ("On a 100 + 20 % = #.", "120", "125"),
    ("Soit 3 x 4 = #.", "12", "13"),
    ("2<sup>10</sup> = #", "1024", "1000"),
    ("| a |\n|---|\n| 1/4 = # % |", "25", "20"),
    ("## 2 + 2 = #", "4", "5"),
    (r"$f(2) = 3 \times 2 + 1 = 6 + 1 = #$", "7", "8"),
    (r"$x = 2 \times 3 = # \Rightarrow y = 1$", "6", "7"),
    (r"$3 \times 4 = #\,\text{cm}^2$", "12", "13"),
    (r"$3 \times 4 = #\,\mathrm{cm}$", "12", "13"),
    (r"$1 + 1 = 2 \quad 2 + 2 = #$", "4", "5"),
    (r"$$2 + 2 = # \tag{3}$$", "4", "5"),
    (r"$\underbrace{3 \times 4}_{\text{poids}} + 3 = #$", "15", "16"),
    (r"$\frac{2}{3} \approx #$", "0{,}67", "0{,}66"),
    (r"$\frac{2}{3} = #$", "0{,}667", "0{,}666"),
    (r"$\frac{2}{3} = #\ldots$", "0{,}666", "0{,}665"),
    (r"$\pi \approx #$", "3{,}1416", "3{,}1415"),
    (r"$\pi \approx \frac{#}{7}$", "22", "28"),
    (r"$2^{10} \approx #$", "1000", "1100"),
    (r"$2^{30} \approx # \times 10^9$", "1{,}07", "1{,}08"),
    (r"$\sqrt2 \times \sqrt3 \approx 1{,}41 \times 1{,}73 \approx #$", "2{,}45", "2{,}46"),
    (r"$\sqrt2 + \sqrt3 \approx 1{,}41 + #$", "1{,}73", "1{,}83"),
    (r"$\sin^2\frac{\pi}{5} + \cos^2\frac{\pi}{5} = #$", "1", "2"),
    (r"$\frac13 + 1 = # + 1$", "0{,}33", "0{,}34"),
    (r"$0{,}254 + 1 = # + 1$", "0{,}254", "0{,}25"),
    (r"$\cos 60^\circ = #$", "0{,}5", "0{,}6"),
    (r"$180^\circ = #\pi$", "", "2"),
    (r"$\frac{\ln 8}{\ln 2} = #$", "3", "4"),
    (r"$e^{-1} \approx #$", "0{,}37", "0{,}36"),
    (r"$\frac{5!}{2!\,3!} = \binom{5}{2} = #$", "10", "20"),
    (r"$\text{ReLU}(-3) + \max(0 ; 2) = #$", "2", "-1"),
    (r"$(1 ; 2) + 2\,(3 ; 4) = (7 ; #)$", "10", "6"),
    (r"$(1 ; 2) \cdot (3 ; 4) = #$", "11", "10"),
    (r"$\{1 ; 2\} = \{2 ; #\}$", "1", "3"),
    (f"${A}{V} = {MATRIX('-1 & #').replace('&', chr(92) * 2)}$", "-1", "1"),
    (f"${A}^2 = " + MATRIX(r"7 & 10 \\ 15 & #") + "$", "22", "16"),
    (r"$\begin{vmatrix} 0 & 2 \\ 3 & 4 \end{vmatrix} = #$", "-6", "6"),
    (aligned(r"y &= 3 \times 4 + 2", "&= 12 + 2", "&= #"), "14", "15"),
    (aligned(r"y &= 3 \times 4 && \text{par définition}", r"&= # && \text{car } 2 + 2 = 4"), "12", "13"),
    (aligned("y &= 1 + 2", r"&\quad - 4", "&= #"), "-1", "3"),
    (aligned("a &= 1 + 1 & b &= 3 + 4", "&= # & &= 7"), "2", "7"),
    (aligned("1 + 1 &= 2", "-1 - 1 &= #"), "-2", "2"),
    (r"$\begin{cases} 1 + 1 = 2 \\ 2 + 2 = # \end{cases}$", "4", "5"),
    (aligned("y &= 1 + 2", r"& \text{pour une matrice } 3 \times 3", "&= #"), "3", "9"),
    ("Il est remplacé par 3 × 4 = # par couche, pour 4 couches.", "12", "13"),
    ("• 3 × 4 = # puis 5 de plus", "12", "13"),
    (r"$24{,}7 \times 3{,}8 \approx 25 \times #$", "4", "5"),
    (r"$2 \cdot 10^9 \cdot 512 = 10^{#}$", "12", "11"),
    ("Il y en a <!--=> 3 --> × <!--=> 4 --> = #.", "12", "13"),
]

NOT_PLAIN_ARITHMETIC = [
    "1 km = 1000 m",
    r"$1\,\text{h} = 60\,\text{min}$",
    "3 × 500 = 1,5 km",
    "2 × 60 = 2 heures",
    "1024 × 1024 = 1 Mo",
    "12 = 1 douzaine",
    "0 °C = 32 °F",
    "Pour n = 2 : 12 = 3 × 4.",
    r"$2000 \times 3 = 6\ \text{kWh}$",
    "En algèbre de Boole, 1 + 1 = 1.",
    "On a 0,1 + 0,2 = 0,30000000000000004 en flottants.",
    r"$5 + 9 = 2 \pmod{12}$",
    r"$7 \bmod 3 = 1$",
    r"$17 = 2\,[5]$",
    "Modulo 12, on a $5 + 9 = 2$.",
    "En base 2, 1 + 1 = 10.",
    "En binaire :\n\n$$1 + 1 = 10$$\n\n$$10 + 10 = 100$$",
    r"Dans $\mathbb{Z}/2\mathbb{Z}$, $1 + 1 = 0$.",
    "$1010_2 = 10$",
    "0x10 = 16",
    "7 % 3 = 1",
    r"$2 + 2 \neq 5$, $2 + 2 \not= 5$, 2 + 2 ≠ 5, 2 + 2 != 5, 2 + 2 <= 5",
    r"$2 + 2 \overset{?}{=} 5$",
    "$x = 3$, $n = n + 1$, $i := 2$, et `1 + 1 = 3` ou `x == 2`",
    "$e = 0{,}5$ et $\\pi = 0{,}3$, puis $\\pi(10) = 4$",
    "$2x + 3 = 7$, 2x + 3 = 7, x - 3 = 2, 2 a + 3 = 7, 5 = 2 a + 1",
    r"$3 + \square = 7$, $3 + ? = 7$, 3 + … = 7, $1 + 2 + \dots + 9 = 45$",
    "10/3 = 3,33 et 2/3 = 0,67 et 1/3 = 33 %",
    "20 % de 50 = 10, le double de 3 + 1 = 7, 3 fois 4 = 12, 2 puissance 3 = 8",
    "17/5 = 3 reste 2, 7 = 5 plus 2, 1/2 = 1 sur 2",
    "Classe 1 = 0,35 et top-5 = 92 %",
    "total − 3 + 1 = 5",
    "Exercice 2 – 3 × 4 = 12",
    r"$\frac{3}{12} \times 100 = 25\,\%$",
    r"$\log 100 = 2$, $\log 8 = 3$, $\log e = 1$, $\cos 60 = 0{,}5$, $30 + 60 = 90^\circ$",
    r"$2\frac12 = 2{,}5$, 2 1/2 = 2,5, $6/2(1 + 2) = 1$, $\cos \pi/3 = 0{,}5$, $\sin^{-1}(1) = 90$",
    r"$\frac23 = 0{,}\overline{6}$, $1e-3 = 0{,}001$, $10^6 = 1,000,000$, $1.10^2 = 1.21$",
    r"$f(3) = 4$, $\sigma(1) = 2$, $\text{pgcd}(12, 18) = 6$, $(12, 18) = 6$, $[3{,}7] = 3$",
    r"$\sum_{i=1}^{3} 2 = 6$, $\int_0^1 2 = 5$, $\lim_{n} 1 = 2$, $C_5^2 = 10$, $5!! = 15$",
    r"$\frac{\cancel{2} \times 3}{\cancel{4}} = \frac32$, 3 × 4 = ~~13~~ 12",
    f"${A} * {A} = {A}$, ${A} \\odot {A} = {A}$, $(1 ; 0 ; 0) \\times (0 ; 1 ; 0) = (0 ; 0 ; 1)$",
    "Et 3 × 4 = 12! Bravo.",
    "Ainsi :\n- $5^2 = 25$\n- $3^2 + 4^2 = 25$\n* 1 + 1 = 2",
    r"$128:192:96 = 4:6:3$, $\cos^2 + \sin^2 - 1 = 0$, $\sqrt2 \simeq 1{,}41$ $\pi \simeq 3{,}14$",
    r"3 • 4 = 12, a = 0.4 x0 = 0.25, $0,375 \times 2 = \textbf{0},75$",
    r"$\frac{4\pi}{3} = -\frac{2\pi}{3} [2\pi]$",
    "| a | b |\n|---|---|\n| 1 + 1 | = 3 |",
]


@pytest.mark.parametrize(("text", "right", "wrong"), EQUALITIES)
def test_a_right_equality_is_verified_and_a_wrong_one_is_a_doubt(convert, text, right, wrong):
    head, _, tail = text.rpartition("#")
    page = convert(head + right + tail)
    assert (page.problems, page.notes, [left for left in page.unread if "f(2)" not in left]) == ([], [], [])
    page = convert(head + wrong + tail)
    assert (page.problems, ["the left side is" in note for note in page.notes]) == ([], [True])


@pytest.mark.parametrize("text", NOT_PLAIN_ARITHMETIC)
def test_it_stays_quiet_on_what_is_not_plain_arithmetic(convert, text):
    page = convert(text, "pymdownx.tilde")
    assert (page.problems, page.notes) == ([], [])


def test_a_doubt_shows_both_values_at_the_line_of_its_sign(convert):
    prose = "Un début.\n\nOn a 2 + 2 = 4,\npuis 2² + 3 = 8.\n\nEt encore 2² + 3 = 8.\n\n"
    notes = convert(prose + aligned(r"y &= \frac{1}{2} + \frac14", r"&= 0{,}75", "&= 0{,}57")).notes
    assert [note.partition("; ")[0] for note in notes] == [
        "4: in `2^2 + 3 = 8`, the left side is 7 and the right side 8",
        "6: in `2^2 + 3 = 8`, the left side is 7 and the right side 8",
        "12: in `0,75 = 0,57`, the left side is 0,75 and the right side 0,57",
    ]


def test_matrices_of_different_shapes_are_not_equal(convert):
    (note,) = convert(f"${A}{V} = {A}$").notes
    assert "the left side is (−1 ; −1) and the right side (1 2 ; 3 4)" in note


def test_the_mark_bears_on_its_formula_or_its_paragraph_alone_and_is_not_shown(convert):
    page = convert("$1 + 1 = 10 <!--!-->$ et $2 + 2 = 5$\n\n$$3 + 3 = 7$$\n\n<!--!-->\n\nEt 4 + 4 = 9.")
    assert [re.search("`(.*?)`", note)[1] for note in page.notes] == ["2+2 = 5", "4 + 4 = 9"]
    assert "!" not in page.html
    assert convert("1 + 1 = 10 <!--!--> et 12<!--= 15 -->").problems != []


def test_a_students_error_may_be_shown_in_a_wrong_option_or_a_mistake(convert):
    options = (
        "//// right | $2 + 2 = 4$\nOui : 1 + 1 = 3.\n////\n\n//// wrong | $2 + 2 = 5$\nNon : 3 + 3 = 7.\n////"
    )
    parts = "//// mistake | 5\nVous avez écrit $2 + 2 = 5$.\n////\n\n//// solution\n$4 + 4 = 9$\n////"
    page = convert(f"/// choice\nLequel ?\n\n{options}\n///\n\n/// question | 4\nCombien ?\n\n{parts}\n///")
    assert [re.search("`(.*?)`", note)[1] for note in page.notes] == ["1 + 1 = 3", "4+4 = 9"]


def test_a_variant_whose_arithmetic_fails_is_named(convert):
    solution = r"$<!--=> n --> \times 2 = <!--=> n * n -->$"
    statement = "/// question | 2 * n\n    draw: n in (2, 3, 4)\n\n<!--=> n --> ?"
    page = convert(f"{statement}\n\n//// solution\n{solution}\n////\n///")
    assert [note.partition(", the")[0] for note in page.notes] == ["7: with n = 3: in `3×2 = 9`"]


def test_english_thousands_are_understood_in_english_alone(convert, convert_english):
    assert convert_english("So 2 × 500 = 1,000.").notes == []
    assert "the right side 1.5" in convert_english("So 2 × 500 = 1.5.").notes[0]
    assert len(convert("Donc 2 × 500 = 1,000.").notes) == 1


def test_what_is_left_unread_is_listed(convert):
    assert convert(r"$f(3) = 4$, $x = 3$, $1 + 1 = 2$, $2 \oplus 3 = 1$").unread == ["f(3) = 4", "2⊕3 = 1"]
