"""A course that shows none of our figures neither ships them, nor hears of them."""

import re
import subprocess
import sys
from zipfile import ZipFile

from harness.sites import ROOT, build, try_build, write_files
from site_plugins.bundle.fonts import FOR_FIGURES, published


def test_the_kit_imports_none_of_our_mathematics():
    program = "import sys, lesson_core.kit.host; print(*(m for m in sys.modules if 'lesson_core.' in m))"
    loaded = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True).stdout
    assert {name.split(".")[1] for name in loaded.split()} == {"kit", "words"}


def test_the_stub_and_the_package_give_the_same_names():
    import lesson_core

    stub = re.findall(r"from \.(\w+) import (\w+)", (ROOT / "lesson_core/__init__.pyi").read_text("utf-8"))
    assert sorted(name for _, name in stub) == lesson_core.__all__
    assert all(getattr(lesson_core, name) is getattr(getattr(lesson_core, home), name) for home, name in stub)


def test_the_example_starts_without_our_figures_and_our_mathematics(parabola_site):
    names = set()
    for path in parabola_site.glob("assets/lesson/lean/*.zip"):
        with ZipFile(path) as archive:
            names |= set(archive.namelist())
    ours = {name.split("/")[1] for name in names if name.startswith("lesson_core/")}
    assert ours == {"__init__.pyc", "kit", "words.pyc"}
    assert "my_course/__init__.py" in names


def test_its_messages_offer_only_its_own_names(parabola):
    page = "1<!--= zzz -->\n\n/// figure | zzz\n///\n\n2<!--= parameter_count([1, 1]) -->"
    messages = try_build(write_files(parabola, {"docs/index.md": page})).stderr
    of_name, of_figure = re.findall("index.md:.*use one of: (.*)", messages)
    assert of_figure == "parabola"
    assert {"Fraction", "sqrt"} <= set(of_name.split(", "))
    assert {"parameter_count", "Dense", "relu"}.isdisjoint(of_name.split(", "))
    assert "index.md:6" not in messages  # A check still finds them.


def test_a_site_of_still_figures_has_their_font_and_no_python(parabola):
    still = "@figure('fixe', 'A', mode='still')\ndef fixe():\n    return View('A', Plot((0, 1), (0, 1)))\n"
    module = parabola / "my_course/__init__.py"
    files = {
        "docs/index.md": "/// figure | fixe\n///",
        "my_course/__init__.py": module.read_text("utf-8") + still,
    }
    site = build(write_files(parabola, files))
    assert all(f"assets/lesson/{name}" in listing(site) for name in published(FOR_FIGURES).files)
    assert [name for name in listing(site) if name.endswith(".wasm")] == []


def listing(site):
    return {path.relative_to(site).as_posix() for path in site.rglob("*")}
