"""A course on another subject, built by the plugin as others would install it."""

import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from harness.reader import Figure, all_live
from harness.server import Host
from harness.sites import ROOT, build, write_files

UNRULY = """
from asyncio import Queue  # The real module, not the stand-in that Pyodide starts with.
from pathlib import Path
from lesson_core.kit import Readout, Slider, View, figure

ONE = int(Path(__file__).with_name("un.txt").read_text())

@figure("unruly", "Capricieuse", {"n": Slider("n", 0, 3)})
def unruly(n):
    while n == 2:
        pass
    if n == 3:
        "é".encode("cp1252")  # Imports a codec that no import statement names.
    return View("Un nombre.", Readout("inverse", "Inverse", ONE / (1 - n)))
"""
# The frames of that figure loop. It is the wait for them that is cut short, once the packages are imported.
HURRY = """
from site_plugins.runner import interpreters

def on_page_content(html, page, **_):
    interpreters.PATIENCE = 8 if page.file.name == "leçon" else interpreters.PATIENCE
"""


def run(*command, **options):
    result = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert result.returncode == 0, result.stdout + result.stderr


def installed_files(folder):
    packages = (path for name in ("lesson_core", "site_plugins") for path in folder.glob(f"**/{name}/**/*"))
    wanted = (path for path in packages if path.is_file() and path.suffix != ".pyc")
    return {path.relative_to(folder): path.read_bytes() for path in wanted}


def test_installed_outside_the_checkout_from_a_wheel_or_from_git(page, tmp_path):
    source, fresh_python = tmp_path / "source", tmp_path / "venv/bin/python"
    shutil.copytree(
        ROOT, source, ignore=shutil.ignore_patterns(".*", "site", "build", "*.egg-info", "__pyc*")
    )
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], [*identity, "commit", "--no-gpg-sign", "-m", "Test"]):
        run("git", *command, cwd=source)
    run(sys.executable, "-m", "build", "--outdir", tmp_path, source)
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "venv")
    install = [sys.executable, "-m", "pip", "--python", fresh_python, "install", "--no-compile"]
    install += ["--constraint", ROOT / "constraints.txt"]
    run(*install, *tmp_path.glob("*.whl"), cwd=tmp_path)
    run(*install, "--no-deps", "--target", tmp_path / "from-git", f"git+{source.as_uri()}", cwd=tmp_path)
    shutil.rmtree(source)
    (from_wheel,) = tmp_path.glob("venv/lib/python*/site-packages")
    assert installed_files(tmp_path / "from-git") == installed_files(from_wheel) != {}

    parabola = shutil.copytree(ROOT / "examples/parabola", tmp_path / "parabola")
    bare = {
        "mkdocs.yml": "site_name: Essai\ntheme: material\nplugins: [lesson]",
        "docs/index.md": "!!! note\n    $x$\n\n/// figure | slice\n///",
    }
    for course, key, state, readouts in (
        (parabola, "parabola", {"a": "-1,5"}, {"y": "−6"}),
        (write_files(tmp_path / "bare", bare), "slice", {"x1": "-5"}, {"output": "0,05"}),
    ):
        run(fresh_python, "-m", "mkdocs", "build", "--strict", cwd=course)
        with Host(course / "site") as host:
            page.goto(host.url)
            Figure(page, key).type(**state)
            Figure(page, key).shows(**readouts)
    assert page.errors == []


@pytest.fixture(scope="module")
def odd_site(tmp_path_factory):
    folder = shutil.copytree(ROOT / "examples/parabola", tmp_path_factory.mktemp("odd"), dirs_exist_ok=True)
    blocks = "".join(f"/// figure | {name}\n///\n\n" for name in ("unruly", "parabola", "parabola"))
    files = {
        "mkdocs.yml": (folder / "mkdocs.yml").read_text(encoding="utf-8")
        + "use_directory_urls: false\nhooks: [hurry.py]\n",
        "hurry.py": HURRY,
        "my_course/unruly.py": UNRULY,
        "my_course/un.txt": "1",
        "docs/été 1/leçon.md": "# Leçon\n\nChoisissez l'activation et l’œuvre.\n\n" + blocks,
        "docs/liens.md": "[ailleurs](<été 1/leçon.md#parabola-2?a=-1,5>)",
    }
    return build(write_files(folder, files))


@pytest.fixture
def odd_host(odd_site):
    with Host(odd_site, "/a/b/") as host:
        yield host


def test_the_same_figure_twice_reached_from_another_page_without_directory_urls(page, odd_host):
    page.goto(odd_host.url + "liens.html")
    page.get_by_role("link", name="ailleurs").click()
    Figure(page, "parabola-2").shows(y="−6")
    all_live(page)
    Figure(page, "parabola").shows(y="4")
    assert page.errors == []


def hurried(reply):
    """A view's 8 seconds of patience become 3."""
    assert reply.body.count(b"=8e3") == 1
    reply.body = reply.body.replace(b"=8e3", b"=3e3")


@pytest.mark.parametrize(("n", "cause"), [("1", "ZeroDivisionError"), ("2", "ne se termine pas")])
def test_a_figure_that_raises_or_loops_shows_its_error_and_the_others_go_on(page, odd_host, n, cause):
    odd_host.faults["*/main.js"] = hurried
    page.goto(odd_host.url + "été 1/leçon.html")
    all_live(page)
    unruly, other = Figure(page, "unruly"), Figure(page, "parabola")
    unruly.type(n=n)
    other.type(a="2")
    expect(unruly.becomes("error").alert).to_contain_text(cause)
    other.shows(y="8")
    unruly.type(n="0")
    expect(unruly.becomes("live").alert).to_be_empty()


def test_a_control_whose_frames_loop_or_raise_costs_the_build_nothing(odd_site):
    page = (odd_site / "été 1/leçon.html").read_text(encoding="utf-8")
    assert ["data-frames" in tag for tag in re.findall("<lesson-figure [^>]*>", page)] == [False, True, True]


def test_a_module_that_trimming_could_not_foresee_is_fetched(page, odd_host):
    page.goto(odd_host.url + "été 1/leçon.html")
    Figure(page, "unruly").type(n="3")
    Figure(page, "unruly").shows(inverse="−0,5")


@pytest.mark.parametrize("query", ["activation", "oeuvre"])
def test_search_sees_past_an_apostrophe(page, odd_host, query):
    page.goto(odd_host.url + "index.html")
    page.locator(".md-search__input").press_sequentially(query, delay=30)
    expect(page.locator(".md-search-result__list")).to_contain_text(re.compile("l.activation et l’œuvre"))
