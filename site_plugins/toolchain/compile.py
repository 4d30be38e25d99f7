"""Runs inside Pyodide, so that the bytecode is the browser's whatever Python builds the site.

/job/job.json lists `imports` to try, or `sources` (under /job/in) to compile.
What this file imports at its top ends up in the trimmed library: only what the browser needs too.
"""

import json
import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast

UNCHECKED_HASH = (1).to_bytes(4, "little")


def read(path: str) -> bytes:
    with open(f"/job/{path}", "rb") as file:
        return file.read()


def bytecode(source: bytes, filename: str, optimize: int, *, bare: bool = False) -> str:
    program = without_notes(source) if bare else source
    code = compile(program, filename, "exec", dont_inherit=True, optimize=optimize)
    return (MAGIC_NUMBER + UNCHECKED_HASH + source_hash(source) + marshal.dumps(code)).hex()


def without_notes(source: bytes) -> "ast.Module":
    """Docstrings, functions' annotations and line numbers do nothing for a figure, and weigh a lot."""
    import ast

    tree = ast.parse(source)
    for node in ast.walk(tree):
        vars(node).update(lineno=1, end_lineno=1, col_offset=0, end_col_offset=0)
        if isinstance(node, ast.arg):
            node.annotation = None
        elif isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            node.value.value = "-"  # Without any, a dataclass would write its own, slowly.
    return tree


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
    loaded = sorted(sys.modules.items())
    from zipfile import ZipFile  # Once the list is made, so that it stays out of it.

    library = next(path for path in sys.path if path.endswith(".zip"))
    compiled = {}
    with ZipFile(library) as archive:
        for _, module in loaded:
            # Not `__file__`, which also names the library for modules that are frozen into the wasm.
            file = getattr(getattr(module, "__spec__", None), "origin", None) or ""
            name = file.removeprefix(library + "/").removesuffix("c")  # It may have come as bytecode.
            if file.startswith(library) and name in archive.namelist():
                compiled[name + "c"] = bytecode(archive.read(name), name, optimize)
    return compiled


def compiled_sources(names: list[str], optimize: int) -> dict[str, str]:
    """Each in its __pycache__; and lesson_core's again, bare, where Python looks when there is no source."""
    cached = {cache_from_source(name): bytecode(read(f"in/{name}"), name, optimize) for name in names}
    ours = (name for name in names if name.startswith("lesson_core/"))
    return cached | {f"{name}c": bytecode(read(f"in/{name}"), name, optimize, bare=True) for name in ours}


def main() -> str:
    job = json.loads(read("job.json"))
    failures = [try_import(module, name) for module, name in job["imports"]]
    if job["sources"]:
        files = compiled_sources(job["sources"], job["optimize"])
    else:
        files = loaded_modules(job["optimize"])
    return json.dumps({"failures": failures, "files": files})
