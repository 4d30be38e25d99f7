"""Runs inside Pyodide; the value of the last line is the exit status."""

import sys

sys.dont_write_bytecode = True
sys.path += ["/project", "/packages"]

import pytest  # noqa: E402

OPTIONS = "--capture=sys -p no:cacheprovider -p no:faulthandler --disable-plugin-autoload --noconftest"
int(pytest.main(["/project/tests/lesson_core", "--ignore-glob=/*numpy*", *OPTIONS.split()]))
