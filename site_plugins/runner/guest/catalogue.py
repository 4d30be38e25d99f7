"""Import the course's packages, and find their figures and their public names."""

import inspect
import sys
from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

from ...problems import suggestion
from .blame import COURSE, Barred, RefusalError, Spot, bar, describe, origin_of, suspect
from .expressions import public_names

if TYPE_CHECKING:
    from lesson_core.kit import Figure


class Entry(NamedTuple):
    """`source` is "module:name", by which the browser finds the figure."""

    figure: "Figure"
    source: str
    spot: Spot

    @property
    def is_ours(self) -> bool:
        return self.source.startswith("lesson_core.")


class Catalogue:
    def __init__(self, modules: dict[str, str], barred: list[Spot]) -> None:
        self.problems: set[tuple[str, int, str]] = set()
        self._entries: dict[str, Entry] = {}
        self._stalled = bool(barred)
        for name in sorted(modules, key=lambda name: not name.startswith("lesson_core.")):
            suspect(Spot(modules[name], 1))
            bar(barred)
            try:
                self._collect_figures(name, modules[name])
            except Barred:
                continue
            except BaseException as error:
                file, line, _ = origin_of(error) or Spot(modules[name], 1)
                self.problems.add(
                    (file, line, f"{describe(error)}; mend it, as this module cannot be imported")
                )
        packages = dict.fromkeys(name.partition(".")[0] for name in modules)
        self.names = public_names(sys.modules[name] for name in packages if name in sys.modules)

    def _collect_figures(self, module: str, file: str) -> None:
        from lesson_core.kit import Figure

        for attribute, value in vars(import_module(module)).items():
            if isinstance(value, Figure):
                self._add(
                    Entry(value, f"{module}:{attribute}", definition_of(value) or Spot(file, 1)), module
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
            first = f"{known.spot.file}:{known.spot.line}"
            message = f"a figure {figure.name!r} is already defined at {first}; rename one of them"
            self.problems.add((entry.spot.file, entry.spot.line, message))

    def find(self, name: str) -> Entry:
        if name not in self._entries:
            mend = self.mend_for_unknown(name, self._entries)
            if "." in name or " " in name:
                mend = "for a picture of your own, write `/// figure` alone, with the image under it"
            raise RefusalError(f"unknown figure {name!r}; {mend}")
        return self._entries[name]

    def mend_for_unknown(self, name: str, known: Iterable[str]) -> str:
        if self._stalled:  # The name may well be in the module that never finished.
            raise Barred
        return "mend the module that fails to import" if self.problems else suggestion(name, known)


def definition_of(figure: "Figure") -> Spot | None:
    code = getattr(inspect.unwrap(figure.draw), "__code__", None)
    return (
        Spot(code.co_filename.removeprefix(COURSE), code.co_firstlineno, code.co_qualname) if code else None
    )
