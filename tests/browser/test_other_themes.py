"""A course outlives Material and MkDocs, and speaks its own language."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from harness.reader import PATIENCE_MS, Figure
from harness.server import Host
from harness.sites import ROOT, write_files

MORE = """
/// figure | slice
///

/// question | 1 / 4
Un quart ?

//// solution
0,25<!--= 1 / 4 -->
////
///

/// python
```python
print({"couche", "poids", "biais", "neurone", "perte", "gradient"}, sum([0.1] * 10))
```
///
"""


def built(folder, builder, theme, search="search", **environment):
    shutil.copytree(ROOT / "examples/parabola", folder, dirs_exist_ok=True)
    config, page = ((folder / name).read_text(encoding="utf-8") for name in ("mkdocs.yml", "docs/index.md"))
    write_files(
        folder,
        {
            "mkdocs.yml": config.replace("material", theme).replace("- search", f"- {search}"),
            "docs/index.md": page + MORE,
        },
    )
    command = [sys.executable, "-m", builder, "build", "--strict", "--config-file", "mkdocs.yml"]
    result = subprocess.run(
        command, cwd=folder, env=os.environ | environment, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    return folder / "site"


@pytest.mark.parametrize(
    ("builder", "theme", "language"),
    [
        ("properdocs", "material", "fr"),
        ("mkdocs", "mkdocs", "fr"),
        ("mkdocs", "{name: material, language: en}", "en"),
    ],
)
def test_it_builds_and_goes_live(page, tmp_path, builder, theme, language):
    mark, check, right, run, done, refusal = {
        "fr": (",", "Vérifier", "C’est juste", "Exécuter", "Terminé.", "entre −2 et 2, par pas de 0,1"),
        "en": (".", "Check", "That’s right", "Run", "Done.", "from −2 to 2, in steps of 0.1"),
    }[language]
    with Host(built(tmp_path, builder, theme)) as host:
        page.goto(host.url)
        expect(page.locator("html")).to_have_attribute("lang", language)
        own, ours = Figure(page, "parabola"), Figure(page, "slice")
        own.input("a").press("ArrowRight")
        own.shows(y=f"2{mark}4")
        expect(own.field("a")).to_have_value(f"0{mark}6")
        own.type(a="9")
        own.field("a").press("Enter")
        expect(own.alert).to_contain_text(refusal)
        ours.type(x1="-5")
        ours.shows(output="0,05")
        assert ours.plot.bounding_box()["height"] == 310

        page.locator("lesson-question input").fill("0,25")
        page.get_by_role("button", name=check, exact=True).click()
        expect(page.locator("lesson-question [role=status]")).to_contain_text(right)

        # What the build printed, the order of a set included, is what the reader gets.
        at_build_time = page.get_by_role("log").inner_text()
        assert re.fullmatch(r"\{.*\} 1\.0\n", at_build_time)
        page.get_by_role("button", name=run, exact=True).click()
        expect(page.locator("lesson-cell [role=status]")).to_have_text(done, timeout=PATIENCE_MS)
        assert page.get_by_role("log").inner_text() == at_build_time
    assert page.errors == []


@pytest.fixture(scope="module")
def materialx(tmp_path_factory):
    """It takes the place of Material's own package, so it is installed apart, and goes first on the path."""
    folder = tmp_path_factory.mktemp("materialx")
    wanted = ["mkdocs-materialx", "mkdocs-document-dates", "pagefind", "pagefind-bin-extended"]
    options = ["--quiet", "--no-deps", "--constraint", ROOT / "constraints.txt", "--target", folder]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, *wanted], check=True)
    return os.pathsep.join([str(folder), str(ROOT)])


@pytest.mark.parametrize(
    ("search", "queries"),  # Pagefind, the default, takes « l’activation » for one word.
    [("search", ["reseau"]), ("search: {provider: lunr}", ["activation", "reseau"])],
)
def test_properdocs_and_materialx_give_live_figures_and_a_french_search(
    page, tmp_path, materialx, search, queries
):
    write_files(tmp_path, {"docs/suite.md": "# Suite\n\nL’activation d’un réseau.\n"})
    with Host(built(tmp_path, "properdocs", "materialx", search, PYTHONPATH=materialx), "/cours/") as host:
        page.goto(host.url)
        Figure(page, "slice").type(x1="-5")
        Figure(page, "slice").shows(output="0,05")
        for query in queries:
            page.locator(".md-search__input").fill("")
            expect(page.locator(".md-search-result__link")).to_have_count(0)
            page.locator(".md-search__input").press_sequentially(query)
            expect(page.locator(".md-search-result__link[href*='/cours/suite/']").first).to_be_visible()
    assert page.errors == []
