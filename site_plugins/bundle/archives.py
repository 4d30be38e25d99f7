"""The archives that Pyodide loads: the standard library, whole or trimmed, and the course's packages."""

import io
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from zipfile import ZIP_STORED, ZipFile

from .cache import fingerprint, keep, recall
from .compiler import HERE, Compiled, Job, compiled, reproducible_zip
from .packages import FOR_CELLS, Import
from .sources import text_bytes
from .toolchain import installed

# Codecs are imported by name at run time, where no import statement shows them.
CODECS = [(f"encodings.{name}", "") for name in ("ascii", "cp437", "latin_1", "utf_8_sig")]
PACK = re.compile(r"lesson_core/(?:figures/\w+|experiments)(?=/)")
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


class Bundles(NamedTuple):
    """The packages, `whole` for cells. Figures start on the `lean` one: lesson_core as bytecode alone.

    What few pages need is left out of it, in packs that are fetched when they are first imported.
    """

    whole: bytes
    lean: bytes
    packs: dict[str, bytes]


def bundles(files: Mapping[str, bytes], library: bytes | None) -> Bundles:
    """Without a library to start Pyodide with, nothing is compiled, and both hold the files as they are."""
    if not library:
        return Bundles(whole := reproducible_zip(files), whole, {})
    sources = {name: source for name, source in files.items() if name.endswith(".py")}
    bytecode = compiled(Job("the course for the browser", sources=sources), lambda: library).archive
    with ZipFile(io.BytesIO(bytecode)) as archive:
        bytecodes = {name: archive.read(name) for name in archive.namelist()}
    cached = {name: content for name, content in bytecodes.items() if "__pycache__/" in name}
    by_pack: dict[str, dict[str, bytes]] = {}
    for name, content in {**files, **bytecodes}.items():
        is_for_cells = name.startswith("lesson_core/") and (name in sources or name in cached)
        if not (is_for_cells or name.startswith(FOR_CELLS)):
            folder = PACK.match(name)
            by_pack.setdefault(folder[0].replace("/", ".") if folder else "", {})[name] = content
    packs = {module: packed(nested(inside)) for module, inside in by_pack.items()}
    return Bundles(packed({**files, **nested(cached)}), packs.pop(""), packs)


def packed(files: Mapping[str, bytes]) -> bytes:
    """Kept in the cache, since compressing takes half a second of every build."""
    name = f"packed-{fingerprint(repr(list(files)).encode(), *files.values())}"
    if not (archive := recall(name)):
        keep(name, archive := reproducible_zip(files))
    return archive


def nested(files: Mapping[str, bytes]) -> dict[str, bytes]:
    """To go inside another archive: small files compress far better together than one by one."""
    return {"bytecode.zip": reproducible_zip(files, ZIP_STORED)}
