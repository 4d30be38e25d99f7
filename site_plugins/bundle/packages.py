"""The Python packages that ship to the browser: where they are, what they hold, what they import."""

import ast
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ..problems import SetupError
from .sources import shipped_bytes

MOST_BYTES = 5_000_000
FOR_CELLS = "lesson_core/cells/"


class Import(NamedTuple):
    """`from module import name`, or `import module` if there is no name."""

    module: str
    name: str
    line: int
    optional: bool


class Packages(NamedTuple):
    """`paths` gives each package's folder (or lone file); `files` is keyed by path in the bundle."""

    paths: dict[str, Path]
    files: dict[str, bytes]

    def modules(self) -> dict[str, str]:
        """Each module's file, by its dotted name, in the order of the packages."""
        return {
            file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for package in self.paths
            for file in self.files
            if file.startswith((f"{package}/", f"{package}."))
            if file.endswith(".py") and not file.endswith("/__main__.py")
        }

    def outside_imports(self) -> list[tuple[str, Import]]:
        """What each file imports from beyond these packages. What runs cells has the whole library."""
        return [
            (name, found)
            for name, source in self.files.items()
            if name.endswith(".py") and not name.startswith(FOR_CELLS)
            for found in imports_of(source)
            if found.module.partition(".")[0] not in self.paths
        ]


def read_packages(names: Sequence[str], root: Path) -> Packages:
    paths = {name: locate(name, root) for name in dict.fromkeys(["lesson_core", *names])}
    files: dict[str, bytes] = {}
    room = MOST_BYTES
    for top in paths.values():
        for path in top.rglob("*") if top.is_dir() else [top]:
            inside = path.relative_to(top.parent)
            litter = any(part.startswith((".", "#")) or part == "__pycache__" for part in inside.parts)
            if path.is_file() and not litter and not path.name.endswith("~"):
                room -= path.stat().st_size
                if room < 0:
                    raise SetupError(
                        f"With {inside}, the packages pass {MOST_BYTES // 10**6} MB, and every reader would "
                        "download them. Move large files out of the package."
                    )
                files[inside.as_posix()] = shipped_bytes(path)
    return Packages(paths, dict(sorted(files.items())))


def locations(names: Sequence[str], root: Path) -> Iterator[Path]:
    """Those of the packages that can be found."""
    for name in ("lesson_core", *names):
        with suppress(SetupError):
            yield locate(name, root)


def locate(name: str, root: Path) -> Path:
    """Beside mkdocs.yml first, then among what is installed. Nothing is imported."""
    if not name.isidentifier() or name in sys.stdlib_module_names:
        raise SetupError(f"packages: {name!r} cannot name a course; use a top-level name such as my_course.")
    spec = PathFinder.find_spec(name, [str(root)]) or find_spec(name)
    if spec is None:
        raise SetupError(f"packages: there is no package {name!r}; put its folder beside mkdocs.yml.")
    return Path(next(iter(spec.submodule_search_locations or [str(spec.origin)]))).resolve()


@lru_cache(maxsize=1024)
def imports_of(source: bytes | str) -> tuple[Import, ...]:
    try:
        return tuple(walk(ast.parse(source), optional=False))
    except (SyntaxError, ValueError):
        return ()  # Reported, with its line, when the code is run.


def walk(node: ast.AST, optional: bool) -> Iterator[Import]:
    """Absolute imports at any depth, functions included. Those that catch ImportError are optional."""
    if isinstance(node, ast.Import):
        yield from (Import(alias.name, "", node.lineno, optional) for alias in node.names)
    elif isinstance(node, ast.ImportFrom) and not node.level:
        yield from (Import(node.module or "", a.name.strip("*"), node.lineno, optional) for a in node.names)
    typing_only = isinstance(node, ast.If) and ast.unparse(node.test).endswith("TYPE_CHECKING")
    guarded = isinstance(node, ast.Try) and any(
        handler.type and name in ast.unparse(handler.type)
        for handler in node.handlers
        for name in ("ImportError", "ModuleNotFoundError")
    )
    body = getattr(node, "body", []) if typing_only or guarded else []
    for child in ast.iter_child_nodes(node):
        if not (isinstance(child, ast.expr) or (typing_only and child in body)):
            yield from walk(child, optional or child in body)
