import pytest

from lesson_core.kit.cell import run_cell


@pytest.mark.parametrize(
    ("code", "output"),
    [("print('é')\n1 + 1", "é\n2\n"), ("", ""), ("print(1); raise SystemExit", "1\n"), ("x = 1", "")],
)
def test_output(code, output):
    assert run_cell(code) == (output, None)


def test_each_run_starts_afresh():
    run_cell("x = 1")
    assert repr(run_cell("x").error) == """NameError("name 'x' is not defined")"""


def test_a_traceback_shows_only_the_readers_lines():
    output = run_cell("from lesson_core import Dense\nprint('avant')\nDense([[1]], [0, 0])").output
    assert output.startswith('avant\nErreur :\n  File "<cellule>", line 3')
    assert "Dense([[1]], [0, 0])" in output
    assert output.count("File") == 1


def test_endless_output_stops_the_program():
    output = run_cell("while True:\n try: print('a' * 99)\n except Exception: pass").output
    assert output.endswith("le programme a été arrêté.]")
    assert len(output) < 10_100
