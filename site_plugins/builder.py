"""A build from start to finish, with no word of MkDocs. The Builder outlives it, so rebuilds are quick."""

import posixpath
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import unquote

from .bundle.archives import trimmed_library
from .bundle.cache import prune
from .bundle.imports import unavailable
from .bundle.packages import read_packages
from .bundle.runtime import ASSETS, Runtime, stylesheet
from .language import FALLBACK, TABLES, read_language, table_for
from .page import Page, Tools
from .problems import Place, Problem, Problems
from .render.templates import Templates
from .render.typesetter import Typesetter
from .render.typography import Typography
from .runner.course import Course
from .runner.figures import follow
from .runner.session import Sessions
from .theme.settings import Additions


class Builder:
    """A `preview` neither compiles the course nor trims fonts, which saves seconds at each edit."""

    def __init__(self, *, preview: bool = False) -> None:
        self._preview, self._typesetter, self._sessions = preview, Typesetter(), Sessions(spare=preview)
        self._course: Course | None = None
        self._runtime: Runtime | None = None
        self._theme = Additions()
        self.pages: dict[str, Page] = {}
        self.problems = Problems()
        self.fatal = self._has_python = False

    def start(
        self,
        package_names: Sequence[str],
        config_file: Path,
        language: str = "fr",
        theme: Additions | None = None,
    ) -> None:
        self.pages, self.problems, self.fatal = {}, Problems(), False
        packages = read_packages(package_names, config_file.parent)
        if not (code := table_for(language, packages)):
            cause = f"there is no table of words for the language {language!r}, so buttons are in English"
            self.problems.note(Place(config_file.name, 1), f"{cause}; add {TABLES}/{language}.json")
        words = read_language(code or FALLBACK, packages)
        if not self._course or (self._course.packages, self._course.language) != (packages, words.code):
            if self._course:
                self._course.close()
            self._course, self._runtime = Course(packages, words.code, self._sessions), None
        if theme and theme != self._theme:
            self._theme, self._runtime = theme, None
        self.tools = Tools(self._course, self._typesetter, Templates(words), Typography(words))

    def page(self, file: str, skipped_lines: int = 0) -> Page:
        self.pages[file] = Page(file, self.tools, skipped_lines)
        return self.pages[file]

    def finish(self) -> list[Problem]:
        """All the problems of the build. Those that would ship dead figures set `fatal`."""
        course = self.tools.course
        for page in self.pages.values():
            self._follow_links_elsewhere(page)
        self._has_python = course.was_asked or len(course.packages.paths) > 1
        problems = course.finish() if self._has_python else []
        missing = self._prepare_runtime(sound=not problems) if self._needs_runtime else []
        for page in self.pages.values():
            problems += page.problems
        # An import that fails says more than the error that it raises.
        explained = {problem.place for problem in missing}
        problems = missing + [problem for problem in problems if problem.place not in explained]
        # Python comes first: a module that cannot be imported is the cause of the pages' problems.
        unique = dict.fromkeys(problems + self.problems)
        return sorted(unique, key=lambda problem: (not problem.place.file.endswith(".py"), problem.place))

    @property
    def _needs_runtime(self) -> bool:
        return any(page.slots for page in self.pages.values())

    def _prepare_runtime(self, *, sound: bool) -> list[Problem]:
        packages = self.tools.course.packages
        imports = [(Place(file, found.line), found) for file, found in packages.outside_imports()]
        library = trimmed_library(found for _, found in imports)
        problems = unavailable(imports, library)
        self.fatal = bool(problems)
        # Cells get the whole library: their imports are checked, but add nothing to the trimmed one.
        in_cells = [noted for page in self.pages.values() for noted in page.cell_imports]
        known = {(found.module, found.name) for _, found in imports}
        if any((found.module, found.name) not in known for _, found in in_cells):
            problems += unavailable(in_cells, trimmed_library(found for _, found in in_cells))
        compiled = sound and not self._preview
        self._runtime = self._runtime or Runtime(packages, library.archive, self._theme, compiled=compiled)
        return problems

    def _follow_links_elsewhere(self, page: Page) -> None:
        for link in page.links_elsewhere:
            file = posixpath.normpath(posixpath.join(posixpath.dirname(page.file), unquote(link.page)))
            if file in self.pages:
                follow(link, self.pages[file].figures, self.tools.course, page.problems)

    def assets(self) -> dict[str, bytes]:
        """The files to publish, by path under ASSETS."""
        runtime = self._runtime.files if self._runtime and self._needs_runtime else {}
        maths = self._typesetter.assets(trim_fonts=not self._preview)
        return maths | stylesheet(self.tools.course.packages, self._theme) | runtime

    def scripts(self, file: str, base_url: str) -> str:
        page, runtime = self.pages[file], self._runtime
        if not (runtime and page.slots):
            return ""
        folder, figures = f"{base_url}{ASSETS}/{runtime.scripts}", bool(page.figures)
        return self.tools.templates.render(
            "scripts", folder=folder, modules=runtime.modules, manifest=runtime.manifest, figures=figures
        )

    def banner(self, file: str, problems: Sequence[Problem]) -> str:
        """In a preview, the page shows its own problems and those of the Python."""
        mine = [
            p for p in problems if not p.is_note and (p.place.file == file or p.place.file not in self.pages)
        ]
        return self.tools.templates.render("problems", problems=mine) if mine and self._preview else ""

    def rest(self) -> None:
        """After a build: what can wait until the author has her pages."""
        if self._has_python:
            self._sessions.prepare()
        prune()

    def close(self) -> None:
        self._typesetter.close()
        self._sessions.close()
        if self._course:
            self._course.close()
