"""What the build may ask of the course: figures, values of expressions, outputs of cells."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..problems import suggestion
from .expressions import evaluate, public_names
from .loading import CourseFinder, describe

# The kit is imported late: a mistake in lesson_core must give a message too.
if TYPE_CHECKING:
    from lesson_core.kit import Figure


class RefusalError(Exception):
    """A mistake whose message is ready for the author."""


class Server:
    def __init__(self, paths: dict[str, Path], modules: list[str]) -> None:
        self._finder = CourseFinder(paths)
        self._finder.install()
        self._problems: set[tuple[str, int, str]] = set()
        self._figures: dict[str, tuple[str, Figure]] = {}
        for name in sorted(modules, key=lambda name: not name.startswith("lesson_core.")):
            try:
                self._collect_figures(name)
            except BaseException as error:
                place = self._finder.place_of(error) or (name.replace(".", "/") + ".py", 1)
                self._problems.add((*place, f"{describe(error)}; mend it, as this module cannot be imported"))
        self._names = public_names(sys.modules[name] for name in paths if name in sys.modules)

    def _collect_figures(self, module: str) -> None:
        """A course's figure replaces lesson_core's of the same name, so that we can add ours freely."""
        from lesson_core.kit import Figure

        for attribute, value in vars(import_module(module)).items():
            if isinstance(value, Figure):
                source, other = self._figures.get(value.name, ("", value))
                replaces_ours = source.startswith("lesson_core.") and not module.startswith("lesson_core.")
                if other is not value and not replaces_ours:
                    file = module.replace(".", "/") + ".py"
                    message = f"a figure {value.name!r} is already defined at {source}; rename one of them"
                    self._problems.add((file, value.draw.__code__.co_firstlineno, message))
                elif other is not value or not source or value.draw.__module__ == module:
                    self._figures[value.name] = (f"{module}:{attribute}", value)

    def answer(self, action: str, arguments: dict[str, Any]) -> dict[str, Any]:
        try:
            with self._blaming("Python"):
                return {"result": getattr(self, action)(**arguments)}
        except RefusalError as refusal:
            return {"error": str(refusal)}

    @contextmanager
    def _blaming(self, culprit: str) -> Iterator[None]:
        try:
            yield
        except RefusalError:
            raise
        except BaseException as error:
            place = self._finder.place_of(error)
            where = f" at {place[0]}:{place[1]}" if place else ""
            raise RefusalError(f"{culprit} raised {describe(error)}{where}; mend the Python") from None

    def import_problems(self) -> list[tuple[str, int, str]]:
        return sorted(self._problems)

    def _find(self, name: str) -> "tuple[str, Figure]":
        if name not in self._figures:
            raise RefusalError(f"unknown figure {name!r}; {self._mend_unknown(name, self._figures)}")
        return self._figures[name]

    def _mend_unknown(self, name: str, known: Iterable[str]) -> str:
        return "mend the module that fails to import" if self._problems else suggestion(name, known)

    def controls(self, name: str) -> list[str]:
        return list(self._find(name)[1].controls)

    def setting(self, name: str, control: str, text: str) -> str:
        """A control's value as the page spells it."""
        from lesson_core.kit import Player

        figure = self._find(name)[1]
        try:
            value = figure.read_one(control, text)
        except ValueError as error:
            raise RefusalError(str(error)) from None
        player = figure.controls[control]
        if isinstance(player, Player) and not player.seekable:
            raise RefusalError(f"{control} always starts at 0; remove it")
        return figure.controls[control].write(value)

    def figure(self, name: str, state: dict[str, str], key: str) -> list[str]:
        """The HTML that goes before the caption, and after it."""
        from .figure_html import figure_html

        source, figure = self._find(name)
        values = figure.read(state)
        with self._blaming(f"figure {name!r}"):
            view = figure(**values)
        return figure_html(figure, source, values, view, key)

    def try_buttons(self, name: str, state: dict[str, str]) -> None:
        """What a reader gets with one click must work too."""
        figure = self._find(name)[1]
        for label, preset in figure.presets.items():
            with self._blaming(f"preset {label!r} of figure {name!r}"):
                figure(**figure.read(state | dict(preset)))
        for export in figure.exports:
            with self._blaming(f"export {export.filename!r} of figure {name!r}"):
                export.write(**figure.read(state))

    def evaluate(self, expression: str) -> list[str]:
        """The numbers that an expression gives, as exact ratios."""
        try:
            return [str(value) for value in evaluate(expression, self._names)]
        except NameError as error:
            mend = self._mend_unknown(error.name or "", self._names)
            raise RefusalError(f"`{expression}` uses the unknown name {error.name!r}; {mend}") from None
        except BaseException as error:
            raise RefusalError(f"`{expression}` fails with {describe(error)}; mend the expression") from None

    def cell(self, code: str) -> dict[str, Any]:
        """The output, or the error and its line in the cell."""
        from traceback import extract_tb

        from lesson_core.kit.cell import FILENAME, run_cell

        output, error = run_cell(code)
        if error is None:
            return {"output": output}
        lines = [frame.lineno for frame in extract_tb(error.__traceback__) if frame.filename == FILENAME]
        return {"failure": describe(error), "line": lines[-1] if lines else getattr(error, "lineno", 1) or 1}
