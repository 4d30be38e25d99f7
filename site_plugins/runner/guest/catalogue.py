"""Import the course's packages, and find their figures and their public names."""

import inspect
import sys
from collections.abc import Iterable
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING, NamedTuple

from ...problems import suggestion
from .blame import COURSE, Barred, CodeLine, RefusalError, bar, describe, origin_of, suspect
from .expressions import public_imports, public_names

if TYPE_CHECKING:
    from lesson_core.kit import Figure


class Entry(NamedTuple):
    """`source` is "module:name", by which the browser finds the figure."""

    figure: "Figure"
    source: str
    code_line: CodeLine

    @property
    def is_ours(self) -> bool:
        return self.source.startswith("lesson_core.")


class Catalogue:
    """Its messages offer lesson_core's figures and functions only to the course that `owns_core`."""

    def __init__(self, modules: dict[str, str], barred: list[CodeLine], *, owns_core: bool) -> None:
        self._owns_core = owns_core
        self.problems: set[tuple[str, int, str]] = set()
        self._entries: dict[str, Entry] = {}
        self._stalled = bool(barred)
        for name in sorted(modules, key=lambda name: not name.startswith("lesson_core.")):
            suspect(CodeLine(modules[name], 1))
            bar(barred)
            try:
                self._collect_figures(name, modules[name])
            except Barred:
                continue
            except BaseException as error:
                file, line, _ = origin_of(error) or CodeLine(modules[name], 1)
                self.problems.add(
                    (file, line, f"{describe(error)}; mend it, as this module cannot be imported")
                )
        packages = [sys.modules[name] for name in modules if "." not in name and name in sys.modules]
        self.names, self.imports = public_names(packages), public_imports(packages)
        self._offered = public_names(
            package for package in packages if owns_core or package.__name__ != "lesson_core"
        )

    def _collect_figures(self, module: str, file: str) -> None:
        from lesson_core.kit import Figure

        for attribute, value in vars(import_module(module)).items():
            if isinstance(value, Figure):
                self._add(
                    Entry(value, f"{module}:{attribute}", definition_of(value) or CodeLine(file, 1)), module
                )

    def _add(self, entry: Entry, module: str) -> None:
        """A course's figure replaces lesson_core's of the same name, so that we can add ours freely."""
        figure = entry.figure
        known = self._entries.setdefault(figure.name, entry)
        if known.figure is figure:
            if figure.draw.__module__ == module:  # The others only import it.
                self._entries[figure.name] = entry
        elif known.is_ours and not entry.is_ours:
            self._entries[figure.name] = entry
        else:
            first = f"{known.code_line.file}:{known.code_line.line}"
            message = f"a figure {figure.name!r} is already defined at {first}; rename one of them"
            self.problems.add((entry.code_line.file, entry.code_line.line, message))

    def add_setup(self, module: ModuleType) -> list[str]:
        """Take the names and the figures of a page's setup, over the packages'. List its figures."""
        from lesson_core.kit import Figure

        own = {name: value for name, value in vars(module).items() if not name.startswith("__")}
        self.names, self._offered = self.names | own, self._offered | own
        known, entries = [entry.figure for entry in self._entries.values()], dict[str, Entry]()
        for attribute, value in own.items():
            if isinstance(value, Figure) and not any(value is figure for figure in known):
                code_line = definition_of(value) or CodeLine(f"{module.__name__}.py", 1)
                first = entries.setdefault(
                    value.name, Entry(value, f"{module.__name__}:{attribute}", code_line)
                )
                if first.figure is not value:
                    raise RefusalError(f"this page defines two figures {value.name!r}; rename one of them")
        self._entries |= entries
        return list(entries)

    @property
    def figures(self) -> list[str]:
        return list(self._entries)

    def find(self, name: str) -> Entry:
        if name not in self._entries:
            hers = [key for key, entry in self._entries.items() if not entry.is_ours]
            mend = self._mend(name, hers if hers and not self._owns_core else self._entries)
            if "." in name or " " in name:
                mend = "for a picture of your own, write `/// figure` alone, with the image under it"
            raise RefusalError(f"unknown figure {name!r}; {mend}")
        return self._entries[name]

    def mend_for_name(self, name: str, known: Iterable[str]) -> str:
        """Say what to do about a name that an expression uses, and that is not among the `known` ones."""
        return self._mend(
            name, (other for other in known if other in self._offered or other not in self.names)
        )

    def _mend(self, name: str, known: Iterable[str]) -> str:
        if self._stalled:  # The name may well be in the module that never finished.
            raise Barred
        return "mend the module that fails to import" if self.problems else suggestion(name, known)


def definition_of(figure: "Figure") -> CodeLine | None:
    code = getattr(inspect.unwrap(figure.draw), "__code__", None)
    return (
        CodeLine(code.co_filename.removeprefix(COURSE), code.co_firstlineno, code.co_qualname)
        if code
        else None
    )
