import re
from contextlib import closing
from pathlib import Path

import pytest

from harness.courses import NUMPY
from harness.sites import ROOT
from site_plugins.toolchain.index import from_index
from site_plugins.toolchain.interpreter import Interpreter, Order
from site_plugins.toolchain.libraries import whole_library

PYTEST = ["_pytest", "iniconfig", "packaging", "pluggy", "py.py", "pygments", "pytest"]


def copied(root, names, to):
    paths = (path for name in names for path in [root / name, *(root / name).rglob("*")])
    wanted = (path for path in paths if path.is_file() and path.suffix != ".pyc")
    return {f"{to}/{path.relative_to(root).as_posix()}": path.read_bytes() for path in wanted}


def test_lesson_cores_tests_pass_in_the_pinned_pyodide(monkeypatch):
    monkeypatch.delenv("DENO_V8_FLAGS")
    files = copied(ROOT, ["lesson_core", "tests/lesson_core", "pyproject.toml"], "/project")
    files |= copied(Path(pytest.__file__).parents[1], PYTEST, "/packages")
    script = Path(__file__).with_name("run_pytest.py").read_text(encoding="utf-8")
    with closing(Interpreter(whole_library())) as interpreter:
        report = interpreter.run(Order("keep", script, 900, files, [from_index(NUMPY)]))
    assert report.endswith("exit status 0"), report
    assert int(re.search(r"(\d+) passed", report)[1]) > 200
