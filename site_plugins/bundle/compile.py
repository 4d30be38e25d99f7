"""Runs inside Pyodide, so that the bytecode is the browser's whatever Python builds the site.

/job/job.json lists `imports` to try, or `sources` (under /job/in) to compile.
Whatever this file imports ends up in the trimmed library, so it imports only what the browser needs too.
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


def bytecode(source: bytes, filename: str, optimize: int) -> str:
    code = compile(source, filename, "exec", dont_inherit=True, optimize=optimize)
    return (MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)).hex()


def try_import(module: str, name: str) -> str:
    """Why `from module import name` (or `import module`, without a name) fails; "" if it does not."""
    try:
        if not hasattr(import_module(module), name or "__name__"):
            import_module(f"{module}.{name}")
    except Exception as error:
        return f"{type(error).__name__}: {error}".splitlines()[0]
    return ""


def loaded_modules(optimize: int) -> dict[str, str]:
    """The standard modules that start-up and the imports have loaded."""
    library = next(path for path in sys.path if path.endswith(".zip"))
    compiled = {}
    with ZipFile(library) as archive:
        for _, module in sorted(sys.modules.items()):
            # Not `__file__`, which also names the library for modules that are frozen into the wasm.
            file = getattr(getattr(module, "__spec__", None), "origin", None) or ""
            name = file.removeprefix(library + "/")
            if name != file and name in archive.namelist():
                compiled[name + "c"] = bytecode(archive.read(name), name, optimize)
    return compiled


def compiled_sources(names: list[str], optimize: int) -> dict[str, str]:
    def cached(path: Path) -> str:
        return str(path.parent / "__pycache__" / f"{path.stem}.{sys.implementation.cache_tag}.pyc")

    return {cached(Path(name)): bytecode((JOB / "in" / name).read_bytes(), name, optimize) for name in names}


def main() -> str:
    job = json.loads((JOB / "job.json").read_bytes())
    failures = [try_import(module, name) for module, name in job["imports"]]
    if job["sources"]:
        files = compiled_sources(job["sources"], job["optimize"])
    else:
        files = loaded_modules(job["optimize"])
    return json.dumps({"failures": failures, "files": files})
