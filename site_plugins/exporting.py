"""Build a course aside, and gather its exercises for Moodle."""

from collections.abc import Sequence
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element

from mkdocs.commands.build import build
from mkdocs.config import load_config
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from .outputs.moodle.bank import Bank
from .outputs.moodle.elements import quiz
from .outputs.moodle.text import Rewriter, Site
from .plugin import LessonPlugin
from .problems import Problem, suggestion
from .site_files import PUBLISHED


class Export(NamedTuple):
    xml: bytes
    questions: int
    left_out: Sequence[Problem]


def export_for_moodle(config_file: Path, pages: Sequence[Path]) -> Export:
    """With no `pages`, take all that are published. Raises Abort if a strict build would fail."""
    with TemporaryDirectory() as site:
        config = load_config(str(config_file), strict=True, site_dir=site)
        lesson = next(
            (plugin for plugin in config.plugins.values() if isinstance(plugin, LessonPlugin)), None
        )
        if not lesson:
            raise Abort(f"{config_file} does not list the plugin `lesson`.")
        lesson.config.solutions, lesson.config.slides = True, False  # Moodle decides when to show solutions.
        config.plugins["lesson-export"] = gatherer = Gatherer(lesson, pages)
        config.plugins.on_startup(command="build", dirty=False)
        try:
            build(config)
        finally:
            config.plugins.on_shutdown()
    count = sum(element.get("type") != "category" for element in gatherer.elements)
    return Export(quiz(gatherer.elements), count, gatherer.left_out)


class Gatherer(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    """Has the named pages built, even if they are drafts, and reads their exercises."""

    def __init__(self, lesson: LessonPlugin, typed: Sequence[Path]) -> None:
        self._lesson, self._typed = lesson, typed
        self.elements: list[Element] = []
        self.left_out: list[Problem] = []

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> None:
        self._files, named = files, [find(path, files, config) for path in self._typed]
        self._named = list(dict.fromkeys(file.src_uri for file in named))
        self._unpublished = {file.src_uri for file in named if file.inclusion not in PUBLISHED}
        for file in named:
            if file.src_uri in self._unpublished:
                file.inclusion = InclusionLevel.NOT_IN_NAV

    def on_nav(self, nav: Navigation, /, **_: Any) -> None:
        self._in_menu = [page.file.src_uri for page in nav.pages]

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        pages = {file.src_uri: file.page for file in self._files.documentation_pages() if file.page}
        for name in self._named or dict.fromkeys([*self._in_menu, *pages]):
            if name in pages:
                self._gather(pages[name], config)

    def _gather(self, page: Page, config: MkDocsConfig) -> None:
        content, tools = self._lesson.finished(page).content, self._lesson.builder.tools
        if content and content.listed:
            is_on_the_web = config.site_url and page.file.src_uri not in self._unpublished
            site = Site(page.url, (page.canonical_url or "") if is_on_the_web else "", self._read)
            rewriter = Rewriter(content, tools.formulas.portable(content.formulas), site)
            bank = Bank(content, rewriter, tools.templates.language)
            self.elements += bank.questions([config.site_name, unescape(str(page.title))])
            self.left_out += bank.left_out

    def _read(self, url: str) -> bytes | None:
        return next((file.content_bytes for file in self._files if unquote(file.url) == url), None)


def find(path: Path, files: Files, config: MkDocsConfig) -> File:
    """A page is named by its path from here, or from the docs folder."""
    places = {path.resolve(), Path(config.docs_dir, path).resolve()}
    pages = [
        file for file in files if file.abs_src_path and file.src_uri.endswith((".md", ".markdown", ".ipynb"))
    ]
    if found := next((file for file in pages if Path(str(file.abs_src_path)).resolve() in places), None):
        return found
    raise Abort(
        f"{path} is no page of this course; {suggestion(path.as_posix(), [f.src_uri for f in pages])}"
    )
