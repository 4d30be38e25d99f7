"""The author's Python as one page sees it: with its setup's names, from its folder, with its wheels."""

import posixpath
import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from ..problems import Place, Problems
from ..source.records import Code
from ..toolchain.packages import Import
from ..toolchain.wheels import Wheel
from .course import Course, CourseError, reporting
from .session import Scope

IN_A_SETUP = re.compile(r"(setup_[0-9a-f]{12}\.py):([0-9]+)")
"""How the guest names a line of a setup."""


class Home(NamedTuple):
    """What the reader's Python needs in order to draw a figure: some modules, wheels, and maybe a setup.

    The `setup` is then the source of the first module. It runs in `folder`, and has those `imports`.
    """

    modules: Sequence[str]
    wheels: Sequence[Wheel]
    setup: str = ""
    folder: str = ""
    imports: Sequence[tuple[Place, Import]] = ()

    @property
    def for_the_page(self) -> dict[str, object] | None:
        """What a Python of its own must be told; None if the figure can do with that of all the others."""
        setup = (
            {"module": self.modules[0], "source": self.setup, "folder": self.folder} if self.setup else None
        )
        return (
            {"wheels": [wheel.name for wheel in self.wheels], "setup": setup}
            if setup or self.wheels
            else None
        )


class PagePython:
    """`folder` is the page's, from docs/. If its setup fails, all that may use its names fails in silence."""

    def __init__(self, course: Course, folder: str) -> None:
        self.course, self.folder = course, folder
        self._scope: Scope | None = Scope(folder)
        self._figures: Sequence[str] = ()
        self._home = Home([], [])

    def run_setup(self, blocks: Sequence[Code], problems: Problems) -> None:
        """Run these blocks as one module, and report its error at the line of the page."""
        source = "\n".join(block.text for block in blocks) + "\n"
        places = [block.place.down(rank) for block in blocks for rank in range(block.text.count("\n") + 1)]
        imports = self.imports_in(source)
        wheels = self.course.wheels_for(self.course.needs.named_in(imports))
        self._scope, scope = None, Scope(self.folder, source, tuple(wheels))
        self.course.setups[file := f"{scope.module}.py"] = places
        with reporting(places[0], problems):
            ran = self.course.ask("setup", scope)
            if ran["fault"]:
                line, message = ran["fault"]
                problems.report(self.course.place_of(file, line), self._with_places(message))
                return
            self._scope, self._figures = scope, ran["figures"]
            if self._figures:
                modules = list(self.course.needs.named_in([*imports, *self.imports_in(ran["prelude"])]))
                placed = [(places[found.line - 1], found) for found in imports]
                whole = ran["prelude"] + source
                self._home = Home(
                    [scope.module, *modules], self.course.wheels_for(modules), whole, self.folder, placed
                )

    def ask(self, action: str, **arguments: Any) -> Any:
        """Ask about an expression or, given its `name`, a figure. Return the result, or raise CourseError."""
        try:
            return self.course.ask(action, self._scope_for(arguments.get("name")), **arguments)
        except CourseError as error:
            raise CourseError(self._with_places(str(error))) from None

    def attempt(self, action: str, **arguments: Any) -> Any:
        """The same for what the site can do without: any failure gives None."""
        return self.course.attempt(action, self._scope_for(arguments.get("name")), **arguments).get("result")

    def _scope_for(self, figure: str | None) -> Scope | None:
        """A package's figure knows nothing of the page, here as in the browser."""
        if figure is not None and figure not in self._figures:
            if self._scope and not self._scope.setup:
                return None
            if figure in self.course.ask("figures"):
                return None
        if not self._scope:
            raise CourseError("")
        return self._scope

    def _with_places(self, message: str) -> str:
        def typed_at(found: re.Match[str]) -> str:
            place = self.course.place_of(found[1], int(found[2]))
            return f"{place.file}:{place.line}"

        return IN_A_SETUP.sub(typed_at, message)

    def home_of(self, figure: str, module: str) -> Home:
        return self._home if figure in self._figures else Home([module], self.course.wheels_for([module]))

    def scope_of_cells(self, programs: Iterable[str]) -> Scope:
        """Cells have the page's folder and the wheels that they import, and none of its setup."""
        modules = {found.package for program in programs for found in self.imports_in(program)}
        return Scope(self.folder, "", tuple(self.course.wheels_for_cells(modules)))

    def imports_in(self, program: str) -> list[Import]:
        """List a program's imports. That of a module beside the page gives way to the module's own."""
        imports, followed = [], set[str]()
        waiting = list(self.course.imports_of([program])[0] or ())
        for found in waiting:
            if not (files := self._files_beside(found.package)):
                imports.append(found)
            elif found.package not in followed:
                followed.add(found.package)
                sources = [
                    self.course.published.files[file].read().decode("utf-8-sig", "replace") for file in files
                ]
                for inner in self.course.imports_of(sources):
                    waiting += [one._replace(line=found.line) for one in inner or () if one.package]
        return imports

    def _files_beside(self, module: str) -> list[str]:
        """The published files of a module in the page's folder, unless Python finds another first."""
        course, path = self.course, posixpath.join(self.folder, module)
        beside = course.published.folders.get(self.folder, {})
        if not (module in beside or f"{module}.py" in beside) or module in sys.stdlib_module_names:
            return []
        if module in course.packages.paths or module in course.wheels.by_module:
            return []
        own = (file for file in course.published.files if file == f"{path}.py" or file.startswith(f"{path}/"))
        return [file for file in own if file.endswith(".py")]
