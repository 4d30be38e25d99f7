"""A build from start to finish, with no word of MkDocs. The Builder outlives it, so rebuilds are quick."""

import posixpath
from collections.abc import Sequence
from html import escape
from pathlib import Path
from urllib.parse import unquote

from .archives import trimmed_library, unavailable
from .course_client import Course
from .packages import read_packages
from .problems import Problem
from .runtime import Runtime, stylesheet
from .syntax.figures import check_link
from .syntax.page import Page
from .toolchain import installed
from .typesetter import Typesetter


class Builder:
    """A `preview` neither compiles the course nor trims fonts, which saves seconds at each edit."""

    def __init__(self, *, preview: bool = False) -> None:
        self._preview, self._typesetter = preview, Typesetter()
        self._course: Course | None = None
        self._runtime: Runtime | None = None
        self.pages: dict[str, Page] = {}
        self.unreadable: list[Problem] = []
        self.fatal = False

    @property
    def course(self) -> Course:
        assert self._course, "start() comes first"
        return self._course

    def start(self, package_names: Sequence[str], root: Path) -> None:
        installed()
        packages = read_packages(package_names, root)
        if not self._course or self._course.packages != packages:
            if self._course:
                self._course.close()
            self._course, self._runtime = Course(packages), None
        self.pages, self.unreadable, self.fatal = {}, [], False

    def page(self, file: str, skipped_lines: int = 0) -> Page:
        self.pages[file] = Page(file, self.course, self._typesetter, skipped_lines)
        return self.pages[file]

    def finish(self) -> list[Problem]:
        """All the problems of the build. Those that would ship dead figures set `fatal`."""
        problems = self.course.problems()
        if any(page.slots for page in self.pages.values()):
            problems += self._prepare_runtime(sound=not problems)
        for page in self.pages.values():
            self._check_links_elsewhere(page)
            problems += page.problems
        # Python comes first: a module that cannot be imported is the cause of the pages' problems.
        unique = dict.fromkeys(problems + self.unreadable)
        return sorted(unique, key=lambda problem: (not problem.file.endswith(".py"), problem[:2]))

    def _prepare_runtime(self, *, sound: bool) -> list[Problem]:
        packages = self.course.packages
        imports = packages.outside_imports()
        library = trimmed_library(found for _, found in imports)
        problems = [
            Problem(file, found.line, why) for file, found in imports if (why := unavailable(found, library))
        ]
        self.fatal = bool(problems)
        # Cells get the whole library: their imports are checked, but add nothing to the trimmed one.
        in_cells = [(page, *noted) for page in self.pages.values() for noted in page.cell_imports]
        known = {(found.module, found.name) for _, found in imports}
        if any((found.module, found.name) not in known for _, _, found in in_cells):
            library_of_cells = trimmed_library(found for _, _, found in in_cells)
            for page, position, found in in_cells:
                if why := unavailable(found, library_of_cells):
                    page.report(position, why)
        self._runtime = self._runtime or Runtime(
            packages, library.archive, compiled=sound and not self._preview
        )
        return problems

    def _check_links_elsewhere(self, page: Page) -> None:
        for link in page.links_elsewhere:
            path, _, fragment = link.target.partition("#")
            target = self.pages.get(
                posixpath.normpath(posixpath.join(posixpath.dirname(page.file), unquote(path)))
            )
            if target:
                check_link(fragment, link.start, target.figures, self.course, page.report)

    def assets(self) -> dict[str, bytes]:
        """The files to publish, by path under runtime.ASSETS."""
        needed = self._runtime and any(page.slots for page in self.pages.values())
        runtime = self._runtime.files if self._runtime and needed else {}
        maths = self._typesetter.assets(trim_fonts=not self._preview)
        return maths | stylesheet(self.course.packages) | runtime

    def scripts(self, file: str, base_url: str) -> str:
        page = self.pages[file]
        return self._runtime.tag(base_url, figures=bool(page.figures)) if self._runtime and page.slots else ""

    def banner(self, file: str, problems: Sequence[Problem]) -> str:
        """In a preview, the page shows its own problems and those of the Python."""
        mine = [problem for problem in problems if problem.file == file or problem.file not in self.pages]
        items = "".join(f"<li>{escape(str(problem))}</li>" for problem in mine)
        return (
            f'<ul class="lesson-problems" lang="en" data-search-exclude>{items}</ul>'
            if items and self._preview
            else ""
        )

    def close(self) -> None:
        self._typesetter.close()
        if self._course:
            self._course.close()
