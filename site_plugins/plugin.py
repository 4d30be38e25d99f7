"""The MkDocs plugin `lesson`: its hooks, and nothing else."""

import logging
import posixpath
import re
from html import escape, unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files, InclusionLevel, set_exclusions
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink
from mkdocs.utils import get_relative_url, write_file
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from .builder import Builder, Settings
from .bundle.runtime import ASSETS, notices
from .outputs.slides import deck_name, has_deck
from .page.finished import FinishedPage, Origin, Sheet
from .preview import HOLE, Preview, Served
from .problems import Place, Problem, SetupError, as_typed
from .render.excerpts import for_search
from .site_files import PUBLISHED, published_among
from .source.anchors import slugify
from .source.extension import LessonExtension, Opened
from .source.page_source import doubt_checks_in_front_matter
from .source.probe import Probe
from .theme.material import extend_search_worker
from .theme.settings import settle
from .toolchain.cache import log
from .toolchain.packages import locations

EXTENSIONS = ("admonition", "pymdownx.superfences")
# MkDocs wants small letters, and Notepad adds an ending that Windows then hides.
NEARLY_A_PAGE = re.compile(r"\.(?:md|markdown)(?:\.txt)?$", re.IGNORECASE)


class LessonConfig(Config):  # type: ignore[no-untyped-call]
    packages = config_options.ListOfItems(config_options.Type(str), default=[])
    macros = config_options.Type(dict, default={})
    requirements = config_options.ListOfItems(config_options.Type(str), default=[])
    notebooks = config_options.ListOfItems(config_options.Type(str), default=[])
    bibliography = config_options.Type(str, default="")
    solutions = config_options.Type(bool, default=True)
    pedantic = config_options.Type(bool, default=False)
    slides = config_options.Type(bool, default=False)
    textbook = config_options.Type(bool, default=False)


class LessonPlugin(BasePlugin[LessonConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._serving, self._dirty, self.builder = False, False, Builder()
        self._problems: list[Problem] = []
        self._server: LiveReloadServer | None = None
        self._preview = Preview()
        for builder in ("mkdocs", "properdocs"):  # Now, to hear what is wrong with the configuration too.
            logging.getLogger(builder).addHandler(self._preview)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Having this hook also makes MkDocs keep the plugin from one rebuild to the next."""
        self._serving, self._dirty = command == "serve", dirty
        self.builder = Builder(preview=self._serving)

    @event_priority(50)  # Before the search plugin reads the theme's language.
    def on_config(self, config: MkDocsConfig) -> None:
        self._config_file = Path(config.config_file_path).absolute()
        self._watch_sources(config)
        language, additions = settle(config.theme, chosen_in_theme(config), config.plugins)
        additions = additions.as_textbook() if self.config.textbook else additions
        try:
            self.builder.start(
                Settings(
                    self._config_file,
                    language=language,
                    theme=additions,
                    site_name=config.site_name,
                    **self._options,
                )
            )
        except SetupError as error:  # MkDocs calls on_build_error for later events only.
            self.on_build_error(error=error)
        # We do the work of arithmatex, and would compete with it for dollar signs.
        names = [name for name in config.markdown_extensions if name != "pymdownx.arithmatex"]
        names += [name for name in EXTENSIONS if name not in names]
        config.mdx_configs.setdefault("toc", {}).setdefault("slugify", slugify)
        self._extension = LessonExtension(Probe(names, config.mdx_configs), self._config_file.parent)
        config["markdown_extensions"] = [*names, self._extension]

    @property
    def _options(self) -> dict[str, Any]:
        names = ("packages", "macros", "requirements", "solutions", "pedantic", "bibliography")
        return {name: self.config[name] for name in names}

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        self._server = server
        server.builder = self._preview.outliving_failure(server.builder, self._show_problems)
        self._watch_sources(config)

    def _watch_sources(self, config: MkDocsConfig) -> None:
        """At each build, since the author may have listed one more."""
        folder, bibliography = self._config_file.parent, self.config.bibliography.replace("\\", "/")
        paths = list(locations(self.config.packages, folder))
        for path in [*paths, folder / bibliography] if bibliography else paths:
            if self._server and path.exists() and not path.is_relative_to(config.docs_dir):
                self._server.watch(str(path))

    @event_priority(-100)  # After the plugins that add pages.
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        for file in files:
            is_copied = not file.is_documentation_page() and file.inclusion != InclusionLevel.EXCLUDED
            if is_copied and (found := NEARLY_A_PAGE.search(file.src_uri)):
                cause = f"a file whose name ends in `{found[0]}` is copied as it is, and not checked"
                place = Place(self._name_of(file), 0)
                self.builder.problems.doubt(place, f"{cause}; for a page, end its name in `.md`")
        set_exclusions(files, config)
        self.builder.tools.course.published = published_among(files, config)
        if self.config.notebooks:
            from .notebook_files import add_notebooks  # nbformat takes a while to import.

            alt = self.builder.tools.templates.language.python["picture"]
            add_notebooks(self.config.notebooks, files, config, alt, self.builder.problems)
        # Any site that ships the runtime must ship its licences; as files, pages can link to them.
        for name, text in notices().items():
            files.append(File.generated(config, f"{ASSETS}/{name}", content=text))
        # Even with --dirty: a page's numbers depend on the Python, and its fonts on all the other pages.
        for file in files.documentation_pages() if self._dirty else ():
            vars(file)["is_modified"] = lambda: True

    def on_nav(self, nav: Navigation, /, **_: Any) -> None:
        self._in_menu, items = nav.pages, list(nav.items)
        for item in items:
            items += item.children or []
            if item.title and (plain := self.builder.tools.formulas.plain(item.title)) != item.title:
                item.title = plain

    def on_pre_page(self, page: Page, /, **_: Any) -> None:
        try:
            page.file.content_bytes.decode()
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            message = "this file is not UTF-8; save it as UTF-8"
            self.builder.problems.report(Place(self._name(page), line), message)
            page.file.content_string = ""

    @event_priority(100)  # Before another plugin changes the number of lines.
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        first_line = Place(self._name(page), page.file.content_string.count("\n") - markdown.count("\n") + 1)
        chapter = re.fullmatch(r"\w{1,4}", str(page.meta.get("chapter", "")))
        folder, notebook = posixpath.dirname(page.file.src_uri), getattr(page.file, "notebook", None)
        wants_deck = self.config.slides and page.meta.get("slides") is not False
        origin = Origin(first_line, page.url, chapter[0] if chapter else "", folder, notebook, wants_deck)
        places = notebook.places[first_line.line - 1 :] if notebook else ()
        self._extension.opened = Opened(first_line, lambda: self.builder.page(origin), places)
        if isinstance(title := page.meta.get("title"), str):
            page.meta["title"] = self.builder.tools.formulas.plain(title)
        front_matter = page.file.content_string.split("\n")[: first_line.line - 1]
        doubt_checks_in_front_matter(front_matter, first_line.file, self.builder.problems)

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> None:
        page.present_anchor_ids = {*self.finished(page).anchors, *(page.present_anchor_ids or ())}
        self._extension.opened = None
        if not self.config.solutions:
            drop_lost_headings(page.toc.items, html)

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self._pages = [file.page for file in files.documentation_pages() if file.page]
        taken = {file.url: file for file in files if file.inclusion in PUBLISHED}
        for page in (page for page in self._pages if has_deck(self.finished(page))):
            if rival := taken.get(posixpath.join(posixpath.dirname(page.url), deck_name(page.url))):
                cause = f"the slides of {page.file.src_uri} would replace this file"
                self.builder.problems.report(Place(self._name_of(rival), 0), f"{cause}; rename it")
        self._problems = self.builder.finish()
        for problem in self._problems:
            (log.info if problem.is_note else log.warning)("%s", problem)
        if self.builder.fatal and not self._serving:
            raise PluginError("The figures would not start in a browser: see the imports above.")
        for page in self._pages:
            page.content = page.content and self.builder.tools.references.fill(
                page.content, base_url_of(page)
            )
        config.extra_css[:0] = self.builder.sheets
        self._preview.forget_pages()

    @event_priority(1)  # Just before the search plugin reads the page,
    def _show_to_search(self, context: Any, /, *, page: Page, **_: Any) -> None:
        self._content = page.content or ""
        page.content = self._searched = for_search(self._content)

    @event_priority(-1)  # and just after. Another plugin may have added to it in between.
    def _show_to_readers(self, context: Any, /, *, page: Page, **_: Any) -> None:
        before, found, after = (page.content or "").partition(self._searched or "\0")
        content = (HOLE if self._serving else "") + (
            before + self._content + after if found else self._content
        )
        page.content = self.builder.with_scripts(
            content, self.finished(page), base_url_of(page), self._sheets(page)
        )

    on_page_context = CombinedEvent(_show_to_search, _show_to_readers)

    def _sheets(self, page: Page) -> list[Sheet]:
        """The exercises that a page sums up: its own or, on the home page, the course's."""
        pages = [*self._in_menu, *self._pages] if page.url in ("", "index.html") else [page]
        sheets = {}
        for other in pages if page.meta.get("progress") is not False else ():
            exercises = self.finished(other).exercises
            if exercises and other.meta.get("progress") is not False:
                url = "" if other is page else get_relative_url(other.url, page.url)
                sheets[url] = Sheet(unescape(str(other.title)), url, exercises)
        return list(sheets.values())

    @event_priority(-100)
    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        """A theme may show pieces of other pages, such as a blog's excerpts."""
        finished, base_url = self.finished(page), base_url_of(page)
        deck = deck_name(page.url) if has_deck(finished) else ""
        output = self.builder.complete(output, self._name(page), base_url, deck)
        beside = dict(self.builder.embeds(finished, base_url))
        if deck:
            beside[unquote(deck)] = self.builder.deck(finished, unescape(str(page.title)), base_url)
        for address, html in beside.items():
            write_file(html.encode(), str(Path(page.file.abs_dest_path).with_name(address)))
        if self._serving:
            source = Path(page.file.abs_src_path) if page.file.abs_src_path else None
            served = Served(self._name(page), source, page.url, base_url_of(page), output)
            self._preview.add(Path(page.file.abs_dest_path), page.file.src_uri, served)
        return output

    @event_priority(-100)  # After the other plugins' last warnings.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        for name, content in self.builder.assets().items():
            write_file(content, str(Path(config.site_dir, ASSETS, name)))
        extend_search_worker(Path(config.site_dir))
        self._show_problems()
        self.builder.rest()

    def _show_problems(self) -> None:
        self._preview.publish(self._problems, self.builder.tools.templates, self._config_file.name)

    def on_build_error(self, *, error: Exception) -> None:
        """MkDocs shows an Abort without a traceback."""
        if isinstance(error, SetupError):
            log.error("%s", error)
            raise Abort("Aborted.") from None

    def on_shutdown(self) -> None:
        self.builder.close()

    def finished(self, page: Page) -> FinishedPage:
        return self.builder.finished(self._name(page))

    def _name(self, page: Page) -> str:
        return self._name_of(page.file)

    def _name_of(self, file: File) -> str:
        return as_typed(file.abs_src_path or file.src_uri, self._config_file.parent)


def drop_lost_headings(entries: list[AnchorLink], html: str) -> None:
    """From the table of contents, those of solutions that are withheld."""
    entries[:] = [entry for entry in entries if f'id="{escape(entry.id)}"' in html]
    for entry in entries:
        drop_lost_headings(entry.children, html)


def base_url_of(page: Page) -> str:
    return get_relative_url(".", page.url).rstrip("/") + "/"


def chosen_in_theme(config: MkDocsConfig) -> set[str]:
    """The theme's keys that the author wrote: MkDocs does not tell them from the theme's defaults."""
    with Path(config.config_file_path).open("rb") as file:
        theme = yaml_load(file, get_yaml_loader(config=config)).get("theme")
    return set(theme) if isinstance(theme, dict) else set()
