"""Have Pyodide compile Python, and keep the result in the cache."""

import json
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from ..problems import SetupError
from .cache import fingerprint, keep, log, recall
from .interpreter import Interpreter, LostError, Order, identity
from .sources import text_bytes
from .zips import reproducible_zip, unpacked

HERE = Path(__file__).parent
PATIENCE = 300


class Job(NamedTuple):
    """Compile the `sources`; without any, the standard modules that start-up and the `imports` load."""

    what: str
    imports: Sequence[tuple[str, str]] = ()
    sources: Mapping[str, bytes] = {}
    optimize: int = 0


class Compiled(NamedTuple):
    """A zip of bytecode, and why each import that fails in Pyodide does."""

    archive: bytes
    failures: dict[tuple[str, str], str]


def compiled(job: Job, library: Callable[[], bytes | None]) -> Compiled:
    """`library` gives what Pyodide starts with, and is called only if the cache has no answer."""
    order = json.dumps({"imports": job.imports, "sources": list(job.sources), "optimize": job.optimize})
    tools = (text_bytes(HERE / name) for name in ("compile.py", "compiler.py", "sitecustomize.py", "zips.py"))
    name = f"compiled-{fingerprint(identity(), *tools, order.encode(), *job.sources.values())}"
    if not (entry := recall(name)):
        log.info("Compiling %s (kept in the cache)", job.what)
        entry = run(job, order, library())
        keep(name, entry)
    verdicts, _, archive = entry.partition(b"\n")
    reasons = zip(job.imports, json.loads(verdicts), strict=True)
    return Compiled(archive, {wanted: reason for wanted, reason in reasons if reason})


def bytecode_of(package: str, files: Mapping[str, bytes], library: Callable[[], bytes]) -> dict[str, bytes]:
    """Compile one package of these files. Each is cached apart, so that an edit recompiles only its own."""
    own = (f"{package}/", f"{package}.py")
    sources = {
        name: source for name, source in files.items() if name.startswith(own) and name.endswith(".py")
    }
    if not sources:
        return {}
    return unpacked(compiled(Job(f"{package} for the browser", sources=sources), library).archive)


def run(job: Job, order: str, library: bytes | None) -> bytes:
    files = {"/job/job.json": order.encode()} | {
        f"/job/in/{name}": text for name, text in job.sources.items()
    }
    code = text_bytes(HERE / "compile.py").decode() + "main()"
    # Column numbers serve only the carets of tracebacks, and are a quarter of the compressed bytecode.
    with closing(Interpreter(library, {"PYTHONNODEBUGRANGES": "1"})) as interpreter:
        try:
            result = json.loads(interpreter.run(Order("keep", code, PATIENCE, files)))
        except LostError as error:
            raise SetupError(f"Pyodide could not compile {job.what}:\n{str(error)[-1500:]}") from None
    bytecode = {name: bytes.fromhex(content) for name, content in result["files"].items()}
    return json.dumps(result["failures"]).encode() + b"\n" + reproducible_zip(bytecode)
