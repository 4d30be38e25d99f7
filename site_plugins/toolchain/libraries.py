"""Python's standard library, in the forms that Pyodide starts with."""

from collections.abc import Iterable

from .compiler import HERE, Compiled, Job, compiled
from .deno import installed
from .packages import Import
from .sources import text_bytes
from .zips import packed, reproducible_zip, unpacked

# Codecs are imported by name at run time, where no import statement shows them.
CODECS = [(f"encodings.{name}", "") for name in ("ascii", "cp437", "latin_1", "utf_8_sig")]
USUALLY_IMPORTED = "csv dataclasses difflib fractions inspect random signal textwrap traceback unicodedata"


def customised_library() -> bytes:
    """The library that gets trimmed: the whole one, and our sitecustomize."""
    return reproducible_zip({"sitecustomize.py": text_bytes(HERE / "sitecustomize.py")}, onto=whole_library())


def trimmed_library(imports: Iterable[Import]) -> Compiled:
    """Only the modules that Pyodide's start-up and these imports load, as bytecode without docstrings."""
    wanted = sorted({*CODECS, *((found.module, found.name) for found in imports)})
    return compiled(Job("the standard library for the browser", wanted, optimize=2), customised_library)


def whole_library() -> bytes:
    """The library of the build and of the reader's cells: all the sources, and bytecode for what they import.

    Without that bytecode, each start of a cell's Python would spend most of its time compiling.
    """
    job = Job("the standard library for cells", [(name, "") for name in USUALLY_IMPORTED.split()])
    stock = (installed() / "node_modules/pyodide/python_stdlib.zip").read_bytes()
    return packed(unpacked(compiled(job, lambda: None).archive), onto=stock)
