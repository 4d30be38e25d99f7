"""Whole builds of small courses, from the command line."""

import html
import json
import re
import shutil
from zipfile import ZipFile

from fontTools.ttLib import TTFont

from harness.sites import ROOT, build, copy_course, try_build, write_files
from site_plugins.toolchain.deno import installed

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
    assert clean.replace("le%C3%A7on%202/", "a/") == windows.replace("le%C3%A7on%202/", "a/")
    assert (site / "leçon 2/figure-depth.html").exists()


def test_changing_a_weight_lists_each_sentence_to_update(tmp_path):
    edit(copy_course(tmp_path) / "lesson_core/examples.py", 'exact("0.5", "-0.5")]', 'exact("0.5", "-0.6")]')
    for page in (tmp_path / "docs").rglob("*.md"):
        if page.stem not in ("ce-que-calcule-un-reseau", "retropropagation"):
            page.write_text("# Sans objet", encoding="utf-8")
    found = "\n".join(messages(tmp_path))
    for lesson in (tmp_path / "docs/lecons").iterdir():
        for number, line in enumerate(lesson.read_text(encoding="utf-8").splitlines(), start=1):
            if re.search(r"0(,|\{,\})(15|025|575|66125|4694475)\b", line):
                assert f"docs/lecons/{lesson.name}:{number}: written" in found
    assert "written −0,15, computed −0,25" in found


FAULTY_FIGURES = """\
from lesson_core.kit import Plot, Slider, View, figure

@figure("raises", "A")
def raises():
    return View(str(1 / 0))

@figure("upside-down", "A")
def upside_down():
    return View("A", Plot((-2, 2), (8, -8), "x", "y"))

@figure("drags", "A", {"a": Slider("a", -2, 2)})
def drags(a):
    return View("A", Plot((-2, 2), (-8, 8), "x", "y", drag=("b", None)))

@figure("opens", "A")
def opens():
    open("mkdocs.yml")

@figure("preset", "A", {"a": Slider("a", -2, 2, 0.5, 1)}, presets={"Zéro": {"a": 0}})
def preset(a):
    return View(str(1 / a))
"""


def test_a_fault_in_the_authors_figure_names_its_line(parabola):
    names = re.findall(r'@figure\("(.*?)"', FAULTY_FIGURES)
    page = "".join(f"/// figure | {name}\n///\n" for name in names)
    found = messages(write_files(parabola, {"my_course/faulty.py": FAULTY_FIGURES, "docs/a.md": page}))
    expected = [
        "a.md:1: figure.*ZeroDiv.* at my_course/faulty.py:5",
        "a.md:3: figure.*low < high.* at my_course/faulty.py:9",
        "a.md:5: .*drag: expected .* got 'b'",
        "a.md:7: .*FileNotFound.*faulty.py:17",
        "a.md:9: preset 'Zéro' of figure 'preset' raised ZeroDiv",
    ]
    assert [m for m, pattern in zip(found, expected, strict=True) if not re.search(pattern, m)] == []


def test_an_import_that_the_browser_lacks_names_its_line(parabola):
    edit(
        parabola / "my_course/__init__.py",
        "    return a",
        "    import numpy\n    import tkinter\n    return a",
    )
    numpy, tkinter, *_ = messages(parabola)
    assert re.match("my_course/__init__.py:7: .*cannot import numpy", numpy)
    assert re.match("my_course/__init__.py:8: .*cannot import tkinter", tkinter)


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
        with ZipFile(archive) as files:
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
    assert not re.search(r"\\[a-z]{2}|\$|−0,6|Réinitialiser|import (?!torch|nn)|WORKED|mjx", lessons)


def test_formulas_build_with_a_hash_sign_in_the_caches_path(tmp_path):
    shutil.copytree(installed(), tmp_path / "cache #1" / installed().name)
    folder = write_files(tmp_path / "cours", {"mkdocs.yml": BARE, "docs/index.md": r"$x \in \mathbb{R}$"})
    site = build(folder, LESSON_CACHE=str(tmp_path / "cache #1"))
    assert "ℝ" in (site / "index.html").read_text(encoding="utf-8")


def test_a_page_that_mkdocs_would_only_copy_gets_a_note(tmp_path):
    files = {"mkdocs.yml": BARE} | dict.fromkeys(["docs/index.md", "docs/lecon.MD", "docs/td.md.txt"], "# A")
    result = try_build(write_files(tmp_path, files))
    noted = re.findall(r"INFO +- +(\S+): a file whose name ends in", result.stderr)
    assert (result.returncode, noted) == (0, ["docs/lecon.MD", "docs/td.md.txt"])


def test_doubts_fail_only_a_pedantic_build_and_other_notes_never_do(tmp_path):
    page = "---\ntitle: Les 16<!--= 15 --> poids\n---\n\nOn a 3 × 4 = 13, et 2 ⊗ 3 = 7.\n\nPuis 9^9^9 = 1.\n"
    noted = try_build(write_files(tmp_path, {"mkdocs.yml": BARE, "docs/a.md": page}), "--verbose")
    assert (noted.returncode, re.findall(r"INFO +- +docs/a.md:(\d)", noted.stderr)) == (0, ["2", "5", "7"])
    assert "docs/a.md: equalities left unread: 2 ⊗ 3 = 7" in noted.stderr
    edit(tmp_path / "mkdocs.yml", "lesson", "lesson: {pedantic: true}")
    assert [message[:40] for message in messages(tmp_path)] == [
        "docs/a.md:2: a check in the front matter",
        "docs/a.md:5: in `3 × 4 = 13`, the left s",
    ]
