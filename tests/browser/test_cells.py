"""Cells: the editor, the output, the tests, shared variables and wheels."""

import re

import numpy
import pytest
from playwright.sync_api import expect

from harness.reader import ON_CELLS, PATIENCE_MS, PHONE, Cell, Figure, all_live, python_workers
from harness.sites import try_build, write_files


@pytest.fixture
def cells(page, host):
    """A plain one, an exercise, two that share their variables, and one for numpy."""
    page.goto(host.url + ON_CELLS)
    return [Cell(page, rank) for rank in range(5)]


@pytest.fixture(scope="module")
def started_cells(lasting_page):
    """The same, on a page that several tests share: a cell's Python takes seconds to start."""
    page = lasting_page(ON_CELLS)
    return [Cell(page, rank) for rank in range(5)]


def fetched(host, pattern):
    return [path for path, _ in host.served if re.search(pattern, path)]


def test_a_cell_runs_in_its_own_worker_with_the_whole_library(visit, host):
    page = visit()
    cell = Cell(page)
    expect(cell.output).to_have_text("sortie : -0.15\ncoude en x1 = -6.0\ncoude en x1 = -4.0")
    assert not fetched(host, "python_stdlib|editor|cells.js|wheels")
    code = "import statistics, lesson_core\nprint('<b>', statistics.mean([1, lesson_core.relu(4)]))"
    expect(cell.run(code)).to_have_text("<b> 2.5")
    assert len(python_workers(page)) == 2
    expect(cell.run("x = 1\nx / 0")).to_contain_text("line 2, in <module>\n    x / 0")
    expect(cell.status).to_have_text("Interrompu par une erreur.")
    expect(cell.run("while True: print('a')")).to_contain_text("Sortie trop longue")
    expect(cell.status).to_contain_text("Programme interrompu")
    cell.run("for i in range(40): print(i)\n[][0]")
    expect(cell.output.get_by_text("IndexError")).to_be_in_viewport()
    expect(cell.output.get_by_text("Cet indice sort")).to_be_in_viewport()


def test_output_shows_as_it_comes_and_outlasts_a_stop_and_edits_survive_a_reload(visit):
    page = visit()
    cell = Cell(page)
    cell.write("print('début')\nwhile True: pass")
    cell.press("Exécuter")
    expect(cell.output).to_have_text("début", timeout=PATIENCE_MS)
    expect(cell.status).to_have_text("Exécution…")
    Figure(page, "slice").type(x1="-5")
    Figure(page, "slice").shows(output="0,05")
    cell.press("Arrêter")
    expect(cell.status).to_have_text("Programme arrêté.")
    expect(cell.output).to_have_text("début")
    expect(cell.run("6 * 7")).to_have_text("42")
    page.reload()
    all_live(page)
    cell.holds("6 * 7")
    expect(cell.status).to_contain_text("Code modifié")


def test_a_run_leaves_nothing_to_the_next(started_cells):
    cell = started_cells[0]
    cell.run("import math, lesson_core\nmath.pi = lesson_core.relu = x = 3\nopen('a', 'w').write('b')")
    code = "import math, os, lesson_core\n"
    code += "print(math.pi > 3, lesson_core.relu(-1), 'x' in dir(), os.path.exists('a'))"
    expect(cell.run(code)).to_have_text("True 0 False False")
    draws = {cell.run("import random\nrandom.random()").inner_text() for _ in range(2)}
    assert len(draws) == 2
    deep = "import functools\n@functools.cache\ndef f(n): return n and 1 + f(n - 1)\nprint(f({}))"
    expect(cell.run(deep.format(400))).to_have_text(re.compile(r"^400\s*$|RecursionError"))
    expect(cell.run(deep.format(10**5))).to_contain_text("RecursionError")
    expect(cell.run("1 + 1")).to_have_text("2")


def test_an_exercise_is_judged_by_its_tests_and_keeps_its_verdict(cells, page):
    cell = cells[1]
    for code, verdict, told in [
        ("def carre(x) return", "unreadable", "SyntaxError"),
        ("def carre(x): return 3 * x", "wrong", "Un carré n’est jamais négatif. Ici, carre(-2) vaut -6."),
        ("def carre(x): return x ** 2", "right", "Tous les tests ont réussi"),
    ]:
        cell.run(code)
        expect(cell.root).to_have_attribute("data-verdict", verdict)
        expect(cell.root).to_contain_text(told)
    page.reload()
    expect(cell.root).to_have_attribute("data-verdict", "right")
    cell.write("carre = 1")
    expect(cell.root).not_to_have_attribute("data-verdict", "right")


def test_a_cell_gets_the_variables_of_those_that_share_with_it_and_draws(started_cells):
    alone, _, first, second, _ = started_cells
    curve = second.output.locator("path.line")
    built = curve.get_attribute("d")
    second.run()
    expect(curve).to_have_attribute("d", built)
    first.write("from lesson_core import sigmoid\nraideur = 9")
    second.run()
    expect(curve).not_to_have_attribute("d", built)
    expect(alone.run("raideur")).to_contain_text("NameError")
    first.write("1 / 0")
    second.run()
    expect(second.status).to_contain_text("Une cellule précédente")


def test_numpy_comes_only_when_a_cell_imports_it(cells, host):
    cells[0].run()
    assert not fetched(host, "/wheels/")
    expect(cells[4].run()).to_have_text("[0.7 1. ]")
    code = (
        "import numpy as np\nprint(np.random.default_rng(1).integers(99, size=4), np.linalg.det(np.eye(2)))"
    )
    for _ in range(2):
        expect(cells[0].run(code)).to_have_text(f"{numpy.random.default_rng(1).integers(99, size=4)} 1.0")
    assert len(fetched(host, "/wheels/")) == 1


def test_a_wheel_that_fails_to_come_is_said_and_tried_again(cells, host):
    host.faults["*/wheels/*"] = lambda reply: setattr(reply, "body", b"<html>Proxy</html>")
    cells[4].run()
    expect(cells[4].status).to_contain_text("téléchargé")
    host.faults.clear()
    expect(cells[4].run()).to_have_text("[0.7 1. ]")


def test_the_editor_colours_indents_undoes_and_lets_the_keyboard_go(cells, page):
    cell = cells[0]
    cell.write("")
    page.keyboard.type("if 1:\npass")
    cell.holds("if 1:\n    pass")
    expect(cell.editor.locator(".k")).to_have_text(["if", "pass"])
    expect(cell.root.locator(".cm-lineNumbers")).to_contain_text("12")
    page.keyboard.press("Tab")
    assert cell.root.locator(".cm-line").last.text_content() == " " * 8 + "pass"
    page.keyboard.press("Control+z")
    assert cell.root.locator(".cm-line").last.text_content() == " " * 4 + "pass"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(cell.root.get_by_role("button", name="Exécuter")).to_be_focused()


def test_a_phone_does_not_zoom_and_the_text_area_serves_if_the_editor_fails(new_page, host):
    page = new_page(**PHONE)
    page.goto(host.url + ON_CELLS)
    host.faults["*/editor.*"] = lambda reply: setattr(reply, "status", 404)
    first, second = Cell(page), Cell(page, 1)
    first.editor.fill("6 * 7")
    expect(first.run()).to_have_text("42")
    host.faults.clear()
    second.write("x")
    for cell in (first, second):
        expect(cell.editor).to_have_css("font-size", "16px")


def test_a_cell_that_needs_an_event_loop_fails_in_the_build_as_it_does_for_the_reader(
    started_cells, tmp_path
):
    code = "import asyncio\nasyncio.run(asyncio.sleep(0))"
    files = {
        "mkdocs.yml": "site_name: A\nplugins: [lesson]",
        "docs/a.md": f"/// python\n```\n{code}\n```\n///",
    }
    failure = re.search(
        r"a.md:4: the cell fails with (RuntimeError: .{30})", try_build(write_files(tmp_path, files)).stderr
    )
    expect(started_cells[0].run(code)).to_contain_text(failure[1], timeout=PATIENCE_MS)
    expect(started_cells[0].output).to_contain_text("await et asyncio ne")


def test_numpys_integers_are_as_the_pages_say(started_cells):
    code = "import numpy as np\nprint(np.arange(1, 100001).sum(), np.arange(1, 100001, dtype=np.int64).sum())"
    expect(started_cells[0].run(code)).to_have_text(f"{5000050000 % 2**32} 5000050000")


def test_a_cell_says_that_it_waits_for_another_and_can_stop_it(started_cells):
    looping, waiting, *_ = started_cells
    looping.write("print('début')\nwhile True: pass")
    looping.press("Exécuter")
    expect(looping.output).to_have_text("début", timeout=PATIENCE_MS)
    waiting.write("def carre(x): return x * x")
    waiting.press("Exécuter")
    expect(waiting.status).to_contain_text("une autre cellule s’exécute")
    waiting.press("Arrêter")
    expect(looping.status).to_have_text("Programme arrêté.")
    expect(waiting.status).to_contain_text("Tous les tests ont réussi", timeout=PATIENCE_MS)


def test_a_compiled_module_of_the_library_keeps_its_help_and_its_source(started_cells):
    code = "import fractions, inspect\nF = fractions.Fraction\n"
    code += (
        "print(fractions.__file__[-4:], F.__doc__[:21], inspect.getsource(F.limit_denominator).split()[1])"
    )
    expected = ".pyc This class implements limit_denominator(self,"
    expect(started_cells[0].run(code)).to_have_text(expected)


def test_a_progress_bar_keeps_to_one_line(started_cells):
    code = "print('a')\nfor i in range(1000): print(f'\\r\\x1b[32m{i} sur 1000, patientez\\x1b[0m', end='')"
    assert started_cells[0].run(code).inner_text().strip() == "a\n999 sur 1000, patientez"
    expect(started_cells[0].status).to_have_text("Terminé.")


def test_the_editor_leaves_ctrl_alt_to_a_french_keyboard(cells):
    cells[0].write("x")
    is_left = "(editor, key) => editor.dispatchEvent(new KeyboardEvent('keydown', {key, ...%s}))"
    modifiers = "{ctrlKey: true, altKey: true, bubbles: true, cancelable: true}"
    assert [key for key in "\\[]{}|#@`" if not cells[0].editor.evaluate(is_left % modifiers, key)] == []


def test_on_a_phone_long_lines_are_wrapped_before_the_editor_comes(new_page, host):
    page = new_page(**PHONE)
    page.goto(host.url + ON_CELLS)
    overflows = (
        "areas => areas.map(a => a.scrollWidth > a.clientWidth || a.scrollHeight > a.clientHeight + 1)"
    )
    assert page.locator("lesson-cell textarea").evaluate_all(overflows) == [False] * 6
