"""The build proves every answer, variant and solution."""

import json
import math
import re
from html import unescape

import pytest


def question(answer, options="", mistake=None, text=None, solution="Voilà."):
    text = text or ("Avec <!--=> n --> ?" if options.startswith("draw: n") else "Combien ?")
    foreseen = f"//// mistake | {mistake}\nNon.\n////\n\n" if mistake else ""
    return (
        f"/// question | {answer}\n    {options}\n\n{text}\n\n{foreseen}//// solution\n{solution}\n////\n///"
    )


def choice(*options, first=""):
    return (
        f"/// choice\n{first}Lequel ?\n\n"
        + "".join(f"//// {o}\nParce que.\n////\n\n" for o in options)
        + "///"
    )


def cell(code, tests=None, solution=None, options=""):
    parts = {"tests": tests, "solution": solution}
    inner = "".join(f"\n//// {name}\n```python\n{part}\n```\n////\n" for name, part in parts.items() if part)
    return f"/// python\n{options}```python\n{code}\n```\n{inner}///\n\n"


def data(page, name):
    return [json.loads(unescape(text)) for text in re.findall(f'data-{name}="(.*?)"', page.html)]


def outputs(page):
    return [unescape(text).strip() for text in re.findall(r'(?s)<pre tabindex="0">(.*?)</pre>', page.html)]


DOUBLE, TESTS = "def f(x):\n    return 2 * x", 'assert f(1) == 2\nassert f(2) == 4, "Deux."'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (choice("wrong | a", "wrong | b"), "1: this choice has no right option"),
        (choice("right | a"), "1: this choice has a single option"),
        (choice("right | $1$", "wrong | $1$"), "8: an earlier option reads the same"),
        (choice("right | a", "wrong | b", "wrong"), "12: this option has no label"),
        ("/// right | a\nOui.\n///", "1: a right block is outside any choice"),
        (
            question("n * n", "draw: n in (1, 2, 3)", "n + n"),
            "6: with n = 2: this mistake gives the right answer",
        ),
        (question("1 / n", "draw: n in range(1, 9)"), "1: with n = 3: nobody can type"),
        (question("n", "draw: n in (2, 3)", solution="2<!--= n -->"), "7: with n = 3: written 2, computed 3"),
        (question("n", "draw: n in ()", text="<!--=> n -->"), "2: this draw gives no value"),
        (question("n", "draw: n = 3"), "2: draw: `n = 3` is not understood"),
        (question("n", "draw: n in range(10**9)"), "2: this draw has over 100000 combinations"),
        (question("n", "draw: n in 3"), "2: `3` fails with TypeError"),
        (question("n", "drew: n in (1, 2)"), "2: a question has no option 'drew'"),
        (question("6 * x"), "1: `6 * x` uses the unknown name 'x'; if it is an exercise's"),
        (question("ln(x)", "variables: x"), "1: `ln(x)` is defined at 6 of the 12 points"),
        (question("x", "variables: x in 2..1"), "2: variables: `x in 2..1` is no range"),
        (question("2 * x", "variables: x", "x + x"), "6: this mistake gives the right answer"),
        (question("[[1, 2], [3]]"), "1: `[[1, 2], [3]]`"),
        (question("list(range(65))"), "1: `list(range(65))` gives 65 numbers"),
        (cell("def f(x): ...", TESTS, "def f(x):\n    return 2"), "9: the solution fails this test"),
        (cell("def f(x): ...", TESTS, "x = 1\n1 / 0"), "16: the solution fails with ZeroDivisionError"),
        (cell(DOUBLE, TESTS, DOUBLE), "3: the starting code already passes every test"),
        (cell("def f(x): ...", "def test():\n    assert f(1)", DOUBLE), "8: `test` never runs"),
        (cell("def f(x): ...", "x = 1", DOUBLE), "8: no test was run"),
        (cell("def f(x): ...", TESTS + "\nassert (f(3) == 6, 'Six.')", DOUBLE), "10: with brackets around"),
        (cell("def f(x): ...", TESTS + "\nf(3) == 6", DOUBLE), "10: this comparison tests nothing"),
        (question("n", "draw: n in (0,5, 1,5)"), "2: draw: in Python, `0,5` is two numbers"),
        (question("n", "draw: n in 1..5"), "2: draw: its values are Python; write `range(1, 6)`"),
        (question("[0,5, 1,5]"), "1: in Python, `0,5` is two numbers"),
        (question("(1 - 0,5)"), "1: in Python, `0,5` is two numbers"),
        (question("max(0, 0,5 * x)", "variables: x"), "1: in Python, `0,5` is two numbers"),
        (question("x // 2 + 1", "variables: x"), "1: a student has no way to type `x // 2`"),
        (question("x", "variables: x in 0..5, y in 1..2"), "2: variables: `x in 0..5, y in 1..2` is not"),
        (question("log(x)", "variables: x"), "1: `log(x)` uses the unknown name 'log'; write `ln`"),
        (
            question("n + m", "draw: n in (1, 2); m in (3, 4)"),
            "1: with n = 1, m = 4: the statement reads as with",
        ),
        (cell("def f(x): ...", TESTS), "1: this cell has tests and no solution"),
        (cell("def f(x): ...", None, DOUBLE), "1: this cell has a solution and no tests"),
        (cell("x = 1") + cell("print(x)"), "9: the cell fails with NameError"),
    ],
)
def test_a_faulty_exercise_has_one_message_at_its_line(convert, text, expected):
    problems = convert(text).problems
    assert problems[0].startswith(expected)
    assert len({problem.partition(":")[0] for problem in problems}) == 1


@pytest.mark.parametrize(
    ("formula", "note"),
    [
        ("max(0, x - 4)", "`max`"),
        ("relu(x + 5)", "`relu`"),
        ("abs(x) + max(1, 2)", ""),
        ("ϕ + min(x, 1)", ""),
    ],
)
def test_a_kink_that_no_point_crosses_gets_a_note(convert, formula, note):
    page = convert(question(formula, "variables: x, ϕ"))
    assert (page.problems, "".join(re.findall(r"kink of (`\w+`)", str(page.notes)))) == ([], note)


def test_a_doubtful_comma_in_what_built_before_is_a_note(convert):
    page = convert(question("max(0, 0,5 * 3)"))
    assert (page.problems, page.notes[0][:35]) == ([], "1: in Python, `0,5` is two numbers;")


def test_a_matrix_has_a_field_for_each_entry(convert):
    page = convert(question("[[1, 0.5, 3], [4, 5, -6]]"))
    assert data(page, "expected") == [{"values": ["1", "1/2", "3", "4", "5", "-6"], "margin": "0"}]
    assert re.findall(r"ligne (\d), colonne (\d)", page.html) == [(r, c) for r in "12" for c in "123"]


def test_a_formula_is_known_at_twelve_points_spread_over_its_ranges(convert):
    page = convert(question("y * ln(x) + max(0, y)**2", "variables: x in 0..6; y"))
    (points,), (expected,) = data(page, "points"), data(page, "expected")
    assert sorted(int(2 * point["x"]) for point in points) == list(range(12))
    assert sorted(int(2 * (point["y"] + 3)) for point in points) == list(range(12))
    truth = [point["y"] * math.log(point["x"]) + max(0, point["y"]) ** 2 for point in points]
    assert expected["values"] == pytest.approx(truth, rel=1e-13)


def test_points_where_a_formula_is_not_defined_are_left_out(convert):
    (points,) = data(convert(question("sqrt(x)", "variables: x in -1..2")), "points")
    assert (len(points), min(point["x"] for point in points) > 0) == (8, True)


def test_each_variant_has_its_own_text_answer_mistake_and_solution(convert):
    text = question(
        "n * m",
        "draw: n in (3, 4); m in range(n, 5)",
        "n + m + 1",
        "De <!--=> n --> à <!--=> m -->.",
        "Soit <!--=> n * m -->.",
    )
    page = convert(text + "\n\nAprès.")
    assert page.problems == []
    assert re.findall(r"De (\d) à (\d)\.", page.html) == [("3", "3"), ("3", "4"), ("4", "4")]
    assert [int(found["values"][0]) for found in data(page, "expected")] == [9, 7, 12, 8, 16, 9]
    assert re.findall(r"Soit (\d+)", page.html) == ["9", "12", "16"]
    assert (page.html.count("<lesson-question"), page.html.count("Après")) == (1, 1)


def test_a_large_draw_is_sampled_aloud(convert):
    page = convert(question("n", "draw: n in range(200)"))
    assert len({found["values"][0] for found in data(page, "expected")}) == 50
    assert page.notes[0].startswith("2: this draw has 200 variants")


def test_an_answer_that_rounds_to_zero_gets_a_note(convert):
    page = convert(question("math.exp(-10)", "digits: 2"))
    assert (page.problems, page.notes[0][:39]) == ([], "1: with `digits: 2`, 0 is accepted for ")


@pytest.mark.parametrize(("second", "kind"), [("wrong", "radio"), ("right", "checkbox")])
def test_several_right_options_make_check_boxes(convert, second, kind):
    page = convert(choice("right | $0$", f'{second} | a "<" b'))
    assert (page.problems, re.findall('<input type="(.*?)"', page.html)) == ([], [kind, kind])
    assert [unescape(text) for text in re.findall('<input [^>]*aria-label="(.*?)"', page.html)] == [
        "0",
        'a "<" b',
    ]


def test_cells_share_by_name_and_an_exercise_counts_as_its_solution(convert):
    a, b = "    share: a\n", "    share: b\n"
    text = cell("def f(x): ...", TESTS, DOUBLE, a) + cell("f = abs", options=b)
    page = convert(text + cell("print(f(-4))", options=a) + cell("print(f(-4))", options=b))
    assert (page.problems, outputs(page)) == ([], ["-8", "4"])


def test_a_plot_is_drawn_in_the_built_page_between_what_is_printed(convert):
    code = (
        "from lesson_core.kit import Plot\nprint(1)\nshow(Plot((0, 1), (0, 1), 'x', 'y'), '<vide>')\nprint(2)"
    )
    page = convert(cell(code))
    assert re.search(r'(?s)1\n</pre>.*<svg [^>]*aria-label="&lt;vide&gt;".*<pre tabindex="0">\n2', page.html)
