"""The MkDocs plugin `lesson`: its hooks, and nothing else."""

import logging
import os
import re
from html import escape, unescape
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink
from mkdocs.utils import get_relative_url, write_file
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from .builder import Builder, Settings
from .bundle.cache import log
from .bundle.packages import locations
from .bundle.runtime import ASSETS, notices
from .page import Origin
from .preview import HOLE, Preview, Served
from .problems import Place, Problem, SetupError
from .render.excerpts import with_plain_formulas
from .render.exercises import Sheet
from .source.anchors import slugify
from .source.extension import LessonExtension
from .source.probe import Probe
from .theme.material import extend_search_worker
from .theme.settings import settle

EXTENSIONS = ("admonition", "pymdownx.superfences")


class LessonConfig(Config):  # type: ignore[no-untyped-call]
    packages = config_options.ListOfItems(config_options.Type(str), default=[])
    macros = config_options.Type(dict, default={})
    requirements = config_options.ListOfItems(config_options.Type(str), default=[])
    solutions = config_options.Type(bool, default=True)
    textbook = config_options.Type(bool, default=False)


class LessonPlugin(BasePlugin[LessonConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._serving, self._dirty, self._builder = False, False, Builder()
        self._problems: list[Problem] = []
        self._assets: dict[str, bytes] = {}
        self._server: LiveReloadServer | None = None
        self._preview = Preview()
        for builder in ("mkdocs", "properdocs"):  # Now, to hear what is wrong with the configuration too.
            logging.getLogger(builder).addHandler(self._preview)

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Having this hook also makes MkDocs keep the plugin from one rebuild to the next."""
        self._serving, self._dirty = command == "serve", dirty
        self._builder = Builder(preview=self._serving)

    @event_priority(50)  # Before the search plugin reads the theme's language.
    def on_config(self, config: MkDocsConfig) -> None:
        self._config_file = Path(config.config_file_path).absolute()
        self._watch_packages(config)
        language, additions = settle(config.theme, chosen_in_theme(config), config.plugins)
        additions = additions.as_textbook() if self.config.textbook else additions
        try:
            self._builder.start(
                Settings(self._config_file, language=language, theme=additions, **self._options)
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
        return {name: self.config[name] for name in ("packages", "macros", "requirements", "solutions")}

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        self._server = server
        server.builder = self._preview.outliving_failure(server.builder, self._show_problems)
        self._watch_packages(config)

    def _watch_packages(self, config: MkDocsConfig) -> None:
        """At each build, since the author may have listed one more."""
        for path in locations(self.config.packages, self._config_file.parent):
            if self._server and not path.is_relative_to(config.docs_dir):
                self._server.watch(str(path))

    @event_priority(-100)  # After the plugins that add pages.
    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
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
            if item.title and (plain := self._builder.plain_title(item.title)) != item.title:
                item.title = plain

    def on_pre_page(self, page: Page, /, **_: Any) -> None:
        try:
            page.file.content_bytes.decode()
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            message = "this file is not UTF-8; save it as UTF-8"
            self._builder.problems.report(Place(self._name(page), line), message)
            page.file.content_string = ""

    @event_priority(100)  # Before another plugin changes the number of lines.
    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        first_line = Place(self._name(page), page.file.content_string.count("\n") - markdown.count("\n") + 1)
        chapter = re.fullmatch(r"\w{1,4}", str(page.meta.get("chapter", "")))
        origin = Origin(first_line, page.url, chapter[0] if chapter else "")
        self._extension.opened = (first_line, lambda: self._builder.page(origin))
        if isinstance(title := page.meta.get("title"), str):
            page.meta["title"] = self._builder.plain_title(title)

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> None:
        page.present_anchor_ids = self._builder.anchors(self._name(page)) | (page.present_anchor_ids or set())
        self._extension.opened = None
        if not self.config.solutions:
            drop_lost_headings(page.toc.items, html)

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Files) -> None:
        self._problems = self._builder.finish()
        for problem in self._problems:
            (log.info if problem.is_note else log.warning)("%s", problem)
        if self._builder.fatal and not self._serving:
            raise PluginError("The figures would not start in a browser: see the imports above.")
        self._pages = [file.page for file in files.documentation_pages() if file.page]
        for page in self._pages:
            page.content = page.content and self._builder.references.fill(page.content, base_url_of(page))
        self._assets = self._builder.assets()
        config.extra_css[:0] = [f"{ASSETS}/{name}" for name in self._assets if name.endswith(".css")]
        self._preview.forget_pages()

    @event_priority(1)  # Just before the search plugin reads the page,
    def _show_to_search(self, context: Any, /, *, page: Page, **_: Any) -> None:
        self._content = page.content or ""
        page.content = self._searched = with_plain_formulas(self._content)

    @event_priority(-1)  # and just after. Another plugin may have added to it in between.
    def _show_to_readers(self, context: Any, /, *, page: Page, **_: Any) -> None:
        before, found, after = (page.content or "").partition(self._searched or "\0")
        content = (HOLE if self._serving else "") + (
            before + self._content + after if found else self._content
        )
        page.content = self._builder.with_scripts(content, base_url_of(page), self._sheets(page))

    on_page_context = CombinedEvent(_show_to_search, _show_to_readers)

    def _sheets(self, page: Page) -> list[Sheet]:
        """The exercises that a page sums up: its own or, on the home page, the course's."""
        pages = [*self._in_menu, *self._pages] if page.url in ("", "index.html") else [page]
        sheets = {}
        for other in pages if page.meta.get("progress") is not False else ():
            exercises = self._builder.exercises(self._name(other))
            if exercises and other.meta.get("progress") is not False:
                url = "" if other is page else get_relative_url(other.url, page.url)
                sheets[url] = Sheet(unescape(str(other.title)), url, exercises)
        return list(sheets.values())

    @event_priority(-100)
    def on_post_page(self, output: str, /, *, page: Page, **_: Any) -> str:
        """A theme may show pieces of other pages, such as a blog's excerpts."""
        output = self._builder.complete(output, self._name(page), base_url_of(page))
        for address, html in self._builder.figure_pages(
            page.content or "", self._name(page), base_url_of(page)
        ):
            write_file(html.encode(), str(Path(page.file.abs_dest_path).with_name(address)))
        if self._serving:
            source = Path(page.file.abs_src_path) if page.file.abs_src_path else None
            served = Served(self._name(page), source, page.url, base_url_of(page), output)
            self._preview.add(Path(page.file.abs_dest_path), page.file.src_uri, served)
        return output

    @event_priority(-100)  # After the other plugins' last warnings.
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        for name, content in self._assets.items():
            write_file(content, str(Path(config.site_dir, ASSETS, name)))
        extend_search_worker(Path(config.site_dir))
        self._show_problems()
        self._builder.rest()

    def _show_problems(self) -> None:
        self._preview.publish(self._problems, self._builder.tools.templates, self._config_file.name)

    def on_build_error(self, *, error: Exception) -> None:
        """MkDocs shows an Abort without a traceback."""
        if isinstance(error, SetupError):
            log.error("%s", error)
            raise Abort("Aborted.") from None

    def on_shutdown(self) -> None:
        self._builder.close()

    def _name(self, page: Page) -> str:
        """The page's file as the author would type it: docs/page.md."""
        path = page.file.abs_src_path or page.file.src_uri
        return Path(os.path.relpath(path, self._config_file.parent)).as_posix()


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
