"""What a student is told when she runs her code."""

import json

import pytest

from lesson_core.cells.run import run
from lesson_core.cells.tracebacks import own_traceback
from lesson_core.kit.host import handle


def reply(code, tests=None, listener=id):
    return json.loads(handle(json.dumps({"code": code, "tests": tests}), listener))


def hints(code, tests=None):
    return [" ".join(trouble["hint"].split()) for trouble in reply(code, tests)["troubles"]]


@pytest.mark.parametrize(
    ("code", "hint"),
    [
        ("taux = 0,4\nx = 1\nx - taux * 2", "Ligne 1 : en Python, 0,4 désigne deux nombres"),
        ("x = 1\ntaux = 0,05", "Ligne 2 : en Python, 0,05 désigne"),
        ("point = (0,4)\n1 - point", "Ce calcul porte sur une liste"),
        ("Dense([[1, 2]])", "Après les poids, Dense attend la liste des biais"),
        ("Dense([[1, 2]], 0)", "Après les poids, Dense attend la liste des biais"),
        (
            "Dense([[1], [2]], [0])",
            "Il faut un biais par ligne de la matrice des poids : 2 ici, et vous en donnez 1",
        ),
        ("Dense([1, 2], [0, 0])", "Les poids forment une liste de lignes"),
        (
            "Dense([[1, 2]], [0])([1])",
            "Cette couche attend une entrée de taille 2, et la vôtre est de taille 1",
        ),
        ("Dense([[1]], [0], 'rellu')", "Cette fonction d’activation est inconnue"),
        ("Network([Dense([[1]], [0]), Dense([[1, 2]], [0])])", "Chaque ligne de poids de la couche 2 doit"),
        ("Network(Dense([[1]], [0]))", "Network attend une liste de couches"),
        ("Dense([[1]], [0])(3)", "Il faut ici une liste de nombres"),
        ("input('Nom ? ')", "input() ne peut pas"),
        ("if True:\nprint(1)", "Après une ligne qui finit par un deux-points"),
        ("for i in range(3)\n    pass", "Il manque un deux-points"),
        ("print((1)", "Une parenthèse"),
        ("x = 3 − 1", "Python ne connaît pas le caractère « − »"),
        ("x = 1\n2x", "Il manque peut-être un signe *"),
        ("print(Taux)", "Le nom « Taux » n’existe pas"),
        ("def f(): pass\nf() + 1", "Une valeur vaut None"),
        ("1.5 ^ 2", "En Python, une puissance"),
        ("'a' + 1", "Ce calcul mélange"),
        ("[1][1]", "Cet indice"),
        ("import math\nmath.log(0)", "Cette fonction n’est pas définie"),
        ("x = 0,5\nprint(x * 2)", "Ligne 1 : en Python, 0,5 désigne"),
        ("W = [[1]]\nW[0, 0]", "Dans une liste de listes"),
        ("if 1:\n    pass\nelse if 2:\n    pass", "En Python, « else if »"),
        ("max = 3\nmax(1, 2)", "Une de vos variables s’appelle peut-être « max »"),
        ("x = [1]\nx(0)", "Pour prendre un élément"),
        ("lambda = 0.1", "« lambda » est un mot réservé"),
        ("return 1", "return doit"),
        ("x\u00a0= 1", "Cette ligne contient un caractère invisible"),
        ("x = ...\nx + 1", "Il reste des points de suspension"),
        ("for i in 3: pass", "Pour répéter n fois"),
        ("float('0,5')", "float attend un point"),
        ("await f()", "await et asyncio ne fonctionnent pas"),
        ("import numpy\nif numpy.ones(2): pass", "Un tableau n’est ni vrai ni faux"),
        ("import pandaz", "Le module « pandaz »"),
        ("def f(): f()\nf()", "Une fonction s’appelle elle-même"),
    ],
)
def test_a_beginners_error_gets_a_hint(code, hint):
    prelude = "from lesson_core import *; " if "Dense" in code else ""
    (given,) = hints(prelude + code)
    assert given.startswith(hint)


def test_output_is_passed_on_before_the_program_ends():
    heard = []
    reply("print('début', end='')\nraise KeyboardInterrupt", listener=heard.append)
    assert [json.loads(piece) for piece in heard] == [{"text": "début"}]


def test_endless_output_is_said_to_be_cut():
    assert reply("while True: print(1)")["cut"]


def test_exit_shows_its_text():
    assert reply("import sys\nsys.exit('taux invalide')")["output"] == "taux invalide\n"


def test_doctest_and_unittest_find_the_programs_tests():
    doctest = "def f():\n    '>>> f()\\n1'\n    return 2\nimport doctest\ndoctest.testmod()"
    assert "failed=1, attempted=1" in reply(doctest)["output"]
    unittest = "import unittest\nclass T(unittest.TestCase):\n    def test_a(self): pass\nunittest.main()"
    assert "Ran 1 test" in reply(unittest)["output"]


TESTS = 'assert f(0) == 0\nassert f(2) == 4, "Le double de 2."\nassert f(3) == 6'


def test_every_failing_test_is_told_with_the_value_that_it_got():
    code = "def f(x): return x"
    assert (reply(code, TESTS)["tests"], reply(code, TESTS)["passed"]) == (3, 1)
    assert hints(code, TESTS) == [
        "Le double de 2. Ici, f(2) vaut 2.",
        "Ce test échoue : f(3) == 6. Ici, f(3) vaut 3.",
    ]


def test_it_is_her_own_call_that_is_told_with_the_values_that_it_had():
    tests = "for n in (2, 3):\n    assert abs(f(n) - n * n) < 1e-9, 'Le carré.'"
    assert hints("def f(x): return 2 * x", tests) == ["Le carré. Ici, f(3) vaut 6."]
    assert hints("def f(x): return x ^ 2", tests)[0].startswith("En Python, une puissance")
    assert hints("y = 3", "assert y == 4, 'Non.'") == ["Non. Ici, y vaut 3."]
    assert "manque-t-il un return" in hints("def f(x): x", TESTS)[0]


def test_an_error_under_several_tests_is_told_once_at_her_own_line():
    (trouble,) = reply("def f(x):\n    return x / 0", TESTS)["troubles"]
    assert "line 2, in f" in trouble["text"]
    assert "assert" not in trouble["text"]


@pytest.mark.parametrize("code", ["raise SystemExit", "def f(x): raise SystemExit", "def f(x): assert x < 0"])
def test_leaving_early_passes_no_test(code):
    assert reply(code, TESTS)["passed"] == 0


def test_a_test_that_raises_still_shows_its_message_and_its_call():
    (told,) = hints("def f(x): return 8 // (x - 2) * 0 + 2 * x", TESTS)
    assert told == "Le double de 2. Ici, f(2) provoque une erreur. Ce calcul divise par zéro."
    (told,) = hints("def f(x): pass", "assert f(1) + 1 == 3, 'Deux.'")
    assert told.startswith("Deux. Ici, f(1) vaut None")


@pytest.mark.parametrize(
    ("code", "shown"),
    [
        ('for i in range(1000): print(f"\\r{i} sur 1000, patientez", end="")', "999 sur 1000, patientez"),
        ('print("a\\nbcd\\rX\\r\\ne")', "a\nXcd\ne\n"),
        ('print("long\\r\\x1b[Kok")', "ok\n"),
        ('print("\\x1b[1;31mrouge\\x1b[0m ab\\bc")', "rouge ac\n"),
    ],
)
def test_output_is_overwritten_as_in_a_terminal(code, shown):
    heard, seen = [], ""
    result = reply(code, listener=heard.append)
    for piece in map(json.loads, heard):
        seen = (seen[: seen.rfind("\n") + 1] if "again" in piece else seen) + piece["text"]
    assert (result["output"], seen, result["cut"]) == (shown, shown, False)


def test_an_endless_progress_bar_is_cut_too():
    assert reply('while True: print("\\r" + "." * 500, end="")')["cut"]


@pytest.mark.parametrize(
    ("written", "shown"), [("abc\b\bX", "aXc"), ("abc\r\b\bX", "Xbc"), ("abc\rXY", "XYc"), ("a\n\bb", "a\nb")]
)
def test_the_cursor_moves_as_in_a_terminal_and_stops_at_the_margin(written, shown):
    assert run(f"print({written!r}, end='')").pieces == [{"text": shown}]


@pytest.mark.parametrize(("middle", "passed"), [("assert 1 / 0", 2), ("y = 1 / 0", 1)])
def test_the_tests_go_on_after_a_failed_test_but_not_after_a_failed_preparation(middle, passed):
    result = run("x = 1", f"assert x\n{middle}\nassert x")
    assert (result.passed, [str(failure.error) for failure in result.failures]) == (
        passed,
        ["division by zero"],
    )


def test_only_shared_runs_see_each_others_variables():
    run("kept_between_runs = 1", shared=True)
    run("kept_between_runs = 2")
    assert run("kept_between_runs", shared=True).pieces == [{"text": "1\n"}]
    assert str(run("kept_between_runs").error) == "name 'kept_between_runs' is not defined"


def test_an_error_in_an_earlier_shared_cell_quotes_that_cells_line():
    run("def inverse(x):\n    return 1 / x", shared=True)
    told = own_traceback(run("y = 0\ninverse(y)", shared=True).error)
    assert '"<cellule>", line 2, in inverse\n    return 1 / x' in told


@pytest.mark.parametrize(
    ("code", "output"),
    [("print('é')\n1 + 1", "é\n2\n"), ("", ""), ("print(1); raise SystemExit", "1\n"), ("x = 1", "")],
)
def test_output(code, output):
    result = reply(code)
    assert (result["output"], result["raised"]) == (output, False)


def test_each_run_starts_afresh():
    run("x = 1")
    assert repr(run("x").error) == """NameError("name 'x' is not defined")"""


def test_a_traceback_shows_only_the_readers_lines():
    output = reply("from lesson_core import Dense\nprint('avant')\nDense([[1]], [0, 0])")["output"]
    assert output.startswith('avant\nErreur :\n  File "<cellule>", line 3')
    assert "Dense([[1]], [0, 0])" in output
    assert output.count("File") == 1


def test_endless_output_stops_the_program():
    output = reply("while True:\n try: print('a' * 99)\n except Exception: pass")["output"]
    assert output.endswith("le programme a été arrêté.]")
    assert len(output) < 10_100
