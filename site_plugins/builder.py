"""A build from start to finish, with no word of MkDocs. The Builder outlives it, so rebuilds are quick."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import unescape
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from .bundle.archives import trimmed_library
from .bundle.cache import log, prune
from .bundle.fonts import FOR_FIGURES, Fonts, published
from .bundle.frames import FrameFiles
from .bundle.imports import unavailable
from .bundle.packages import read_packages
from .bundle.runtime import ASSETS, CellFiles, Runtime, preview_files, stylesheet
from .bundle.wheels import read_requirements
from .cross_references import CrossReferences
from .language import FALLBACK, TABLES, read_language, table_for
from .page import Origin, Page, Tools
from .problems import Place, Problem, Problems
from .render.exercises import Listed, Sheet, progress_html
from .render.formulas import Formulas
from .render.templates import Templates
from .render.typesetter import Typesetter
from .render.typography import Typography
from .runner.course import Course
from .runner.session import Sessions
from .source.macros import read_macros
from .theme.settings import Additions

LIVE_ELEMENTS = re.compile("<lesson-(?:figure|question|cell) .*</lesson-(?:figure|question|cell)>", re.DOTALL)
NEEDS_PYTHON = re.compile('<lesson-figure [^>]* data-mode="(?!film)')
ONE_FIGURE = re.compile(
    r'(?P<start><lesson-figure [^>]*? id="(?P<id>[^"]+)"[^>]*? data-address="(?P<address>[^"]+)"'
    r'.*?class="lesson-title"[^>]*>(?P<title>.*?)</p>.*?</form>)',
    re.DOTALL,
)


class Settings(NamedTuple):
    config_file: Path
    packages: Sequence[str] = ()
    macros: Mapping[object, object] = {}
    language: str = "fr"
    theme: Additions = Additions()
    requirements: Sequence[str] = ()
    solutions: bool = True


class Builder:
    """A `preview` does not compile the course, trim fonts or draw frames: edits show sooner."""

    def __init__(self, *, preview: bool = False) -> None:
        self._preview, self._typesetter, self._sessions = preview, Typesetter(), Sessions(spare=preview)
        self._course: Course | None = None
        self._runtime: Runtime | None = None
        self._cell_files: CellFiles | None = None
        self._theme = Additions()
        self._sheets: list[str] = []
        self.fatal = self._has_python = False
        self._pages: dict[str, Page] = {}
        self._conversions: list[Page] = []
        self.references = CrossReferences(self._pages)

    def start(self, settings: Settings) -> None:
        self.problems, self.fatal = Problems(), False
        self.forget_pages()
        packages = read_packages(settings.packages, settings.config_file.parent)
        if not (code := table_for(settings.language, packages)):
            cause = f"there is no table of words for {settings.language!r}, so buttons are in English"
            self.problems.note(
                Place(settings.config_file.name, 0), f"{cause}; add {TABLES}/{settings.language}.json"
            )
        words = read_language(code or FALLBACK, packages)
        if not self._course or (self._course.packages, self._course.language) != (packages, words.code):
            if self._course:
                self._course.close()
            self._course, self._runtime = Course(packages, words.code, self._sessions), None
        if settings.theme != self._theme:
            self._theme, self._runtime = settings.theme, None
        macros = read_macros(settings.macros, settings.config_file, self.problems)
        formulas = Formulas(self._typesetter, macros, words.decimal_mark)
        self.tools = Tools(
            self._course,
            formulas,
            Templates(words),
            Typography(words),
            self.references,
            FrameFiles(),
            read_requirements(settings.requirements, settings.config_file, self.problems),
            self._preview,
            settings.solutions,
        )

    def forget_pages(self) -> None:
        for of_the_last_build in (self._pages, self._conversions, self.references):
            of_the_last_build.clear()

    def page(self, origin: Origin) -> Page:
        """A file's first conversion is its page. Other plugins may then convert pieces for it."""
        self._conversions.append(page := Page(origin, self.tools))
        self._pages.setdefault(origin.file, page)
        return page

    def anchors(self, file: str) -> set[str]:
        return self._pages[file].anchors if file in self._pages else set()

    def exercises(self, file: str) -> list[Listed]:
        return self._pages[file].blocks.exercises if file in self._pages else []

    def plain_title(self, title: str) -> str:
        return self.tools.formulas.plain(title)

    def finish(self) -> list[Problem]:
        """All the problems of the build. Those that would ship dead figures set `fatal`."""
        course = self.tools.course
        self.references.settle()
        self._has_python = course.was_asked or len(course.packages.paths) > 1
        problems = course.finish() if self._has_python else []
        missing = self._prepare_runtime(sound=not problems) if self._needs_runtime else []
        for page in self._conversions:
            problems += page.problems
            if page.unchecked:
                log.debug(
                    "%s: decimal numbers with no check: %s", page.origin.file, " ; ".join(page.unchecked)
                )
        # An import that fails says more than the error that it raises.
        explained = {problem.place for problem in missing}
        problems = missing + [problem for problem in problems if problem.place not in explained]
        if not self._preview and all(problem.is_note for problem in problems):
            for file, page in self._pages.items():
                self.tools.frames.draw(file, page.blocks.figures.values(), course)
        course.save()
        # Python comes first: a module that cannot be imported is the cause of the pages' problems.
        unique = dict.fromkeys(problems + self.problems)
        return sorted(unique, key=lambda problem: (not problem.place.file.endswith(".py"), problem.place))

    @property
    def _needs_runtime(self) -> bool:
        return any(page.blocks.need_scripts for page in self._conversions)

    def _prepare_runtime(self, *, sound: bool) -> list[Problem]:
        packages = self.tools.course.packages
        imports = [(Place(file, found.line), found) for file, found in packages.outside_imports()]
        library = trimmed_library(found for _, found in imports)
        problems = unavailable(imports, library)
        self.fatal = bool(problems)
        # Cells get the whole library: their imports are checked, but add nothing to the trimmed one.
        in_cells = [noted for page in self._conversions for noted in page.blocks.cell_imports()]
        known = {(found.module, found.name) for _, found in imports}
        if any((found.module, found.name) not in known for _, found in in_cells):
            problems += unavailable(in_cells, trimmed_library(found for _, found in in_cells))
        compiled = sound and not self._preview
        self._runtime = self._runtime or Runtime(packages, library.archive, self._theme, compiled=compiled)
        has_cells = any(page.blocks.cells for page in self._conversions)
        self._cell_files = CellFiles(self.tools.wheels) if has_cells else None
        return problems

    def assets(self) -> dict[str, bytes]:
        """The files to publish, by path under ASSETS."""
        runtime = self._runtime.files if self._runtime and self._needs_runtime else {}
        for_cells = self._cell_files.files if self._cell_files and runtime else {}
        maths = self._typesetter.assets(trim_fonts=not self._preview)
        preview = preview_files() if self._preview else {}
        styles = maths | stylesheet(self.tools.course.packages, self._theme, self._fonts)
        self._sheets = [f"{ASSETS}/{name}" for name in styles if name.endswith(".css")]
        return styles | runtime | for_cells | preview | self.tools.frames.files

    @property
    def _fonts(self) -> Fonts:
        return published(self._theme.faces + (FOR_FIGURES if self._needs_runtime else ()))

    def with_scripts(self, html: str, base_url: str, sheets: Sequence[Sheet] = ()) -> str:
        """This HTML and the summary of these exercises, between the two scripts that bring them to life."""
        if not ((runtime := self._runtime) and (sheets or LIVE_ELEMENTS.search(html))):
            return html
        folder, templates = f"{base_url}{ASSETS}/{runtime.scripts}", self.tools.templates
        manifest = runtime.manifest | (self._cell_files.manifest if self._cell_files else {})
        before = templates.render(
            "scripts", folder=folder, manifest=manifest, figures=bool(NEEDS_PYTHON.search(html))
        )
        after = templates.render(
            "work", folder=folder, root=base_url, has_solutions='"lesson-solution"' in html
        )
        return before + html + progress_html(sheets, templates) + after

    def complete(self, html: str, file: str, base_url: str) -> str:
        """A whole page, with what the pieces that it shows of other pages need."""
        if self._runtime and self._runtime.scripts not in html:
            html = LIVE_ELEMENTS.sub(lambda elements: self.with_scripts(elements[0], base_url), html)
        fonts = self.tools.templates.render(
            "fonts", urls=[f"{base_url}{ASSETS}/{font}" for font in self._fonts.urgent]
        )
        html = html.replace("</head>", f"{fonts}</head>", 1)
        return self.references.fill(self.tools.frames.fill(html, file, base_url + ASSETS), base_url)

    def figure_pages(self, content: str, file: str, base_url: str) -> Iterator[tuple[str, str]]:
        """A page for each figure alone, with its file's name. Beside the lesson's, its addresses work."""
        for found in ONE_FIGURE.finditer(content if file in self._pages else ""):
            html = self.tools.templates.render(
                "figure_page",
                title=Markup(found["title"]).striptags(),
                figure=self.with_scripts(f"{found['start']}</figure></lesson-figure>", base_url),
                sheets=[base_url + sheet for sheet in self._sheets],
                lesson=f"{base_url}{self._pages[file].origin.url}#{found['id']}",
            )
            yield unquote(unescape(found["address"])).rpartition("/")[2], self.complete(html, file, base_url)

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
