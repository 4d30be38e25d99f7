"""Our compiler against the reference one, which needs a Python 3.14 host: `make test-python314`."""

import io
import marshal
import os
import subprocess
import sys
from pathlib import Path
from types import CodeType
from zipfile import ZipFile

from harness.sites import ROOT
from site_plugins.bundle.archives import Archives
from site_plugins.runner.guest.imports import imports_of
from site_plugins.toolchain.libraries import customised_library, trimmed_library
from site_plugins.toolchain.packages import Import, read_packages
from site_plugins.toolchain.zips import reproducible_zip, unpacked

PACKAGES = read_packages([], ROOT)


def our_library():
    imports = PACKAGES.outside_imports(
        lambda texts: [[Import(*one) for one in imports_of(text)] for text in texts]
    )
    return trimmed_library(found for _, found in imports).archive


def bytecode(archive):
    with ZipFile(archive) as files:
        return {name: files.read(name) for name in files.namelist() if name.endswith(".pyc")}


def reference(archive, optimize):
    command = [Path(sys.executable).with_name("pyodide"), "py-compile", "--silent", archive]
    subprocess.run(command, env=os.environ | {"PYTHONOPTIMIZE": optimize}, check=True)
    return bytecode(archive)


def meaning(value):
    """All of a code object but its file's name, which each compiler takes from its own scratch folder."""
    if not isinstance(value, CodeType):
        return value
    tables = (value.co_names, value.co_varnames, value.co_exceptiontable, value.co_flags)
    return (value.co_qualname, value.co_code, *tables, [meaning(constant) for constant in value.co_consts])


def differing(ours, theirs):
    def read(pyc):
        return pyc[:4], meaning(marshal.loads(pyc[16:]))

    return [name for name in ours if read(ours[name]) != read(theirs[name])]


def test_the_trimmed_library(tmp_path):
    ours = bytecode(io.BytesIO(our_library()))
    sources = {name: text for name, text in unpacked(customised_library()).items() if name.endswith(".py")}
    (tmp_path / "library.zip").write_bytes(reproducible_zip(sources))
    assert "fractions.pyc" in ours
    assert differing(ours, reference(tmp_path / "library.zip", optimize="2")) == []


def test_the_bundle(tmp_path):
    (tmp_path / "course.zip").write_bytes(reproducible_zip(PACKAGES.files))
    compiled = bytecode(io.BytesIO(Archives(PACKAGES, our_library()).whole(PACKAGES.files)))
    ours = {
        name.replace("__pycache__/", "").replace(".cpython-314", ""): pyc for name, pyc in compiled.items()
    }
    theirs = reference(tmp_path / "course.zip", optimize="")
    assert ours.keys() == theirs.keys()
    assert differing(ours, theirs) == []
