"""Builds by Windows' own Python and Deno, under Wine: `make test-windows`."""

import re
import shutil
import socket
from urllib.request import ProxyHandler, build_opener

import pytest

from harness.sites import ROOT, build, page_once_it_holds, write_files
from harness.wine import DRIVES, python, run_python
from site_plugins.toolchain.cache import cache_folder

CACHE = {"LESSON_CACHE": r"C:\users\Hélène\cache #1"}
SAME_DATE = {"SOURCE_DATE_EPOCH": "1700000000"}  # For the sitemap.
BUILD = ("-m", "mkdocs", "build", "--strict")


@pytest.fixture(scope="module", autouse=True)
def cache(site):
    """Only the downloads of Linux's cache, as on a machine with no network: Windows computes all the rest."""
    folder = DRIVES["C"] / "users/Hélène/cache #1"
    shutil.rmtree(folder, ignore_errors=True)
    for entry in cache_folder().glob("npm-*"):
        shutil.copytree(entry, folder / entry.name)
    for entry in cache_folder().glob("wheel-*"):
        shutil.copy(entry, folder)


@pytest.fixture
def folder():
    """On another drive than Python and the cache."""
    path = DRIVES["D"] / "Mes cours (été)"
    shutil.rmtree(path, ignore_errors=True)
    path.mkdir()
    return path


def copy_with_windows_line_endings(source, names, folder):
    for name in names:
        for path in (source / name).rglob("*") if (source / name).is_dir() else [source / name]:
            if path.is_file() and "__pycache__" not in path.parts:
                content, is_text = path.read_bytes(), path.suffix in (".md", ".py", ".yml")
                write_files(
                    folder,
                    {path.relative_to(source): content.replace(b"\n", b"\r\n") if is_text else content},
                )


def files_of(site):
    return {
        path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
    }


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as free:
        return free.getsockname()[1]


@pytest.mark.parametrize(
    ("source", "package"),
    [(ROOT / "examples/parabola", "my_course"), (ROOT, "lesson_core")],
    ids=["example", "course"],
)
def test_the_site_is_that_of_linux_byte_for_byte(folder, tmp_path, source, package):
    copy_with_windows_line_endings(source, ["docs", "mkdocs.yml", package], folder)
    run_python(*BUILD, folder=folder, **CACHE, **SAME_DATE)
    on_linux, on_windows = files_of(build(source, tmp_path / "site", **SAME_DATE)), files_of(folder / "site")
    assert sorted(on_windows) == sorted(on_linux)
    assert [name for name in on_linux if on_windows[name] != on_linux[name]] == []
    assert any(b"<mjx-container" in content for content in on_windows.values())


def test_a_page_that_is_generated_on_another_drive_is_checked(folder):
    hook = (
        "from mkdocs.structure.files import File\n"
        "def on_files(files, config):\n"
        "    files.append(File('faite.md', 'C:/generated', config.site_dir, True))\n"
    )
    config = "site_name: A\nhooks: [hook.py]\nplugins: [lesson]\n"
    write_files(folder, {"mkdocs.yml": config, "hook.py": hook, "docs/index.md": "# A"})
    write_files(DRIVES["C"], {"generated/faite.md": "# B\n\n$x = 3$<!--= 1 + 1 -->"})
    with pytest.raises(RuntimeError, match=r"C:/generated/faite.md:3: written 3, computed 2"):
        run_python(*BUILD, folder=folder, **CACHE)


def test_serve_rebuilds_after_each_save(folder):
    copy_with_windows_line_endings(ROOT / "examples/parabola", ["docs", "mkdocs.yml", "my_course"], folder)
    address = f"127.0.0.1:{free_port()}"
    with python("-m", "mkdocs", "serve", "--dev-addr", address, folder=folder, **CACHE):
        page_once_it_holds(f"http://{address}/", "elle se retourne", patience=300)
        for name, old, new, shown in (
            ("docs/index.md", b"se retourne", b"se renverse", "elle se renverse"),
            ("my_course/__init__.py", b"x**2", b"x**3", "docs/index.md:3: written 2, computed 4"),
        ):
            (folder / name).write_bytes((folder / name).read_bytes().replace(old, new))
            assert "<mjx-container" in page_once_it_holds(f"http://{address}/", shown, patience=300)


def test_the_classroom_recipe_sends_scripts_as_scripts_whatever_the_registry_says(folder):
    spoil = (
        "import winreg as r\n"
        "r.SetValueEx(r.CreateKey(r.HKEY_CLASSES_ROOT, '.js'), 'Content Type', 0, r.REG_SZ, 'text/plain')\n"
        "import mimetypes; print(mimetypes.guess_type('a.js')[0])"
    )
    assert run_python("-c", spoil, folder=folder).split() == ["text/plain"]
    manual, port = (ROOT / "docs/manual/publishing.md").read_text(encoding="utf-8"), free_port()
    recipe = re.search(r'python -c "(.*)"', manual)[1].replace("('', 8000)", f"('127.0.0.1', {port})")
    write_files(folder, {"worker.js": "// ici"})
    with python("-c", recipe, folder=folder):
        page_once_it_holds(url := f"http://127.0.0.1:{port}/worker.js", "ici")
        assert build_opener(ProxyHandler({})).open(url).headers["Content-Type"].endswith("/javascript")
