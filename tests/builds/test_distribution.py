"""Names from Pyodide's own distribution, on a mirror and a lock made of the index's real wasm wheels."""

import hashlib
import json
import re
from uuid import uuid4
from zipfile import ZipFile

import pytest

from harness.courses import NUMPY, block, config
from harness.server import Host
from harness.sites import build, try_build, write_files
from site_plugins.problems import Problems
from site_plugins.toolchain import distribution
from site_plugins.toolchain.index import from_index
from site_plugins.toolchain.requirements import read_requirements

PINS = {"numpy": (NUMPY, []), "contourpy": ("contourpy==1.4.0", ["numpy"])}
HOOK = """import json, pathlib
from site_plugins.toolchain import distribution
distribution.lock()["packages"] = json.loads(pathlib.Path("packages.json").read_text())
"""
CONTOUR = "import contourpy\nline = contourpy.contour_generator(z=[[0, 4], [0, 4]]).lines(1)[0]"


@pytest.fixture
def mirror(tmp_path):
    """Its files are unlike any that the cache has. Gives the folder, and the lock's packages."""
    packages = {}
    for name, (pin, depends) in PINS.items():
        wheel = from_index(pin)
        file = f"{name}-{wheel.version}-cp314-cp314-pyemscripten_2026_0_wasm32.whl"
        with ZipFile(write_files(tmp_path / "miroir", {file: wheel.content}) / file, "a") as archive:
            archive.comment = uuid4().hex.encode()
        sha256 = hashlib.sha256((tmp_path / "miroir" / file).read_bytes()).hexdigest()
        packages[name] = {"version": wheel.version, "file_name": file, "sha256": sha256, "depends": depends}
        packages[name] |= {"install_dir": "site", "imports": [name]}
    return tmp_path / "miroir", packages


def test_a_name_brings_its_needs_to_checks_questions_and_cells(tmp_path, mirror):
    question = "/// question | line[0][0] * 8\n?\n//// solution\nS\n////\n///\n"
    files = {
        "mkdocs.yml": config("requirements: [contourpy]", more="hooks: [hook.py]"),
        "docs/index.md": block("setup", CONTOUR) + "0,25<!--= line[0][0] -->\n\n" + question,
        "docs/cellule.md": block("python", CONTOUR + "\nprint(line[:, 0])"),
        "docs/sans.md": block("python", "import sys\nprint('numpy' in sys.modules)"),
    }
    folder = write_files(
        tmp_path / "cours", {**files, "hook.py": HOOK, "packages.json": json.dumps(mirror[1])}
    )
    with Host(mirror[0]) as server:
        site = build(folder, LESSON_PYODIDE_PACKAGES=server.url)
    assert "\n[0.25 0.25]\n" in (site / "cellule/index.html").read_text(encoding="utf-8")
    assert "\nFalse\n" in (site / "sans/index.html").read_text(encoding="utf-8")
    hosted = {path.read_bytes() for path in site.glob("assets/lesson/wheels/*")}
    assert hosted == {path.read_bytes() for path in mirror[0].iterdir()}
    build(folder, LESSON_PYODIDE_PACKAGES=str(tmp_path / "disparu"))  # The cache has them now.


@pytest.fixture
def said(tmp_path, mirror, monkeypatch):
    monkeypatch.setitem(distribution.lock(), "packages", mirror[1])
    monkeypatch.setenv("LESSON_PYODIDE_PACKAGES", str(mirror[0]))

    def read(*requirements):
        settings = config("requirements:", *(f"  - {requirement}" for requirement in requirements))
        problems = Problems()
        read_requirements(
            requirements, write_files(tmp_path, {"mkdocs.yml": settings}) / "mkdocs.yml", problems
        )
        return list(map(str, problems))

    return read


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda path: path.unlink(), "could not be fetched from the mirror"),
        (lambda path: path.write_bytes(path.read_bytes()[:-1000]), "is cut short or altered"),
        (lambda path: path.write_bytes(b"Q" + path.read_bytes()[1:]), "is cut short or altered"),
    ],
)
def test_a_damaged_file_is_a_message_and_is_not_kept(said, mirror, damage, cause):
    path = next(mirror[0].glob("numpy*"))
    whole = path.read_bytes()
    damage(path)
    (message,) = said("contourpy")
    assert re.match(f"mkdocs.yml:7: numpy-.*whl .*{cause}", message)
    path.write_bytes(whole)
    assert said("contourpy") == []


def test_a_pin_must_agree_with_the_distribution(said):
    assert said("contourpy", NUMPY) == []
    (message,) = said("numpy==2.0.0", "contourpy")
    assert re.match(
        r"mkdocs.yml:7: `contourpy` brings numpy \S+ .* clashes with the pin numpy==2.0.0", message
    )


def test_an_unknown_name_gets_the_nearest(said):
    (message,) = said("countourpy")
    assert "did you mean 'contourpy'?" in message


def test_the_pinned_lock_has_the_libraries_that_the_manual_names():
    for name in ("matplotlib", "pandas", "scipy", "scikit-learn"):
        needed = [distribution.by_name()[need] for need in distribution.with_needs(name)]
        assert "numpy" in [entry["name"] for entry in needed]
        assert all(re.fullmatch("[0-9a-f]{64}", entry["sha256"]) for entry in needed)
    assert distribution.provider_of("sklearn") == "scikit-learn"


def test_a_library_that_is_not_required_is_named_in_the_message(tmp_path):
    files = {"mkdocs.yml": config(), "docs/index.md": block("python", "from sklearn import svm")}
    assert (
        "add `scikit-learn` to the plugin's `requirements`" in try_build(write_files(tmp_path, files)).stderr
    )
