"""Runs inside Pyodide, so that the bytecode is the browser's whatever Python builds the site.

/job/job.json lists `imports` to try, or `sources` (under /job/in) to compile. Results go to /job/out.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, source_hash
from pathlib import Path
from zipfile import ZipFile

JOB = Path("/job")
UNCHECKED_HASH = (1).to_bytes(4, "little")


def write_bytecode(source: bytes, filename: str, target: str, optimize: int) -> None:
    code = compile(source, filename, "exec", dont_inherit=True, optimize=optimize)
    path = JOB / "out" / target
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source) + marshal.dumps(code))


def try_import(module: str, name: str) -> str:
    """Why `from module import name` (or `import module`, without a name) fails; "" if it does not."""
    try:
        if not hasattr(import_module(module), name or "__name__"):
            import_module(f"{module}.{name}")
    except Exception as error:
        return f"{type(error).__name__}: {error}".splitlines()[0]
    return ""


def trim_library(imports: list[list[str]]) -> list[str]:
    """Compile, without docstrings, the modules that start-up and these imports load."""
    failures = [try_import(module, name) for module, name in imports]
    library = next(path for path in sys.path if path.endswith(".zip"))
    with ZipFile(library) as archive:
        for _, module in sorted(sys.modules.items()):
            # Not `__file__`, which also names the library for modules that are frozen into the wasm.
            file = getattr(getattr(module, "__spec__", None), "origin", None) or ""
            name = file.removeprefix(library + "/")
            if name != file and name in archive.namelist():
                write_bytecode(archive.read(name), name, name + "c", optimize=2)
    return failures


def compile_sources(names: list[str]) -> None:
    for name in names:
        path = Path(name)
        target = path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc"
        write_bytecode((JOB / "in" / name).read_bytes(), name, str(target), optimize=0)


if __name__ == "__main__":
    job = json.loads((JOB / "job.json").read_bytes())
    result = trim_library(job["imports"]) if "imports" in job else []
    compile_sources(job.get("sources", []))
    (JOB / "result.json").write_text(json.dumps(result))
