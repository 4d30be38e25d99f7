"""The plugin's `solutions` and `requirements`."""

import hashlib
import os
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

import pytest

from harness.server import Host
from harness.sites import build, try_build, write_files

PAGE = """# Titre

/// question | n
    draw: n in (1, 2)

Combien font <!--=> n --> et autant ?

//// solution
Secret : <!--=> n -->, soit 2<!--= CHECKED -->.
////
///

/// python
```python
x = 0
```
//// tests
```python
assert x == 1
```
////
//// solution
```python
x = 1  # Secret
```
////
///
"""


def course(folder, option, page):
    config = f"site_name: A\ntheme: material\nplugins:\n  - search\n  - lesson:\n      {option}\n"
    return write_files(folder, {"mkdocs.yml": config, "docs/index.md": page})


def test_withheld_solutions_are_in_no_file_and_are_still_checked(tmp_path):
    site = build(course(tmp_path, "solutions: false", PAGE.replace("CHECKED", "2")))
    assert "Combien" in (site / "index.html").read_text(encoding="utf-8")
    own = [site / "index.html", *site.glob("search/*")]
    assert [path.name for path in own if b"Secret" in path.read_bytes()] == []
    assert b"lesson-solution" not in (site / "index.html").read_bytes().replace(
        b'"lesson-solution" hidden', b""
    )
    result = try_build(course(tmp_path, "solutions: false", PAGE.replace("CHECKED", "3")))
    assert "index.md:9: with n = 1: written 2, computed 3" in result.stderr


@pytest.fixture
def index(tmp_path):
    """A folder of wheels, and the environment in which pip knows no other source."""
    folder = tmp_path / "wheels"
    folder.mkdir()
    for name, tag, needs, source in [
        ("haut", "py3-none-any", "Requires-Dist: bas>=1\n", "from bas import N\nM = N + 1"),
        ("bas", "py3-none-any", "Requires-Dist: autre; sys_platform == 'linux'\n", "N = 41"),
        ("natif", "cp314-cp314-manylinux2014_x86_64", "", ""),
    ]:
        with ZipFile(folder / f"{name}-1.0-{tag}.whl", "w") as wheel:
            info = f"{name}-1.0.dist-info"
            wheel.writestr(f"{name}.py", source)
            wheel.writestr(f"{info}/METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{needs}")
            wheel.writestr(f"{info}/WHEEL", f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n")
    return {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}


def test_a_wheel_and_what_it_needs_serve_the_cells(tmp_path, index):
    page = "/// python\n```python\nimport haut\nprint(haut.M)\n```\n///"
    site = build(course(tmp_path, "requirements: [haut==1.0, bas==1.0]", page), **index)
    assert "\n42\n</pre>" in (site / "index.html").read_text(encoding="utf-8")
    assert sorted(path.name.partition(".")[0] for path in site.glob("assets/lesson/wheels/*")) == [
        "bas",
        "haut",
    ]


def test_each_faulty_requirement_has_a_message_at_its_line(tmp_path, index):
    wrong_hash = hashlib.sha256(b"").hexdigest()
    wanted = ["haut==1.0", "natif==1.0", "numpy>=2", f"bas==1.0 --hash=sha256:{wrong_hash}"]
    option = "requirements:" + "".join(f"\n        - {line}" for line in wanted)
    result = try_build(course(tmp_path, option, "Texte"), **index)
    assert result.returncode
    for message in (
        "mkdocs.yml:7: haut needs bas>=1",
        "mkdocs.yml:8: natif==1.0 has no wheel that is pure Python or built for Pyodide",
        "mkdocs.yml:9: the requirement 'numpy>=2' is not one pinned package",
        "mkdocs.yml:10: the wheel of bas==1.0 does not have the expected hash",
    ):
        assert message in result.stderr


def test_a_cell_in_newer_python_than_the_hosts_gets_its_wheel_whatever_pip_is_constrained_to(tmp_path, index):
    page = '/// python\n```python\nimport bas\nd = {"a": bas.N}\nprint(f"{d["a"]}")\n```\n///'
    constraints = write_files(tmp_path, {"constraints.txt": "bas==9"}) / "constraints.txt"
    wanted = f"requirements: [bas==1.0 --hash=sha256:{fresh_hash(index)}]"
    site = build(course(tmp_path, wanted, page), **index, PIP_CONSTRAINT=str(constraints))
    assert "\n41\n</pre>" in (site / "index.html").read_text(encoding="utf-8")


def fresh_hash(index):
    """That of the wheel, once it is made unlike any that the cache has."""
    path = Path(index["PIP_FIND_LINKS"], "bas-1.0-py3-none-any.whl")
    with ZipFile(path, "a") as wheel:
        wheel.comment = uuid4().bytes
    return hashlib.sha256(path.read_bytes()).hexdigest()


@pytest.mark.parametrize(
    ("status", "cause"), [(403, "the package index answered 403"), (404, "has no wheel")]
)
def test_an_index_that_refuses_is_named_as_the_cause(tmp_path, status, cause):
    with Host(tmp_path) as server:
        server.faults["*"] = lambda reply: setattr(reply, "status", status)
        pip = {"PIP_INDEX_URL": server.url, "PIP_CONFIG_FILE": os.devnull, "PIP_EXTRA_INDEX_URL": ""}
        assert cause in try_build(course(tmp_path, "requirements: [absent==1.0]", "Texte"), **pip).stderr
