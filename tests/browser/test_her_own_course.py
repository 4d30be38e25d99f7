"""A teacher's own course in the browser: her setup's figures, her data, numpy, and her notebooks."""

import re

import pytest
from playwright.sync_api import expect

from harness.courses import NUMPY, block, code_cell, config, notebook, shown, text_cell
from harness.reader import PATIENCE_MS, Cell, Figure, python_workers
from harness.server import Host
from harness.sites import OPTIMISING, build, write_files

FIGURE = """from lesson_core.kit import Plot, Readout, Slider, View, figure
{start}

@figure("somme", "Somme", {{"k": Slider("k", 0, 5000, step="0.5", default=1)}})
def somme(k):
    plot = Plot((0, 3), (0, 10))
    plot.scatter({points})
    return View("Une somme.", plot, Readout("total", "Total", {total}))"""
SHOWN = "/// figure | somme\n///\n"
PLAIN = FIGURE.format(
    start='rows = [[float(x) for x in line.split(",")] for line in open("data/mesures.csv")]',
    points="rows",
    total="k * sum(y for _, y in rows)",
)
WITH_NUMPY = FIGURE.format(
    start='import numpy as np\nrows = np.loadtxt("data/mesures.csv", delimiter=",")',
    points="rows",
    total="(k * rows[:, 1]).sum() + np.int32(1000)",
)
ATTACK = "<img src=x onerror='window.ran=1'><script>window.ran=1</script><b>gras</b>"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9" onload="top.ran=1"/>'
FILES = {
    "mkdocs.yml": config(f"requirements: [{NUMPY}]", "notebooks: ['*.ipynb']"),
    "docs/index.md": "# Accueil",
    "docs/tp/simple.md": block("setup", PLAIN) + SHOWN + "\n/// figure | slice\n///",
    "docs/tp/numpy.md": block("setup", WITH_NUMPY) + SHOWN,
    "docs/tp/cellules.md": block("python", "print(1)") + block("python", "print(6 * 7)", "code: hidden"),
    "docs/tp/data/mesures.csv": "1,2\n2,5\n",
    "docs/tp/data/été #1.txt": "chaud",
    "docs/tp/carnet.ipynb": notebook(
        text_cell("# Carnet"),
        code_cell("import numpy as np\nx = np.loadtxt('data/mesures.csv', delimiter=',')"),
        code_cell("def à_faire(): return inconnu\nà_faire()", tags=("raises-exception",)),
        code_cell("int(x.sum())"),
    ),
    "docs/tp/fixe.ipynb": notebook(
        code_cell("import torch", shown({"text/html": ATTACK}), shown({"image/svg+xml": SVG}))
    ),
}


@pytest.fixture(scope="module")
def her_site(tmp_path_factory):
    return build(write_files(tmp_path_factory.mktemp("hers"), FILES), **OPTIMISING)


@pytest.fixture
def host(her_site):
    with Host(her_site, "/cours/") as server:
        yield server


def fetched(host, pattern):
    return [path for path, _ in host.served if re.search(pattern, path)]


@pytest.mark.parametrize(("name", "total", "wheels"), [("simple", "10,5", 0), ("numpy", "1 010,5", 1)])
def test_a_setups_figure_is_live_with_its_data_and_only_its_wheels(visit, host, name, total, wheels):
    page = visit(f"tp/{name}/")
    figure = Figure(page, "somme")
    figure.type(k="1,5")
    figure.shows(total=re.compile(total.replace(" ", r"\s")))
    assert (len(fetched(host, "mesures.csv")), len(fetched(host, "/wheels/"))) == (1, wheels)
    assert not fetched(host, "txt$")


def test_a_setups_figure_is_live_on_a_page_of_its_own(visit):
    figure = Figure(visit("tp/simple/figure-somme.html"), "somme")
    figure.type(k="3")
    figure.shows(total="21")


def test_a_figure_whose_data_does_not_come_says_so_and_can_try_again(page, host):
    host.faults["*.csv"] = lambda reply: setattr(reply, "body", b"<html>Proxy</html>")
    # The worker is left running, so that an error which escapes it is always seen.
    page.add_init_script("Worker.prototype.terminate = function () { this.onmessage = this.onerror = null; }")
    page.goto(host.url + "tp/simple/")
    figure = Figure(page, "somme").becomes("error")
    host.faults.clear()
    figure.button("Réessayer").click()
    figure.becomes("live")


def test_a_cell_fetches_a_file_only_when_it_opens_it(page, host):
    page.goto(host.url + "tp/cellules/")
    cell = Cell(page)
    expect(cell.run("import os\nprint(os.path.getsize('data/mesures.csv'))")).to_have_text("8")
    assert not fetched(host, "/data/")
    for _ in range(2):  # The first run's change is forgotten.
        code = "print(open('data/été #1.txt').read())\nopen('data/été #1.txt', 'w').write('')"
        expect(cell.run(code)).to_have_text("chaud 0")
    assert len(fetched(host, "/data/")) == 1
    expect(cell.run("open('mesure.csv')")).to_contain_text("Vouliez-vous dire : data/mesures.csv")
    expect(cell.run("open('cellules.md')")).to_contain_text("n’existe pas dans ce cours")
    expect(Cell(page, 1).output).to_have_text("42")
    expect(Cell(page, 1).editor).to_be_hidden()


def test_a_notebooks_cell_runs_those_above_it_even_past_one_that_is_meant_to_fail(page, host):
    page.goto(host.url + "tp/carnet/")
    first, _, last = (Cell(page, rank) for rank in range(3))
    expect(last.output).to_have_text("10")
    assert not python_workers(page)
    page.evaluate("""() => {
      window.said = [];
      const note = () => document.querySelectorAll("[role=status]").forEach((s) => said.push(s.textContent));
      new MutationObserver(note).observe(document.body, { subtree: true, childList: true });
    }""")
    first.write("import numpy as np\nx = 10 * np.loadtxt('data/mesures.csv', delimiter=',')")
    last.press("Exécuter")
    expect(last.output).to_have_text("100", timeout=PATIENCE_MS)
    assert any(
        re.match(r"Téléchargement de numpy \(\d,\d\sMo\)… \d+\s%", text) for text in page.evaluate("said")
    )


def test_a_fixed_notebooks_saved_outputs_run_no_script(page, host):
    page.goto(host.url + "tp/fixe/")
    expect(page.locator(".lesson-output b")).to_have_text("gras")
    page.wait_for_function("document.querySelector('.lesson-output img').naturalWidth === 9")
    assert page.evaluate("window.ran") is None
