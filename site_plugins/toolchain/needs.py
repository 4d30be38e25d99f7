"""Which files of the packages a module needs, from the imports that the reader's Python has found in them."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.util import resolve_name
from pathlib import PurePosixPath

from .packages import CORE, FOR_CELLS, Import, Packages

LAZY_NAMES = f"{CORE}/__init__.pyi"
"""Says which module each of lesson_core's public names comes from."""
FINDS_FILES = re.compile(rb"__file__|__path__|__spec__|importlib|pkgutil|__import__")
NAMES_A_NEIGHBOUR = re.compile(
    rb"""Path\(__file__\) (?:\.resolve\(\))? \.(?: with_name\( | parent \s*/\s* ) ["']([^"'\n]+)["']
    (?! \)* \.(?:with_|parent) )  # That would lead on to another file.""",
    re.VERBOSE,
)
"""The two usual ways to name a file or a folder beside a module."""


class Needs:
    """Follows import statements. A figure that imports in another way gets the whole bundle."""

    def __init__(self, packages: Packages, imports: Mapping[str, Sequence[Import]]) -> None:
        self._files, self._modules, self._imports = packages.files, packages.modules(), imports
        self._needed_by = cache(self._read_needs)  # Each page and each embed asks about the same files.

    def of(self, modules: Iterable[str]) -> set[str]:
        """The files of these modules, of all that they import, and of the data that any of those may open."""
        needed: set[str] = set()
        waiting = [file for module in modules for file in self._with_parents(module)]
        while waiting:
            if (file := waiting.pop()) in needed or file.startswith(FOR_CELLS):
                continue
            needed.add(file)
            waiting += self._needed_by(file) if file.endswith(".py") else []
        return needed

    def _read_needs(self, file: str) -> list[str]:
        """The files that this one imports or opens itself."""
        modules = self.named_in(self._imports.get(file, ()), ".".join(PurePosixPath(file).parent.parts))
        return [other for module in modules for other in self._with_parents(module)] + self._opened_by(file)

    def imported_by(self, modules: Iterable[str]) -> set[str]:
        """The top-level names that are imported, at any depth, when these modules are."""
        return {found.package for file in self.of(modules) for found in self._imports.get(file, ())}

    def _with_parents(self, module: str) -> list[str]:
        """To import a.b.c runs a, then a.b."""
        parts = module.split(".")
        names = (".".join(parts[:end]) for end in range(1, len(parts) + 1))
        return [self._modules[name] for name in names if name in self._modules]

    def named_in(self, imports: Iterable[Import], package: str = "") -> Iterator[str]:
        """The names that may be modules, in these imports of a `package`: `from a import b` may mean a.b."""
        for found in imports:
            try:
                module = resolve_name(found.module, package)
            except ImportError:  # It goes above its package, which running it will report.
                continue
            yield f"{module}.{found.name}" if found.name else module
            if module == CORE or (found.package == CORE and not found.name):  # Either gives its lazy names.
                lazy = self._imports.get(LAZY_NAMES, ())
                yield from (CORE + home.module for home in lazy if found.name in ("", home.name))

    def _opened_by(self, file: str) -> list[str]:
        """The files that a module may open. One of the author's that does not name them gets all of hers."""
        source, ours = self._files[file], f"{CORE}/"
        if not FINDS_FILES.search(source):
            return []
        if not file.startswith(ours):
            return self._named_by(file) or [other for other in self._files if not other.startswith(ours)]
        data = (PurePosixPath(other) for other in self._files if not other.endswith((".py", ".pyi")))
        return [str(path) for path in data if any(f'"{name}"'.encode() in source for name in path.parts[-2:])]

    def _named_by(self, file: str) -> list[str]:
        """The files that a module names beside itself, or none if it may also find some in another way."""
        source, folder = self._files[file], PurePosixPath(file).parent
        paths = [folder / name.decode(errors="replace") for name in NAMES_A_NEIGHBOUR.findall(source)]
        found = [[other for other in self._files if PurePosixPath(other).is_relative_to(p)] for p in paths]
        is_sure = all(found) and not FINDS_FILES.search(NAMES_A_NEIGHBOUR.sub(b"", source))
        return [other for files in found for other in files] if is_sure else []

    @property
    def may_miss_some(self) -> bool:
        """Whether an author's module may import by a name that no statement shows."""
        hers = (name for name in self._modules.values() if not name.startswith(f"{CORE}/"))
        return any(FINDS_FILES.search(self._files[name]) and not self._named_by(name) for name in hers)
