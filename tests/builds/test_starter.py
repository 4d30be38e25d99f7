"""`mkdocs-lesson new`."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from harness.sites import try_build, write_files
from site_plugins.cli import main
from site_plugins.starter import writing


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_course_builds_strictly_and_its_own_advice_fails_it(tmp_path):
    folder = tmp_path / "Mon cours d’été"
    subprocess.run([sys.executable, "-m", "site_plugins.cli", "new", str(folder)], check=True)
    result = try_build(folder)
    assert result.returncode == 0, result.stderr
    html = (folder / "site/index.html").read_text(encoding="utf-8")
    assert ('<lesson-figure name="tangente"' in html, "<lesson-question" in html) == (True, True)
    lesson = folder / "docs/index.md"
    lesson.write_text(lesson.read_text(encoding="utf-8").replace("$2,25$", "$2,5$"), encoding="utf-8")
    assert "written 2,5, computed 2,25" in try_build(folder).stderr


@pytest.mark.parametrize("there", ["mkdocs.yml", "docs/index.md", "requirements.txt", ".gitignore", "docs"])
def test_it_writes_nothing_if_a_file_is_in_its_way(tmp_path, there):
    before = files_in(write_files(tmp_path, {there: "Le mien"}))
    result = CliRunner().invoke(main, ["new", str(tmp_path)])
    assert (result.exit_code, files_in(tmp_path)) == (1, before)
    assert there in result.output


def test_it_joins_the_files_that_she_has(tmp_path):
    write_files(tmp_path, {"docs/tp.ipynb": "Le mien"})
    assert CliRunner().invoke(main, ["new", str(tmp_path)]).exit_code == 0
    assert sorted(path.name for path in (tmp_path / "docs").iterdir()) == ["index.md", "tp.ipynb"]


@pytest.mark.parametrize(
    ("origin", "expected"),
    [
        (None, "mkdocs-lesson==1.2"),
        ({"url": "https://a.example/b.zip"}, "mkdocs-lesson @ https://a.example/b.zip"),
        (
            {"url": "https://a.example/b", "vcs_info": {"vcs": "git", "commit_id": "abc"}},
            "mkdocs-lesson @ git+https://a.example/b@abc",
        ),
        ({"url": "file:///home/elle/outil"}, "mkdocs-lesson @ ADDRESS"),
    ],
)
def test_the_workflow_installs_the_plugin_from_where_she_did(monkeypatch, origin, expected):
    installed = SimpleNamespace(version="1.2", read_text=lambda _: origin and json.dumps(origin))
    monkeypatch.setattr(writing, "distribution", lambda _: installed)
    assert writing.requirement().splitlines()[-1] == expected
