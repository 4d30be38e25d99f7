"""Python's standard library, in the forms that Pyodide starts with."""

import io
from collections.abc import Iterable, Mapping
from zipfile import ZipFile

from .compiler import HERE, Compiled, Job, compiled
from .deno import installed
from .packages import Import
from .sources import text_bytes

# Codecs are imported by name at run time, where no import statement shows them.
CODECS = [(f"encodings.{name}", "") for name in ("ascii", "cp437", "latin_1", "utf_8_sig")]
USUAL_AT_BUILD_TIME = "csv dataclasses difflib fractions inspect random signal textwrap traceback unicodedata"


def stock_library_with(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO((installed() / "node_modules/pyodide/python_stdlib.zip").read_bytes())
    with ZipFile(buffer, "a") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def customised_library() -> bytes:
    """The library that gets trimmed: stock's sources, and our sitecustomize."""
    return stock_library_with({"sitecustomize.py": text_bytes(HERE / "sitecustomize.py")})


def trimmed_library(imports: Iterable[Import]) -> Compiled:
    """Only the modules that Pyodide's start-up and these imports load, as bytecode without docstrings."""
    wanted = sorted({*CODECS, *((found.module, found.name) for found in imports)})
    return compiled(Job("the standard library for the browser", wanted, optimize=2), customised_library)


def quick_library() -> bytes:
    """The whole library, as the reader's cells have it, plus bytecode for what every build imports."""
    job = Job("the standard library for the build", [(name, "") for name in USUAL_AT_BUILD_TIME.split()])
    with ZipFile(io.BytesIO(compiled(job, lambda: None).archive)) as bytecode:
        return stock_library_with({name: bytecode.read(name) for name in bytecode.namelist()})
