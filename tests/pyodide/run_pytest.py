"""Runs inside Pyodide; the value of the last line is pytest's report."""

import io
import sys
from contextlib import redirect_stdout

sys.dont_write_bytecode = True
sys.path += ["/project", "/packages"]

import pytest  # noqa: E402

OPTIONS = "--capture=sys -p no:cacheprovider -p no:faulthandler --disable-plugin-autoload --noconftest"
HOSTS_OWN = ["--ignore-glob=/*numpy*", "--ignore-glob=/*matplotlib*"]
with redirect_stdout(io.StringIO()) as report:
    status = pytest.main(["/project/tests/lesson_core", *HOSTS_OWN, *OPTIONS.split()])
f"{report.getvalue()}exit status {int(status)}"
