"""A page's Python opens what the site publishes, and nothing else."""

import re
from unicodedata import normalize

import pytest

from harness.courses import block, config
from harness.sites import build, try_build, write_files

HIDDEN = [
    "lecon.md",
    "../index.md",
    "brouillon.csv",
    "exclu.csv",
    ".cache.csv",
    "../../secret.txt",
    "../../mkdocs.yml",
    "/docs/../secret.txt",
]
SETTINGS = config(more="draft_docs: brouillon.csv\nexclude_docs: exclu.csv\n")


def test_cells_setups_and_checks_read_the_same_files_and_only_those(tmp_path):
    cell = f"""import os
from pathlib import Path
print(open("données/été.csv").read(), open("../haut.txt").read(), end=" ")
print(Path("a.bin").read_bytes() == bytes(range(256)))
print(sorted(os.listdir()), list(filter(os.path.exists, {[*HIDDEN, str(tmp_path / "secret.txt")]})))
from outils import G
print(G)"""
    page = block("setup", 'n = int(open("données/été.csv").read())') + block("python", cell)
    page += '41<!--= n --> et 7<!--= int(open("../haut.txt").read()) -->'
    files = {
        "docs/tp/lecon.md": page,
        normalize("NFD", "docs/tp/données/été.csv"): "41",
        "docs/haut.txt": "7",
    }
    files |= {f"docs/tp/{name}": "x" for name in ("brouillon.csv", "exclu.csv", ".cache.csv")}
    files |= {"docs/tp/a.bin": bytes(range(256)), "docs/tp/outils.py": "G = 9.81", "docs/index.md": "# A"}
    site = build(write_files(tmp_path, {**files, "secret.txt": "x", "mkdocs.yml": SETTINGS}))
    html = (site / "tp/lecon/index.html").read_text(encoding="utf-8").replace("&#39;", "'")
    assert "\n41 7 True\n['a.bin', 'données', 'outils.py'] []\n9.81\n" in html
    (index,) = site.glob("assets/lesson/**/files.*.json")
    assert not re.search("brouillon|exclu|cache|secret|lecon", index.read_text(encoding="utf-8"))


def test_an_edit_of_a_file_that_was_read_or_missed_changes_the_answers(tmp_path):
    exists = 'int(__import__("os").path.exists("b.txt"))'
    page = block("setup", 'n = int(open("a.txt").read())') + block(
        "python", 'print("cellule", open("a.txt").read())'
    )
    page += f'\nValeurs <!--=> n -->, <!--=> int(open("a.txt").read()) -->, <!--=> {exists} -->.'

    def shown(files):
        html = (build(write_files(tmp_path, files)) / "index.html").read_text(encoding="utf-8")
        return re.findall(r"cellule \d|Valeurs \d.*?\.", html)

    assert shown({"mkdocs.yml": config(), "docs/index.md": page, "docs/a.txt": "1"}) == [
        "cellule 1",
        "Valeurs 1, 1, 0.",
    ]
    assert shown({"docs/a.txt": "2"}) == ["cellule 2", "Valeurs 2, 2, 0."]
    assert shown({"docs/b.txt": ""}) == ["cellule 2", "Valeurs 2, 2, 1."]


@pytest.fixture(scope="module")
def messages(tmp_path_factory):
    pages = {
        "proche": block("python", 'open("mesure.csv")'),
        "exclu": block("setup", 'open("exclu.csv")'),
        "gros": '1<!--= len(open("gros.bin").read()) -->',
        "excel": block("python", 'open("excel.csv").read()'),
        "ecrit": block("setup", 'open("data/mesures.csv", "w").write("9")') + "# A",
        "lit": '1<!--= int(open("data/mesures.csv").read()) -->',
    }
    files = {f"docs/{name}.md": text for name, text in pages.items()} | {"mkdocs.yml": SETTINGS}
    files |= {"docs/data/mesures.csv": "1", "docs/exclu.csv": "1", "docs/excel.csv": "é;è".encode("cp1252")}
    folder = write_files(tmp_path_factory.mktemp("data"), files | {"docs/gros.bin": bytes(20_000_001)})
    said = try_build(folder).stderr
    assert (folder / "docs/data/mesures.csv").read_text() == "1"
    return dict(re.findall(r"WARNING -  docs/(\w+)\.md:(.*)", said))


@pytest.mark.parametrize(
    ("page", "said"),
    [
        ("proche", "3: the cell fails with FileNotFoundError.*did you mean 'data/mesures.csv'"),
        ("exclu", "3: the setup fails with FileNotFoundError.*only what the site publishes"),
        ("gros", "1: .*passes 20 MB"),
        ("excel", "3: the cell fails with UnicodeDecodeError.*cp1252"),
    ],
)
def test_a_file_that_cannot_be_read_has_its_message(messages, page, said):
    assert re.match(said, messages[page])


def test_what_one_page_writes_reaches_no_other(messages):
    assert not {"ecrit", "lit"} & messages.keys()
