"""The Python packages that ship to the browser: where they are, what they hold, what they import."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from ..problems import Place, Problems, SetupError
from .sources import shipped_bytes

MOST_BYTES = 5_000_000
CORE = "lesson_core"
FOR_CELLS = "lesson_core/cells/"


class Import(NamedTuple):
    """`from module import name`, or `import module` if there is no name. A relative one starts with dots."""

    module: str
    name: str
    line: int
    optional: bool

    @property
    def package(self) -> str:
        """The top-level one; nothing for a relative import."""
        return self.module.partition(".")[0]


ImportsOf = Callable[[Sequence[str]], list[list[Import] | None]]
"""Gives the imports of each of these programs, or None for one that is not valid Python."""


class Packages(NamedTuple):
    """`paths` gives each package's folder (or lone file); `files` is keyed by path in the bundle.

    A course that keeps lesson_core beside its mkdocs.yml `owns_core`. Any other has only installed it.
    """

    paths: dict[str, Path]
    files: dict[str, bytes]
    owns_core: bool

    def modules(self) -> dict[str, str]:
        """Each module's file, by its dotted name, in the order of the packages."""
        return {
            file.removesuffix(".py").removesuffix("/__init__").replace("/", "."): file
            for package in self.paths
            for file in self.files
            if file.startswith((f"{package}/", f"{package}."))
            if file.endswith(".py") and not file.endswith("/__main__.py")
        }

    def imports(self, imports_of: ImportsOf) -> dict[str, list[Import]]:
        """The imports of each module or stub, by file. The cells' own code is left out."""
        names = [
            name for name in self.files if name.endswith((".py", ".pyi")) and not name.startswith(FOR_CELLS)
        ]
        found = imports_of([self.files[name].decode("utf-8-sig", "replace") for name in names])
        return {name: in_file or [] for name, in_file in zip(names, found, strict=True)}

    def outside_imports(self, imports_of: ImportsOf) -> list[tuple[Place, Import]]:
        """What the modules import from beyond these packages."""
        return [
            (Place(file, found.line), found)
            for file, in_file in self.imports(imports_of).items()
            for found in in_file
            if file.endswith(".py") and found.package not in ("", *self.paths)
        ]


def read_packages(names: Sequence[str], root: Path, problems: Problems | None = None) -> Packages:
    """Find lesson_core and these packages, and read their files. `problems` gets a note for each link."""
    paths = {name: locate(name, root) for name in dict.fromkeys(["lesson_core", *names])}
    files: dict[str, bytes] = {}
    room = MOST_BYTES
    for top in paths.values():
        for path in top.rglob("*") if top.is_dir() else [top]:
            inside = path.relative_to(top.parent)
            if is_litter(inside):
                continue
            if problems is not None and (remark := about_link(path, top)):
                problems.note(Place(inside.as_posix(), 0), remark)
            if path.is_file():
                room -= path.stat().st_size if top != paths[CORE] else 0
                if room < 0:
                    raise SetupError(
                        f"With {inside}, the packages pass {MOST_BYTES // 10**6} MB, and every reader would "
                        "download them. Move large files out of the package."
                    )
                files[inside.as_posix()] = shipped_bytes(path)
    return Packages(paths, dict(sorted(files.items())), paths[CORE].parent == root.resolve())


def is_litter(path: Path) -> bool:
    """Whether this is a hidden file, bytecode, or an editor's backup."""
    return path.name.endswith("~") or any(part.startswith((".", "#", "__pycache__")) for part in path.parts)


def about_link(path: Path, package: Path) -> str:
    """What the author should know if this is a symbolic link that leads out of her package."""
    if not (path.is_symlink() and path.exists()) or (target := path.resolve()).is_relative_to(package):
        return ""
    if target.is_dir():
        return f"this is a link to the folder {target}, which is left out; copy its files into the package"
    return f"this is a link to {target}, which is published with the package; remove it if that is private"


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
