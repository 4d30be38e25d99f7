"""The build proves every answer, variant and solution."""

import json
import math
import re
from fractions import Fraction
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
        (
            question("sqrt(n)", "draw: n in (1, 2)\n    without: calculation"),
            "1: with n = 2: nobody can type",
        ),
        (question("sin(pi)"), "1: `sin(pi)` gives 1.22e-16, which may be a rounding error"),
        (question("2 / 3", "digits: 2", "0.674"), "6: this mistake gives the right answer"),
        (question("sqrt(2)", "", "2 / sqrt(2)"), "6: this mistake gives the right answer"),
        (question("x", "variables: x\n    without: calculation"), "1: a formula is a calculation"),
        (question("1", "without: rlu"), "2: without: 'rlu' cannot be refused; did you mean 'relu'?"),
        (question("1", "key: a"), "2: `key` takes the twelve characters"),
        (question("(-2)**n", "variables: n in 0..8"), "1: `(-2)**n` is defined at 0 of the 12 points"),
        (question("n", "variables: n in range(3, 3)"), "2: variables: `n in range(3, 3)` is no range"),
        (question("a", "draw: (a, b) in [(3, 4), 5]"), "2: (a, b) cannot take the value 5"),
        (question("n", "draw: n in (2, 3)", solution="2<!--= n -->"), "7: with n = 3: written 2, computed 3"),
        (question("n", "draw: n in ()", text="<!--=> n -->"), "2: this draw gives no value"),
        (question("n", "draw: n = 3"), "2: draw: `n = 3` is not understood"),
        (question("n", "draw: n in range(10**9)"), "2: this draw has over 100000 combinations"),
        (question("n", "draw: n in 3"), "2: `3` fails with TypeError"),
        (question("n", "drew: n in (1, 2)"), "2: this question block has no option 'drew'"),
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
        (question("x // 2 + 1", "variables: x"), "1: `x // 2` moves by steps"),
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


@pytest.mark.parametrize(
    ("answer", "value", "is_float"),
    [
        ("1/3", Fraction(1, 3), False),
        ("1.6e-19", Fraction(16, 10**20), False),
        ("math.sqrt(2)", Fraction("1.4142135623730951"), True),
        ("math.sin(math.pi/6)", pytest.approx(0.5, abs=1e-15), True),
    ],
)
def test_an_answer_need_not_be_a_short_decimal(convert, answer, value, is_float):
    page = convert(question(answer))
    (expected,) = data(page, "expected")
    assert (page.problems, page.notes) == ([], [])
    assert (Fraction(*expected["values"]), "isFloat" in expected) == (value, is_float)


def test_a_float_from_the_courses_code_gets_a_note(convert):
    page = convert(question("softmax([1, 2])[0]"))
    assert page.problems == []
    assert re.fullmatch(
        r"1: 0,2689\d+ is accepted only as an exact calculation; .*`digits: 2`.*", *page.notes
    )


def test_a_truncation_can_be_a_foreseen_mistake(convert):
    page = convert(question("2/3", "digits: 2", "0.66"))
    assert (page.problems, [found["values"] for found in data(page, "expected")]) == (
        [],
        [["2/3"], ["33/50"]],
    )


@pytest.mark.parametrize(
    ("formula", "variables", "truth"),
    [
        ("(-2)**n", "n in range(0, 9)", lambda n: (-2) ** n),
        ("(-1)**n", "n in range(1000)", lambda n: 1 - 2 * (n % 2)),
        ("tan(x)", "x", math.tan),
        ("pi * r**2", "r", lambda r: math.pi * r * r),
    ],
)
def test_a_formula_may_use_integers_tan_and_pi(convert, formula, variables, truth):
    page = convert(question(formula, f"variables: {variables}"))
    xs = [x for point in data(page, "points")[0] for x in point.values()]
    assert page.problems == []
    assert data(page, "expected")[0]["values"] == pytest.approx(list(map(truth, xs)), rel=1e-13)
    assert "range" not in variables or ({x % 2 for x in xs} == {0, 1} and len(set(xs)) >= 9)


@pytest.mark.parametrize("names", ["(a, b)", "a,b"])
def test_several_names_may_be_drawn_together(convert, names):
    draw = f"draw: {names} in [(3, 4), (5, 12)]; k in range(a, a + 1)"
    page = convert(question("sqrt(a * a + b * b) + k", draw, text="<!--=> a --> et <!--=> b --> ?"))
    assert (page.problems, [found["values"] for found in data(page, "expected")]) == ([], [["8"], ["18"]])


def test_a_question_tells_the_page_what_it_refuses(convert):
    assert 'data-without="relu abs"' in convert(question("1", "without: ReLU, abs")).html


def test_a_mended_exercise_can_keep_the_key_of_readers_answers(convert):
    (key,) = re.findall('data-key="(.*?)-0"', convert(question("1 + 1")).html)
    assert f'data-key="{key}-0"' in convert(question("2 + 1", f"key: {key}")).html
    assert f'data-exercise="{key}-0"' in convert(cell("f = abs", TESTS, DOUBLE, f"    key: {key}\n")).html


@pytest.mark.parametrize("starter", ["while ...:\n    pass", "def f(x):\n    while x > 0:\n        ..."])
def test_a_starter_that_never_ends_fails_its_tests(convert, starter):
    page = convert(cell(f"print('départ')\n{starter}", TESTS, DOUBLE))
    assert (page.problems, page.notes, outputs(page)) == ([], [], [])


def test_a_cell_that_is_cut_short_gets_a_note(convert):
    page = convert(cell("while True:\n    print(1)"))
    assert (page.problems, page.notes[0][:28]) == ([], "3: this cell prints too much")


def test_only_the_readers_python_parses_a_cell(convert):
    newer = 'd = {"a": 1}\ntext = f"""{d["a"]}\n///\n"""\ntype Nombre = int\nprint(text)'
    page = convert(cell(newer))
    assert (page.problems, outputs(page)) == ([], ["1\n///"])


SQUARE = "def carre(x):\n    return x * x\n\ndef moitie(x):\n    return x / 2"


def with_test(line):
    return cell("carre = moitie = id", f"import math\nassert carre(2) == 4\n{line}", SQUARE)


@pytest.mark.parametrize(
    ("weak", "advice", "mended"),
    [
        ("assert moitie(4) == 2,5", "as in `moitie(4) == 2.5`", "assert moitie(5) == 2.5"),
        ("assert carre(3), 9", "write `assert carre(3) == 9`", "assert carre(3) == 9"),
        ("assert carre(3) == 9 or -9", "`assert … in (9, -9)`", "assert carre(3) in (9, -9)"),
        ("math.isclose(carre(3), 9)", "put `assert` before it", "assert math.isclose(carre(3), 9)"),
        ("print(carre(3) == 9)", "write `assert` for `print`", "assert(carre(3) == 9)"),
        ("assert [carre(x) == x * x for x in range(5)]", "`assert all(…)`", "assert all([carre(1) == 1])"),
        ("assert carre(3) == carre(3)", "the expected value on one side", "assert carre(3) == 9"),
        ("for x in range(0): assert carre(x) >= 0", "give its loop some values", "for x in [1]: assert x"),
        ("assert moitie(0.2) == 0.1", "`assert math.isclose(…, …)`", "assert math.isclose(moitie(0.2), 0.1)"),
        (
            "assert [moitie(2 / 3)] == [1 / 3]",
            "compares the float 0.333",
            "assert round(moitie(2 / 3), 2) == 0.33",
        ),
    ],
)
def test_a_test_that_proves_nothing_is_a_doubt_at_its_line(convert, weak, advice, mended):
    page = convert(with_test(weak))
    assert (page.problems, [(note[:3], advice in note) for note in page.notes]) == ([], [("10:", True)]), (
        page.notes
    )
    page = convert(with_test(mended))
    assert (page.problems, page.notes) == ([], [])


def test_an_assert_that_follows_an_expected_error_is_no_doubt(convert):
    page = convert(with_test("try:\n    carre('a')\n    assert False\nexcept TypeError:\n    pass"))
    assert (page.problems, page.notes) == ([], [])


def with_mistakes(*mistakes, options=""):
    others = "".join(f"//// mistake | {mistake}\nNon.\n////\n\n" for mistake in mistakes)
    return question("100", options).replace("//// solution", others + "//// solution")


@pytest.mark.parametrize(
    ("text", "expected", "mended"),
    [
        (
            choice("right | 0,5", r"wrong | $\frac12$"),
            "8: this wrong option is worth 0,5",
            choice("right | 0,5", "wrong | 2"),
        ),
        (
            choice("right | 0,5", "wrong | 0,50"),
            "8: this wrong option",
            choice("right | 0,5", "wrong | 0,50 <!--!-->"),
        ),
        (
            choice("right | 1/2", "wrong | $2/4$"),
            "8: this wrong option",
            choice("right | 1/2 m", "wrong | 2/4 s"),
        ),
        (
            with_mistakes("2 + 2", "2 * 2"),
            "10: this mistake has the value of `2 + 2`",
            with_mistakes("4", "5"),
        ),
        (
            with_mistakes("n + n", "2 * n", options="draw: n in (2, 3)"),
            "10: this mistake has the value of `n + n`",
            with_mistakes("n + n", "n * n", options="draw: n in (2, 3)"),
        ),
        (question("1", text=" "), "1: this exercise has no statement", question("1", text="$x$")),
        (choice("right | a", "wrong | b").replace("Lequel ?", ""), "1: this exercise has no statement", ""),
        (
            question("1", solution="<!-- à écrire -->"),
            "6: this solution is empty",
            question("1", solution="![](a.png)"),
        ),
    ],
)
def test_an_exercise_that_proves_nothing_is_a_doubt(convert, text, expected, mended):
    page = convert(text)
    assert (page.problems, [note[: len(expected)] for note in page.notes]) == ([], [expected])
    page = convert(mended)
    assert (page.problems, page.notes) == ([], [])
