"""A lab from end to end, as a student goes through it; and the figure in which she types."""

import re
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

from harness.labs import cells_of
from harness.reader import LESSON_5, Cell, Figure

HERS = "def transmettre(n):\n    for p, pente in n.parents: p.derivee += n.derivee * pente"


def adopt(cell):
    cell.root.get_by_text("Solution", exact=True).click()
    cell.press("Continuer avec cette solution")


def test_she_goes_on_from_our_solutions_and_her_program_runs_in_a_plain_python(page, host):
    page.goto(host.url + LESSON_5)
    written = cells_of("derivation-automatique")
    cells = [Cell(page, rank) for rank in range(len(written))]
    first, second, *others = (cell for cell, text in zip(cells, written, strict=True) if text.tests)
    circle = cells[-3]
    circle.run()
    expect(circle.status.get_by_role("link")).to_have_attribute("href", f"#{first.root.get_attribute('id')}")
    first.write("# Mon essai")
    second.write(HERS)
    for cell in (first, *others):
        adopt(cell)
    page.reload()
    expect(circle.run()).to_contain_text("points nouveaux bien classés")
    expect(cells[-1].run().locator("[role=img]")).to_have_count(1)
    second.run()
    expect(page.locator("lesson-progress summary").first).to_contain_text(
        re.compile(r"justes\s: 1 ")
    )  # Hers alone.

    expect(page.get_by_role("button", name="Enregistrer mon programme")).to_have_count(1)
    with page.expect_download() as saved:
        cells[-1].press("Enregistrer mon programme")
    program = Path(saved.value.path())
    printed = subprocess.run(
        [sys.executable, "-IS", "-Xutf8", program], capture_output=True, check=True
    ).stdout
    assert (saved.value.suggested_filename, HERS in program.read_text("utf-8")) == ("derivation.py", True)
    assert circle.output.inner_text().strip() in printed.decode()

    first.press("Reprendre mon code précédent")
    first.holds("# Mon essai")


def test_the_graph_follows_each_key_and_a_link_keeps_even_an_empty_line(visit):
    figure = Figure(visit(LESSON_5 + "figure-graph.html"), "graph")
    line = figure.root.get_by_label("Votre calcul")
    figure.button("Lecture").click()  # It is at its end, and starts again.
    figure.shows(result="?")
    figure.button("Pause").click()
    line.fill("")
    expect(figure.root).to_contain_text("inachevé")
    figure.page.reload()
    expect(line).to_have_value("")
    line.press_sequentially("x*x+x")
    line.press("Enter")
    figure.shows(dx="?")
    figure.type(step="16", x="3")
    figure.shows(result="12", dx="7")
    expect(figure.field("step")).to_have_value("4")
    line.fill("<img src=x>")
    expect(figure.root).to_contain_text("« < » n’est pas attendu")
