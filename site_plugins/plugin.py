"""The MkDocs plugin `lesson`: its hooks, and nothing else."""

import os
from pathlib import Path
from typing import Any

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url, write_file
from mkdocs.utils.yaml import get_yaml_loader, yaml_load

from .builder import Builder
from .bundle.cache import log
from .bundle.runtime import ASSETS, notices
from .problems import Place, Problem, SetupError
from .source.anchors import slugify
from .source.extension import LessonExtension
from .theme.material import extend_search_worker
from .theme.settings import settle

EXTENSIONS = ("admonition", "pymdownx.superfences")


class LessonConfig(Config):  # type: ignore[no-untyped-call]
    packages = config_options.ListOfItems(config_options.Type(str), default=[])


class LessonPlugin(BasePlugin[LessonConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._serving, self._builder, self._extension = False, Builder(), LessonExtension()
        self._problems: list[Problem] = []
        self._assets: dict[str, bytes] = {}
        self._server: LiveReloadServer | None = None

    def on_startup(self, *, command: str, dirty: bool) -> None:
        """Having this hook also makes MkDocs keep the plugin from one rebuild to the next."""
        self._serving = command == "serve"
        self._builder = Builder(preview=self._serving)

    @event_priority(50)  # Before the search plugin reads the theme's language.
    def on_config(self, config: MkDocsConfig) -> None:
        config_file = Path(config.config_file_path).absolute()
        self._root = config_file.parent
        language, additions = settle(config.theme, chosen_in_theme(config), config.plugins)
        try:
            self._builder.start(self.config.packages, config_file, language, additions)
        except SetupError as error:  # MkDocs calls on_build_error for later events only.
            self.on_build_error(error=error)
        self._watch_packages(config)
        self._extension = LessonExtension()
        # We do the work of arithmatex, and would compete with it for dollar signs.
        names = [name for name in config.markdown_extensions if name != "pymdownx.arithmatex"]
        config["markdown_extensions"] = [*names, *(n for n in EXTENSIONS if n not in names), self._extension]
        config.mdx_configs.setdefault("toc", {}).setdefault("slugify", slugify)

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        self._server = server
        self._watch_packages(config)

    def _watch_packages(self, config: MkDocsConfig) -> None:
        """At each build, since the author may have listed one more."""
        for path in self._builder.tools.course.packages.paths.values():
            if self._server and not path.is_relative_to(config.docs_dir):
                self._server.watch(str(path))

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        """Any site that ships the runtime must ship its licences; as files, pages can link to them."""
        for name, text in notices().items():
            files.append(File.generated(config, f"{ASSETS}/{name}", content=text))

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
        skipped = page.file.content_string.count("\n") - markdown.count("\n")
        self._extension.page = self._builder.page(self._name(page), skipped)

    @event_priority(100)
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> None:
        # MkDocs cannot see the anchors that our placeholders bring, and would call links to them broken.
        anchors = {f"figure-{key}" for key in self._extension.page.figures}
        page.present_anchor_ids = anchors | (page.present_anchor_ids or set())
        del self._extension.page

    def on_env(self, env: Any, /, *, config: MkDocsConfig, files: Any) -> None:
        self._problems = self._builder.finish()
        for problem in self._problems:
            (log.info if problem.is_note else log.warning)("%s", problem)
        if self._builder.fatal and not self._serving:
            raise PluginError("The figures would not start in a browser: see the imports above.")
        self._assets = self._builder.assets()
        config.extra_css[:0] = [f"{ASSETS}/{name}" for name in self._assets if name.endswith(".css")]

    @event_priority(-50)  # After the search plugin has read the page.
    def on_page_context(self, context: Any, /, *, page: Page, **_: Any) -> None:
        name, base_url = self._name(page), get_relative_url(".", page.url).rstrip("/") + "/"
        top = self._builder.scripts(name, base_url) + self._builder.banner(name, self._problems)
        page.content = top + (page.content or "")

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        for name, content in self._assets.items():
            write_file(content, str(Path(config.site_dir, ASSETS, name)))
        extend_search_worker(Path(config.site_dir))
        self._builder.rest()

    def on_build_error(self, *, error: Exception) -> None:
        """MkDocs shows an Abort without a traceback."""
        if isinstance(error, SetupError):
            log.error("%s", error)
            raise Abort("Aborted.") from None

    def on_shutdown(self) -> None:
        self._builder.close()

    def _name(self, page: Page) -> str:
        """The page's file as the author would type it: docs/page.md."""
        return Path(os.path.relpath(page.file.abs_src_path or page.file.src_uri, self._root)).as_posix()


def chosen_in_theme(config: MkDocsConfig) -> set[str]:
    """The theme's keys that the author wrote: MkDocs does not tell them from the theme's defaults."""
    with Path(config.config_file_path).open("rb") as file:
        theme = yaml_load(file, get_yaml_loader(config=config)).get("theme")
    return set(theme) if isinstance(theme, dict) else set()
