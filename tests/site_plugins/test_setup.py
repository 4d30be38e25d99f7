"""A page's own Python, the values that it writes, and cells whose code is not shown."""

import re
from uuid import uuid4

import pytest

from harness.courses import block

FIGURE = """from lesson_core.kit import Readout, Slider, View, figure
@figure("aire", "Aire", {"c": Slider("c", 1, 5)})
def aire(c):
    return View("Un carré.", Readout("aire", "Aire", c * c + BORD))
BORD = 100"""


def test_checks_values_and_questions_see_its_names_and_the_page_does_not_show_it(convert):
    question = "/// question | secret * k\n    draw: k in COEFFICIENTS\n\n<!--=> k --> ?\n"
    question += "\n//// solution\nS\n////\n///\n"
    page = convert(
        "Il vaut 42<!--= secret -->, soit <!--=> moitie(secret) --> par tête.\n\n"
        + block("setup", "secret = 6 * 7\nCOEFFICIENTS = [10, 100]")
        + block("setup", "def moitie(x):\n    return relu(x) / 2")
        + question
    )
    assert (page.problems, page.notes) == ([], [])
    assert "Il vaut 42, soit 21 par tête." in page.html
    assert ("420" in page.html, "4200" in page.html, "secret" in page.html) == (True, True, False)


def test_a_wrong_number_is_still_caught(convert):
    (problem,) = convert(block("setup", "n = 41") + "Il vaut 42<!--= n -->.").problems
    assert problem.startswith("6: written 42, computed 41")


def test_its_names_reach_neither_another_page_nor_its_own_cells(convert):
    vandal = "import builtins, math\nbuiltins.fuite = n = math.pi = 3"
    page = convert(block("setup", vandal) + block("python", "print(n)") + "3<!--= fuite -->")
    assert [problem.partition(";")[0] for problem in page.problems] == [
        "9: the cell fails with NameError: name 'n' is not defined"
    ]
    assert convert(block("setup", f"{vandal}  # {uuid4()}")).problems == []
    other = convert(f"3<!--= n -->\n\n3<!--= fuite -->\n\n3,14<!--~ math.pi # {uuid4()} -->")
    assert [problem.partition(";")[0] for problem in other.problems] == [
        "1: `n` uses the unknown name 'n'",
        "3: `fuite` uses the unknown name 'fuite'",
    ]


@pytest.mark.parametrize(
    ("code", "said"),
    [
        ("a = 1\nb = a / 0", "11: the setup fails with ZeroDivisionError"),
        ("def f():\n    return [][0]\n\nf()", "11: the setup fails with IndexError"),
        ("a = 1\nif a\n    pass", "11: the setup fails with SyntaxError"),
        (
            "Plot",
            "10: the setup fails with NameError: name 'Plot' is not defined; write `from lesson_core.kit",
        ),
        ("import torch", "10: the setup fails with ModuleNotFoundError: No module named 'torch'"),
        ("raise SystemExit", "10: the setup fails with SystemExit"),
    ],
)
def test_an_error_is_one_message_at_its_line_in_the_page(convert, code, said):
    page = convert(f"# Titre\n\n{block('setup', 'x = 1')}{block('setup', code)}1<!--= a --> et <!--=> b -->")
    (problem,) = page.problems
    assert problem.startswith(said)


def test_a_check_that_fails_inside_it_names_both_lines(convert):
    (problem,) = convert(block("setup", "def f(x):\n    return 1 / x") + "1<!--= f(0) -->").problems
    assert re.match(r"7: `f\(0\)` fails with ZeroDivisionError.* at page.md:4;", problem)


def test_it_defines_figures_for_its_page_alone(convert):
    page = convert(block("setup", FIGURE) + "/// figure | aire\nc: 3\n\n[Plus grand](#aire?c=5).\n///")
    assert (page.problems, page.notes) == ([], [])
    assert ">109</output>" in page.html
    assert "BORD = 100" in page.html  # It is published, since the reader's Python must run it.
    assert convert("/// figure | aire\n///").problems[0].startswith("1: unknown figure 'aire'")


def test_a_setup_with_no_figure_is_not_published_beside_a_packages_figure(convert):
    page = convert(block("setup", "SECRET = 1") + "/// figure | slice\n///")
    assert (page.problems, "SECRET" in page.html) == ([], False)


@pytest.mark.parametrize(
    ("source", "tex"),
    [
        ("$x = <!--=> [1, -2.5] -->$", "x = (1 ; −2,5)"),
        ("Le point <!--=> (3, 4) -->.", "(3 ; 4)"),
    ],
)
def test_a_value_writes_a_vector(convert, source, tex):
    page = convert(source)
    assert (page.problems, page.notes) == ([], [])
    assert "".join(page.tex[0].split()) == tex.replace(" ", "")


def test_a_value_writes_a_matrix_that_the_pages_arithmetic_reads(convert):
    product = r"$$<!--=> [[1, 2], [3, 4]] --> \begin{pmatrix} 1 \\ 1 \end{pmatrix}"
    product += r" = \begin{pmatrix} 3 \\ %d \end{pmatrix}$$"
    right, wrong = convert(product % 7), convert(product % 6)
    assert (right.problems, right.notes, right.html.count("<mtr")) == ([], [], 6)
    assert len(wrong.notes) == 1


def test_a_cells_code_may_be_folded_or_hidden(convert):
    folded, hidden = (
        convert(block("python", "print(6 * 7)", f"code: {how}")) for how in ("folded", "hidden")
    )
    assert re.search(r"(?s)<details class=\"lesson-folded\">.*<textarea.*</details>.*\n42\n", folded.html)
    assert 'data-shown="hidden"' in hidden.html
    assert "\n42\n" in hidden.html
    (problem,) = convert(block("python", "1", "code: hide")).problems
    assert "did you mean 'hidden'?" in problem
