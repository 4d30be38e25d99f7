"""Install the course's wheels, for the programs that import them."""

import ast
import sys
from importlib import invalidate_caches
from pathlib import Path
from zipfile import ZipFile

FOLDER = Path("/wheels")


def imported_by(program: str) -> str:
    """The top-level modules, with spaces between them."""
    try:
        nodes = list(ast.walk(ast.parse(program)))
    except (SyntaxError, ValueError):
        return ""  # Running it will say why.
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return " ".join(module.partition(".")[0] for module in modules)


def install(archive: str) -> None:
    """Compiled modules are linked now: that changes more than Python's memory, so it cannot be undone."""
    from ctypes import CDLL

    with ZipFile(archive) as wheel:
        wheel.extractall(FOLDER)
        for name in wheel.namelist():
            if name.endswith(".so"):
                CDLL(str(FOLDER / name))
    Path(archive).unlink()
    if str(FOLDER) not in sys.path:
        sys.path.append(str(FOLDER))
    invalidate_caches()
