"""The two archives that the browser loads: a trimmed standard library, and the course's packages."""

import io
import json
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from .packages import Import
from .problems import SetupError
from .toolchain import deno_environment, deno_run, digest, installed, log

# Codecs are imported by name at run time, where no import statement shows them.
ALWAYS = [
    ("encodings.ascii", ""),
    ("encodings.cp437", ""),
    ("encodings.latin_1", ""),
    ("encodings.utf_8_sig", ""),
]


class Compiled(NamedTuple):
    """A zip of bytecode in the cache, and why each import that fails in Pyodide does."""

    archive: Path
    failures: dict[tuple[str, str], str]


def reproducible_zip(files: Mapping[str, bytes], method: int = ZIP_DEFLATED) -> bytes:
    """Sorted, with no date and no trace of the system: the same files give the same bytes."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = 3, 0o644 << 16
            archive.writestr(entry, files[name], method, 9)
    return buffer.getvalue()


def customised_library(folder: Path) -> Path:
    """The library that gets trimmed: stock's sources, and our sitecustomize."""
    library = Path(shutil.copy(installed() / "node_modules/pyodide/python_stdlib.zip", folder))
    with ZipFile(library, "a") as archive:
        archive.writestr("sitecustomize.py", (installed() / "sitecustomize.py").read_bytes())
    return library


def trimmed_library(imports: Iterable[Import]) -> Compiled:
    """Only the modules that Pyodide's start-up and these imports load, as bytecode."""
    wanted = sorted({*ALWAYS, *((found.module, found.name) for found in imports)})
    return run_compiler("the standard library", wanted, {})


def bundle(files: Mapping[str, bytes], library: Path | None) -> bytes:
    """The packages' files as they are. Given a library to start Pyodide with, their bytecode too."""
    if not library:
        return reproducible_zip(files)
    sources = {name: source for name, source in files.items() if name.endswith(".py")}
    # One archive inside the other: small files compress far better together than one by one.
    bytecode = run_compiler("the course", [], sources, library).archive.read_bytes()
    return reproducible_zip({**files, "bytecode.zip": bytecode})


def run_compiler(
    what: str, imports: list[tuple[str, str]], sources: Mapping[str, bytes], library: Path | None = None
) -> Compiled:
    job = json.dumps({"imports": imports} if imports else {"sources": list(sources)})
    cache = installed() / "compiled"
    archive = cache / f"{digest(job.encode(), *sources.values())}.zip"
    verdicts = archive.with_suffix(".json")
    if not verdicts.exists():
        log.info("Compiling %s for the browser (kept until the Python changes)", what)
        cache.mkdir(exist_ok=True)
        with TemporaryDirectory(dir=cache) as temporary:
            folder = Path(temporary)
            (folder / "job.json").write_text(job, encoding="utf-8")
            for name in sources:
                (folder / "in" / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / "in" / name).write_bytes(sources[name])
            script = str(installed() / "compile.py")
            library = library or customised_library(folder)
            command = deno_run("python.js", script, str(library), f"/job={folder}", writes=folder)
            result = subprocess.run(command, env=deno_environment(), capture_output=True, encoding="utf-8")
            if result.returncode:
                raise SetupError(f"Pyodide could not compile {what}:\n{result.stderr.strip()[-1500:]}")
            out = folder / "out"
            compiled = {path.relative_to(out).as_posix(): path.read_bytes() for path in out.rglob("*.pyc")}
            (folder / "result.zip").write_bytes(
                reproducible_zip(compiled, ZIP_STORED if sources else ZIP_DEFLATED)
            )
            # Renamed into place, verdicts last, so that a build beside this one never reads half a file.
            (folder / "result.zip").replace(archive)
            (folder / "result.json").replace(verdicts)
    reasons = zip(imports, json.loads(verdicts.read_bytes()), strict=True)
    return Compiled(archive, {wanted: reason for wanted, reason in reasons if reason})


def unavailable(found: Import, library: Compiled) -> str:
    """The message for an import that the browser cannot satisfy; "" if it can."""
    reason = library.failures.get((found.module, found.name))
    if found.optional or not reason:
        return ""
    if found.module.partition(".")[0] in sys.stdlib_module_names:
        return f"the browser's Python cannot import {found.module} ({reason}); do without it"
    return (
        f"the browser's Python cannot import {found.module}; use the standard library alone or, "
        "if it is pure Python of your own, add it to the plugin's `packages`"
    )
