"""A build from start to finish, with no word of MkDocs. The Builder outlives it, so rebuilds are quick."""

import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from .bibliography.library import read_library
from .bundle.fonts import FOR_FIGURES, FOR_TEXTBOOKS, Fonts, for_formulas, published
from .bundle.imports import unavailable
from .bundle.runtime import ASSETS, Runtime
from .bundle.scripts import deck_files, preview_files, stylesheet, tabs_script
from .outputs.embeds import embed_html, file_name
from .outputs.slides import Slide, deck_name, has_deck, slides_of
from .page.blocks import Tools
from .page.conversion import Page
from .page.finished import FinishedPage, LiveFigure, Origin, Sheet
from .page.frames import FrameFiles
from .page.pictures import Pictures
from .page.references import CrossReferences
from .problems import Place, Problem, Problems
from .render.formulas import Formulas
from .render.language import FALLBACK, TABLES, read_language, table_for
from .render.templates import Templates
from .render.typesetter import Typesetter
from .render.typography import Typography
from .runner.course import Course
from .runner.reuse import Reuse
from .runner.session import Sessions
from .source.macros import read_macros
from .theme.settings import Additions
from .toolchain.cache import log, prune
from .toolchain.libraries import trimmed_library
from .toolchain.packages import Packages, read_packages
from .toolchain.requirements import read_requirements
from .toolchain.wheels import Wheels

LIVE = "lesson-(?:figure|exercise|question|cell)"
LIVE_ELEMENTS = re.compile(f"<{LIVE} .*</{LIVE}>", re.DOTALL)
"""Only a theme's output can tell which pieces of other pages it has chosen to show."""


class Settings(NamedTuple):
    config_file: Path
    packages: Sequence[str] = ()
    macros: Mapping[object, object] = {}
    language: str = "fr"
    theme: Additions = Additions()
    requirements: Sequence[str] = ()
    solutions: bool = True
    site_name: str = ""
    pedantic: bool = False
    bibliography: str = ""


class Builder:
    """Call `start`, `page` for each page, `finish`, then what dresses the pages, and last `assets`.

    A `preview` does not compile the course, trim fonts or draw frames, and after an edit of the Python it
    runs again only what imports the edited file. So edits show sooner.
    """

    def __init__(self, *, preview: bool = False) -> None:
        self._preview, self._typesetter, self._sessions = preview, Typesetter(), Sessions(spare=preview)
        self._reuse = Reuse() if preview else None
        self._course: Course | None = None
        self._runtime: Runtime | None = None
        self._styles: dict[str, bytes] = {}
        self._settings = Settings(Path())
        self.fatal = self._has_python = False
        self._pages: dict[str, Page] = {}
        self._conversions: list[Page] = []
        self._decks: dict[str, list[Slide]] = {}
        self._for_decks: dict[str, bytes] = {}

    def start(self, settings: Settings) -> None:
        self.problems, self.fatal, self._settings, self._runtime = Problems(), False, settings, None
        packages = read_packages(settings.packages, settings.config_file.parent, self.problems)
        if not (code := table_for(settings.language, packages)):
            cause = f"there is no table of words for {settings.language!r}, so buttons are in English"
            mend = f"add {TABLES}/{settings.language}.json"
            self.problems.note(Place(settings.config_file.name, 0), f"{cause}; {mend}")
        words = read_language(code or FALLBACK, packages)
        wheels = read_requirements(settings.requirements, settings.config_file, self.problems)
        self._course = self._course_of(packages, words.code, wheels)
        macros = read_macros(settings.macros, settings.config_file, self.problems)
        templates = Templates(words)
        self.tools = Tools(
            self._course,
            Formulas(self._typesetter, macros, words.decimal_mark),
            templates,
            Typography(words),
            CrossReferences(templates),
            FrameFiles(),
            Pictures(ASSETS),
            self._preview,
            settings.solutions,
            read_library(settings.bibliography, settings.config_file, self.problems),
        )
        self.forget_pages()

    def _course_of(self, packages: Packages, language: str, wheels: Wheels) -> Course:
        """That of the last build, with its interpreters still running, unless its Python has changed."""
        if last := self._course:
            if (last.packages, last.language, last.wheels.files) == (packages, language, wheels.files):
                return last
            last.close()
        return Course(packages, language, self._sessions, self._reuse, wheels)

    def forget_pages(self) -> None:
        for of_the_last_build in (self._pages, self._conversions, self.tools.references):
            of_the_last_build.clear()

    def page(self, origin: Origin) -> Page:
        """Begin a conversion. A file's first one is its page; other plugins may then convert more for it."""
        self._conversions.append(page := Page(origin, self.tools))
        self._pages.setdefault(origin.file, page)
        return page

    def finished(self, file: str) -> FinishedPage:
        """The record of a file's page. An empty file has had no conversion, and gets an empty one."""
        return self._pages[file].finished if file in self._pages else FinishedPage(Origin(Place(file, 0)))

    @property
    def _all_finished(self) -> list[FinishedPage]:
        return [page.finished for page in self._conversions]

    def finish(self) -> list[Problem]:
        """Do what needs all the pages, and give all the problems. Those that kill the figures set `fatal`."""
        course = self.tools.course
        self.tools.references.settle()
        self._has_python = course.was_asked or len(course.packages.paths) > 1
        problems = course.finish() if self._has_python else []
        needs_runtime = any(page.needs_scripts for page in self._all_finished)
        missing: list[Problem] = []
        if needs_runtime or any(page.has_drawings for page in self._all_finished):
            library, missing = self._library_for_readers()
            if needs_runtime:
                self._prepare_runtime(library, sound=not problems)
        with_deck = [page.finished for page in self._pages.values() if has_deck(page.finished)]
        self._decks = {page.origin.file: slides_of(page, self.problems) for page in with_deck}
        self._for_decks = deck_files() if with_deck else {}
        for page in self._conversions:
            problems += page.problems
            left = {"decimal numbers with no check": page.unchecked, "equalities left unread": page.unread}
            for what, texts in left.items():
                if texts:
                    log.debug("%s: %s: %s", page.origin.file, what, " ; ".join(texts))
        # An import that fails says more than the error that it raises.
        explained = {problem.place for problem in missing}
        problems = missing + [problem for problem in problems if problem.place not in explained]
        if not self._preview and all(problem.is_note for problem in problems):
            for file, page in self._pages.items():
                self.tools.frames.draw(file, [figure.shown for figure in page.finished.figures])
        course.save()
        self._styles = self._make_styles()
        # Python comes first: a module that cannot be imported is the cause of the pages' problems.
        unique = dict.fromkeys(
            problem._replace(is_note=False) if problem.is_doubt and self._settings.pedantic else problem
            for problem in problems + self.problems
        )
        return sorted(
            unique, key=lambda problem: (not problem.place.file.endswith(".py"), problem.place.rank)
        )

    def _library_for_readers(self) -> tuple[bytes, list[Problem]]:
        """Trim the standard library to what the packages import, and list the imports that it lacks."""
        course, packages = self.tools.course, self.tools.course.packages
        provided = {"", *packages.paths, *course.wheels.by_module}
        imports = packages.outside_imports(course.imports_of)
        imports += [noted for figure in self._all_figures for noted in figure.home.imports]
        imports = [(place, found) for place, found in imports if found.package not in provided]
        library = trimmed_library(found for _, found in imports)
        problems = unavailable(imports, library)
        self.fatal = bool(problems)
        # Cells get the whole library: their imports are checked, but add nothing to the trimmed one.
        in_cells = [noted for page in self._all_finished for noted in page.cell_imports]
        in_cells = [(place, found) for place, found in in_cells if found.package not in provided]
        known = {(found.module, found.name) for _, found in imports}
        if any((found.module, found.name) not in known for _, found in in_cells):
            problems += unavailable(in_cells, trimmed_library(found for _, found in in_cells))
        return library.archive, problems

    def _prepare_runtime(self, library: bytes, *, sound: bool) -> None:
        """Make the files that bring the pages to life. Only `sound` packages are compiled."""
        course, packages = self.tools.course, self.tools.course.packages
        self._runtime = Runtime(library, self._settings.theme.scripts)
        has_cells = any(page.has_cells for page in self._all_finished)
        if sound and not self._preview:
            modules = [module for figure in self._all_figures for module in figure.home.modules]
            self._runtime.add_compiled(packages, course.needs, modules, has_cells=has_cells)
        else:
            self._runtime.add_sources(packages)
        homes = [figure.home for figure in self._all_figures]
        if has_cells:
            self._runtime.add_editor()
        if has_cells or any(home.setup for home in homes):
            self._runtime.add_index(course.published)
        of_figures = [wheel for home in homes for wheel in home.wheels]
        self._runtime.add_wheels(of_figures, course.wheels_by_module() if has_cells else {})

    @property
    def _all_figures(self) -> list[LiveFigure]:
        return [figure for page in self._all_finished for figure in page.figures]

    @property
    def _fonts(self) -> Fonts:
        of_text = FOR_TEXTBOOKS if self._settings.theme.is_textbook else ()
        draws = self._runtime or any(page.has_drawings for page in self._all_finished)
        return published(of_text + (FOR_FIGURES if draws else ()))

    def _make_styles(self) -> dict[str, bytes]:
        maths = for_formulas(self._typesetter.css, None if self._preview else self._typesetter.characters)
        ours = stylesheet(self.tools.course.packages, self._fonts.css, self._settings.theme.styles)
        return maths | ours | self._fonts.files | (preview_files() if self._preview else {})

    @property
    def sheets(self) -> list[str]:
        """The addresses of the styles that every page needs, from the site's root."""
        return [f"{ASSETS}/{name}" for name in self._styles if name.endswith(".css")]

    def with_scripts(self, html: str, page: FinishedPage, base_url: str, sheets: Sequence[Sheet] = ()) -> str:
        """Give a page's content and the summary of these exercises, with the scripts that they need."""
        templates, assets = self.tools.templates, f"{base_url}{ASSETS}/"
        if page.has_tabs:
            html += templates.render("tabs", script=assets + tabs_script()[0])
        if not (self._runtime and (sheets or page.needs_scripts)):
            return html
        before = templates.render(
            "scripts",
            folder=assets + self._runtime.scripts,
            manifest=self._runtime.manifest,
            outline={"name": self._settings.site_name, "pages": [p.origin.url for p in self._pages.values()]},
            pack=self._runtime.pack_for(
                {module for figure in page.figures for module in figure.home.modules}
            ),
            frames=self.tools.frames.of(page.origin.file, [figure.shown for figure in page.figures]),
            first=next((figure for figure in page.figures if not figure.is_film), None),
        )
        of_course = any(sheet.url for sheet in sheets)
        summary = templates.render("progress", sheets=sheets, of_course=of_course) if sheets else ""
        # An author's own folded answers have that class too. A choice with no solution still has a key.
        has_solutions = '"lesson-solution"' in html or (self._settings.solutions and bool(page.exercises))
        deck = deck_name(page.origin.url) if has_deck(page) else ""
        after = templates.render(
            "work",
            folder=assets + self._runtime.scripts,
            root=base_url,
            has_solutions=has_solutions,
            page=page,
            deck=deck,
        )
        return before + html + summary + after

    def complete(self, html: str, file: str, base_url: str, deck: str = "") -> str:
        """A whole page, with its fonts, its frames, and what the pieces that it shows of other pages need."""
        if self._runtime and self._runtime.scripts not in html:
            borrowed = FinishedPage(Origin(Place(file, 0)), figures=self._all_figures, has_cells=True)
            html = LIVE_ELEMENTS.sub(lambda found: self.with_scripts(found[0], borrowed, base_url), html)
        urgent = [f"{base_url}{ASSETS}/{font}" for font in self._fonts.urgent]
        head = self.tools.templates.render("head", fonts=urgent, deck=deck)
        html = html.replace("</head>", f"{head}</head>", 1)
        return self.tools.references.fill(self.tools.frames.fill(html, file, base_url + ASSETS), base_url)

    def embeds(self, page: FinishedPage, base_url: str) -> Iterator[tuple[str, str]]:
        """The name and the HTML of each figure's own page."""
        for figure in page.figures:
            live = self.with_scripts(figure.html, FinishedPage(page.origin, figures=[figure]), base_url)
            html = embed_html(page, figure, live, base_url, self.sheets, self.tools.templates)
            yield file_name(figure), self.complete(html, page.origin.file, base_url)

    def deck(self, page: FinishedPage, title: str, base_url: str) -> str:
        """The HTML of a page's slides."""
        templates, files = self.tools.templates, [f"{base_url}{ASSETS}/{name}" for name in self._for_decks]
        lesson, course = base_url + page.origin.url, self._settings.site_name
        slides = templates.render(
            "slides", slides=self._decks[page.origin.file], lesson=lesson, course=course
        )
        html = templates.render(
            "deck",
            title=title,
            slides=self.with_scripts(slides, page, base_url),
            sheets=[base_url + sheet for sheet in self.sheets]
            + [url for url in files if url.endswith(".css")],
            scripts=[url for url in files if url.endswith(".js")],
        )
        return self.complete(html, page.origin.file, base_url)

    def assets(self) -> dict[str, bytes]:
        """The files to publish, by path under ASSETS."""
        tabs = dict([tabs_script()] if any(page.has_tabs for page in self._all_finished) else [])
        drawn = self.tools.frames.files | self.tools.pictures.files
        return self._styles | self._for_decks | tabs | drawn | (self._runtime.files if self._runtime else {})

    def rest(self) -> None:
        """After a build, do what can wait until the author has her pages."""
        if self._has_python:
            self._sessions.prepare()
        prune()

    def close(self) -> None:
        self._typesetter.close()
        self._sessions.close()
        if self._course:
            self._course.close()
