"""The course's packages, as the archives that the reader's Python loads."""

from collections.abc import Collection, Iterable

from ..toolchain.compiler import bytecode_of
from ..toolchain.packages import CORE, Packages
from ..toolchain.zips import packed


class Archives:
    """The packages' files with their bytecode. Pyodide starts with `library` in order to compile them."""

    def __init__(self, packages: Packages, library: bytes) -> None:
        self._files = dict(packages.files)
        for package in packages.paths:
            self._files |= bytecode_of(package, packages.files, lambda: library)
        cached = (name for name in self._files if "__pycache__/" in name)
        self._cached = {name.replace("__pycache__/", "").rsplit(".", 2)[0] + ".py": name for name in cached}

    def whole(self, names: Collection[str]) -> bytes:
        """These files, each module with its bytecode. It is for cells, whose tracebacks quote the source."""
        bytecode = [self._cached[name] for name in names if name in self._cached]
        return packed(self._picked([*names, *bytecode]))

    def lean(self, names: Iterable[str]) -> bytes:
        """The same for figures, to which lesson_core comes as bare bytecode alone.

        At 10 Mbit/s, Python starts 6 % sooner with a page's lean archives than with the whole one.
        """
        chosen = []
        for name in names:
            if name not in self._cached:  # It is data.
                chosen.append(name)
            elif name.startswith(f"{CORE}/"):
                chosen.append(f"{name}c")
            else:  # An author's module may read its own source.
                chosen += [name, self._cached[name]]
        return packed(self._picked(chosen))

    def _picked(self, names: Iterable[str]) -> dict[str, bytes]:
        return {name: self._files[name] for name in sorted(names)}
