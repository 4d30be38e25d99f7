"""Whole builds of small courses, from the command line."""

import html
import json
import re
import shutil
from zipfile import ZipFile

import pytest
from fontTools.ttLib import TTFont

from harness.sites import ROOT, build, copy_course, try_build, write_files
from site_plugins.bundle.toolchain import installed

BARE = "site_name: Essai\ntheme: material\nplugins: [search, lesson]\n"


def messages(folder):
    result = try_build(folder)
    assert result.returncode == 1
    assert "Traceback" not in result.stderr
    return re.findall(r"WARNING -  (.*)", result.stderr)


def edit(file, old, new):
    text = file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new), encoding="utf-8")


def test_all_problems_come_in_one_run_at_their_true_lines(tmp_path):
    page = "---\ntitle: A\n---\n\n\n# A\n\n```\nx\n```\n\n12<!--= 15 -->\n\n$\\zut$ [b](c.md#depth?k=9)\n"
    files = {
        "docs/a.md": page,
        "docs/b é.md": "\ufeff" + page.replace("\n", "\r\n"),
        "docs/c.md": "/// figure | depth\n///\n\n/// python\n```\nimport numpy\n```\n///",
        "docs/d.md": "# D\n\nété".encode("cp1252"),
        "mkdocs.yml": BARE,
    }
    places = [message.split(": ")[0] for message in messages(write_files(tmp_path, files))]
    in_pages = [f"docs/{name}.md:{line}" for name in ("a", "b é") for line in (12, 14, 14)]
    assert places == [*in_pages, "docs/c.md:6", "docs/d.md:3"]


def test_a_windows_file_gives_the_same_page(tmp_path):
    text = "# A\n\n15<!--= 15 -->\n\n$$\ny\n$$\n\n/// figure | depth\n    k: 2\n\nLégende\n///\n"
    files = {"docs/a.md": text, "docs/leçon 2.md": "\ufeff" + text.replace("\n", "\r\n"), "mkdocs.yml": BARE}
    site = build(write_files(tmp_path, files))
    clean, windows = (
        re.search("(?s)<article.*</article>", (site / name / "index.html").read_text(encoding="utf-8"))[0]
        for name in ("a", "leçon 2")
    )
    assert "<mjx-container" in clean
    assert clean == windows.replace("le%C3%A7on%202/", "a/")
    assert (site / "leçon 2/figure-depth.html").exists()


def test_changing_a_weight_lists_each_sentence_to_update(tmp_path):
    edit(copy_course(tmp_path) / "lesson_core/examples.py", 'exact("0.5", "-0.5")]', 'exact("0.5", "-0.6")]')
    found = "\n".join(messages(tmp_path))
    for lesson in (tmp_path / "docs/lecons").iterdir():
        for number, line in enumerate(lesson.read_text(encoding="utf-8").splitlines(), start=1):
            if re.search(r"0(,|\{,\})(15|025|575|66125|4694475)\b", line):
                assert f"docs/lecons/{lesson.name}:{number}: written" in found
    assert "written −0,15, computed −0,25" in found


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "    plot.marker(",
            "    plot.marker(1 / 0, ",
            "index.md:5: figure.*ZeroDiv.* at my_course/__init__.py:14",
        ),
        ("(-8, 8)", "(8, -8)", "index.md:5: figure.*low < high.* at my_course/__init__.py:12"),
        ('"y")', '"y", drag=("b", None))', "index.md:5: .*drag: expected .* got 'b'"),
        ("    plot = ", '    open("mkdocs.yml")\n    plot = ', "index.md:5: .*FileNotFound.*py:12"),
        (
            "def parabola(a: Fraction) -> View:",
            "def parabola(a):\n    return View('')\n"
            "@figure('parabola', '', {'a': Slider('a', -2, 2, 0.5, 1)}, presets={'Zéro': {'a': 0}})\n"
            "def parabola(a):\n    1 / a",
            "index.md:5: preset 'Zéro' of figure 'parabola' raised ZeroDiv",
        ),
        ("a * x**2", "a * * x", "^my_course/__init__.py:7: SyntaxError"),
        ("    return a", "    import numpy\n    return a", "^my_course/__init__.py:7: .*cannot import numpy"),
        (
            "    return a",
            "    import tkinter\n    return a",
            "^my_course/__init__.py:7: .*cannot import tkinter",
        ),
    ],
)
def test_a_fault_in_the_authors_python_names_its_line(parabola, old, new, expected):
    edit(parabola / "my_course/__init__.py", old, new)
    assert any(re.search(expected, message) for message in messages(parabola))


def test_a_module_that_cannot_be_imported_is_named_before_its_consequences(parabola):
    edit(parabola / "my_course/__init__.py", "-> View:", "-> View")
    cause, *consequences = messages(parabola)
    assert cause.startswith("my_course/__init__.py:11: SyntaxError")
    assert [message.split("; ")[-1] for message in consequences] == [
        "mend the module that fails to import"
    ] * 2


def test_the_manual_shows_the_example_that_is_tested(parabola):
    manual = (ROOT / "docs/manual/figures.md").read_text(encoding="utf-8")
    for name in ("mkdocs.yml", "my_course/__init__.py", "docs/index.md"):
        assert (parabola / name).read_text(encoding="utf-8") in manual


def test_an_unknown_package_is_a_plain_error(parabola):
    shutil.rmtree(parabola / "my_course")
    result = try_build(parabola)
    assert "there is no package 'my_course'" in result.stderr
    assert "Traceback" not in result.stderr


def test_the_library_follows_imports_inside_functions(parabola, parabola_site):
    def library(site):
        (archive,) = (site / "assets/lesson").glob("stdlib.*.zip")
        with ZipFile(archive) as outer, ZipFile(outer.open("stdlib.zip")) as files:
            return files.namelist()

    before = library(parabola_site)
    edit(parabola / "my_course/__init__.py", "    return a", "    import statistics\n    return a")
    assert set(library(build(parabola))) - set(before) >= {"statistics.pyc"}
    assert all(name.endswith(".pyc") for name in before)
    assert not {"asyncio/__init__.pyc", "ssl.pyc", "os.pyc"} & set(before)  # Unused, unused, in the wasm.


def test_the_trimmed_font_keeps_every_character_in_use(site):
    pages = "".join(page.read_text(encoding="utf-8") for page in site.rglob("*.html"))
    in_use = set(map(ord, html.unescape("".join(re.findall(r"<mjx-c [^>]*>([^<]+)", pages)))))
    whole = TTFont(
        next(installed().glob("node_modules/@mathjax/*/chtml/woff2/mjx-ncm-n.woff2"))
    ).getBestCmap()
    trimmed = TTFont(next(site.rglob("mjx-ncm-n.*"))).getBestCmap()
    assert set(map(ord, "0>𝑥𝜕")) <= in_use & set(whole) <= set(trimmed)
    assert len(trimmed) < len(whole) / 4


def test_the_search_index_holds_prose_only(site):
    index = json.loads((site / "search/search_index.json").read_bytes())
    lessons = " ".join(d["title"] + d["text"] for d in index["docs"] if d["location"].startswith("lecons/"))
    assert "couche dense" in lessons
    assert "½(ŷ − y)²" in " ".join(document["text"] for document in index["docs"])
    assert not re.search(r"\\[a-z]{2}|\$|−0,6|Réinitialiser|import |WORKED|mjx", lessons)
