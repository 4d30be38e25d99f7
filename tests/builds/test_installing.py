"""Builds from caches and checkouts in the states that real machines leave them in."""

import re
import shutil
import socket
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.version import Version

from harness.sites import ROOT, build, try_build, write_files
from site_plugins.toolchain.deno import installed


def no_registry():
    with socket.create_server(("127.0.0.1", 0)) as closed:
        return {"NPM_CONFIG_REGISTRY": f"http://127.0.0.1:{closed.getsockname()[1]}/"}


def shipped(site):
    return {p.relative_to(site): p.read_bytes() for p in (site / "assets/lesson").rglob("*") if p.is_file()}


@pytest.fixture(scope="module")
def filled_cache(tmp_path_factory):
    """Copied as a USB key would, without links, to an awkward path; then filled with no network."""
    folder = tmp_path_factory.mktemp("filled")
    cache = folder / "Cours (2026), été"
    shutil.copytree(installed(), cache / installed().name)
    assert not [path for path in cache.rglob("*") if path.is_symlink()]
    course = shutil.copytree(ROOT / "examples/parabola", folder / "ailleurs")
    return cache, shipped(build(course, LESSON_CACHE=str(cache), **no_registry()))


def test_the_runtime_is_reproducible_and_a_copied_cache_needs_no_network(filled_cache, parabola_site):
    assert filled_cache[1] == shipped(parabola_site)


def test_what_is_cut_short_in_the_cache_is_fetched_or_compiled_again(filled_cache, parabola, tmp_path):
    cache = shutil.copytree(filled_cache[0], tmp_path / "cache")
    smallest_archive = min(cache.glob("compiled-*"), key=lambda path: path.stat().st_size)
    for path in (
        next(cache.rglob("*.wasm")),
        smallest_archive,
        *cache.glob("answers-*"),
        *cache.glob("font-*"),
    ):
        path.write_bytes(path.read_bytes()[:-20])
    assert shipped(build(parabola, LESSON_CACHE=str(cache))) == filled_cache[1]


def test_a_read_only_cache_serves(filled_cache, parabola, tmp_path):
    """Permissions do not hold root, so writes are refused from within."""
    cache = shutil.copytree(filled_cache[0], tmp_path / "cache")
    for path in (*cache.glob("answers-*"), *cache.glob("font-*")):
        path.unlink()
    for engine in cache.glob("engine-*"):
        shutil.rmtree(engine)
        engine.write_text("Deno cannot write under a file.")
    hook = f"""
import sys
def refuse(event, arguments):
    writes = event in ("os.mkdir", "os.utime", "os.remove") or event == "open" and "w" in str(arguments[1])
    if writes and str(arguments[0]).startswith({str(cache)!r}):
        raise OSError(30, "Read-only file system")
sys.addaudithook(refuse)"""
    config = (parabola / "mkdocs.yml").read_text(encoding="utf-8") + "hooks: [hook.py]\n"
    result = try_build(
        write_files(parabola, {"hook.py": hook, "mkdocs.yml": config}), LESSON_CACHE=str(cache)
    )
    assert result.returncode == 0, result.stderr
    assert result.stderr.count("Cannot write the cache") == 1
    assert shipped(parabola / "site") == filled_cache[1]


@pytest.mark.parametrize(
    ("cache", "expected"),
    [
        ("empty", "(?s)needs .*mathjax@4.*pyodide@314.*NPM_CONFIG_REGISTRY.*LESSON_CACHE"),
        ("cours/mkdocs.yml/cache", "Cannot write the cache .* set LESSON_CACHE to a writable folder"),
    ],
)
def test_an_impossible_first_fetch_says_what_to_supply(parabola, tmp_path, cache, expected):
    result = try_build(parabola, LESSON_CACHE=str(tmp_path / cache), **no_registry())
    assert result.returncode == 1
    assert re.search(expected, result.stderr)
    assert "Traceback" not in result.stderr


def test_a_site_with_no_python_and_no_formula_fetches_and_starts_nothing(tmp_path):
    files = {"mkdocs.yml": "site_name: A\ntheme: material\nplugins: [lesson]", "docs/index.md": "# Bonjour !"}
    site = build(write_files(tmp_path, files), LESSON_CACHE=str(tmp_path / "cache"), **no_registry())
    assert "Bonjour\u202f!" in (site / "index.html").read_text(encoding="utf-8")
    assert not (tmp_path / "cache").exists()


def test_a_checkout_with_crlf_endings_builds_the_same_bundle(parabola, parabola_site):
    """MkDocs, run in a folder, imports the plugin that lies there."""
    for name in ("lesson_core", "site_plugins"):
        shutil.copytree(ROOT / name, parabola / name, ignore=shutil.ignore_patterns("__pycache__"))
    for path in (path for path in parabola.rglob("*") if path.is_file()):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    where = [sys.executable, "-B", "-c", "import site_plugins; print(site_plugins.__file__)"]
    assert subprocess.check_output(where, cwd=parabola, text=True).startswith(str(parabola))
    assert shipped(build(parabola)) == shipped(parabola_site)


def test_it_installs_on_debian_12s_python():
    """3.11.2, which pymdown-extensions 13 and later refuse."""
    lines = (ROOT / "constraints.txt").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if line.startswith("pymdown")]
    (pin,) = (pin for pin in pins if pin.marker.evaluate({"python_full_version": "3.11.2"}))
    (version,) = (Version(clause.version) for clause in pin.specifier)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (needed,) = (Requirement(line) for line in project["dependencies"] if line.startswith("pymdown"))
    assert version.major < 13
    assert version in needed.specifier
