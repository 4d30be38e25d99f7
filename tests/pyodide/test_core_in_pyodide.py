import re
import subprocess
from pathlib import Path

import pytest

from harness.sites import ROOT
from site_plugins.toolchain import deno_environment, deno_run


def test_lesson_cores_tests_pass_in_the_pinned_pyodide():
    script, packages = Path(__file__).with_name("run_pytest.py"), Path(pytest.__file__).parents[1]
    command = deno_run("python.js", str(script), "", f"/project={ROOT}", f"/packages={packages}")
    result = subprocess.run(command, env=deno_environment(), capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stdout + result.stderr
    assert int(re.search(r"(\d+) passed", result.stdout)[1]) > 200
