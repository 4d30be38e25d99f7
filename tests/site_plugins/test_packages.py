import ntpath
import os
from pathlib import Path

import pytest

from harness.sites import write_files
from site_plugins.problems import Problems, SetupError, as_typed
from site_plugins.runner.guest.imports import imports_of
from site_plugins.toolchain.packages import read_packages


def test_a_package_too_large_for_readers_is_refused(tmp_path):
    write_files(tmp_path, {"big/__init__.py": "", "big/data.bin": bytes(5_000_001)})
    with pytest.raises(SetupError, match=r"data.bin, the packages pass 5 MB"):
        read_packages(["big"], tmp_path)


def test_sources_get_unix_line_endings_and_data_keeps_its_bytes(tmp_path):
    expected = {"mine/__init__.py": b"a\n", "mine/README.md": b"a\n", "mine/table.csv": b"a\r\n"}
    files = read_packages(["mine"], write_files(tmp_path, dict.fromkeys(expected, b"a\r\n"))).files
    assert {name: files[name] for name in expected} == expected


def test_guarded_imports_are_optional_and_typing_imports_ignored():
    source = "if TYPE_CHECKING:\n import a\ntry:\n import b\nexcept ImportError:\n from c import d\n"
    assert imports_of(source) == [("b", "", 4, True), ("c", "d", 6, False)]


def test_a_link_out_of_a_package_gets_a_note_that_names_its_target(tmp_path):
    write_files(tmp_path, {"mine/__init__.py": "", "mine/a.txt": "a", "private/b.txt": "b"})
    for name, target in {"in.txt": "mine/a.txt", "out.txt": "private/b.txt", "folder": "private"}.items():
        (tmp_path / "mine" / name).symlink_to(tmp_path / target)
    files = read_packages(["mine"], tmp_path, problems := Problems()).files
    assert [name for name in files if name.startswith("mine/") and name.endswith(".txt")] == [
        "mine/a.txt",
        "mine/in.txt",
        "mine/out.txt",
    ]
    assert [str(problem).partition(";")[0] for problem in sorted(problems) if problem.is_note] == [
        f"mine/folder: this is a link to the folder {tmp_path}/private, which is left out",
        f"mine/out.txt: this is a link to {tmp_path}/private/b.txt, which is published with the package",
    ]


def test_a_file_on_another_drive_is_named_in_full(monkeypatch):
    monkeypatch.setattr(os.path, "relpath", ntpath.relpath)
    assert as_typed("C:/Temp/faite.md", Path("D:/cours")) == "C:/Temp/faite.md"
