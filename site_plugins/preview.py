"""Under `mkdocs serve`, every page shows all that would fail a strict build."""

import logging
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from .bundle.runtime import ASSETS
from .bundle.scripts import PREVIEW_SCRIPT
from .problems import Place, Problem
from .render.templates import Templates
from .toolchain.cache import log

HOLE = "<!--lesson: problems-->"
ABOUT_A_LINK = re.compile(r"Doc file '(?P<file>.+?)' contains an? [\w ]*(?:link|image) '(?P<target>.*?)',")


class Served(NamedTuple):
    """A page as it was written, with a HOLE at the top of its content."""

    file: str
    source: Path | None
    url: str
    base_url: str
    html: str


class Shown(NamedTuple):
    """`target` is the address of a faulty link; `href` leads to the page at fault, if it is another."""

    problem: Problem
    target: str = ""
    href: str = ""


class Preview(logging.Handler):
    """It hears the warnings of MkDocs and of other plugins, some of which come once the pages are written."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self._warnings: list[str] = []
        self._pages: dict[Path, Served] = {}
        self._by_uri: dict[str, Served] = {}

    def emit(self, record: logging.LogRecord) -> None:
        is_our_problem = record.name == log.name and record.levelno == logging.WARNING
        if not (is_our_problem or record.name.endswith(".livereload")):  # The server warns of each 404.
            self._warnings.append(re.sub(r"\x1b\[[0-9;]*m", "", record.getMessage()))

    def forget_pages(self) -> None:
        self._pages, self._by_uri = {}, {}

    def add(self, destination: Path, uri: str, page: Served) -> None:
        self._pages[destination] = self._by_uri[uri] = page

    def publish(self, problems: Sequence[Problem], templates: Templates, config_file: str) -> None:
        shown = [
            *map(Shown, problems),
            *(self._placed(text, config_file) for text in dict.fromkeys(self._warnings)),
        ]
        self._warnings = []
        urls = {page.file: page.url for page in self._pages.values()}
        for destination, page in self._pages.items() if shown else ():
            here = sorted(item for item in shown if item.problem.place.whole_file == page.file)
            elsewhere = [
                Shown(problem, "", page.base_url + urls[file] if file in urls else "")
                for problem, _, _ in shown
                if (file := problem.place.whole_file) != page.file and not (problem.is_note and file in urls)
            ]
            if here or elsewhere:
                script = f"{page.base_url}{ASSETS}/{PREVIEW_SCRIPT}"
                banner = templates.render("problems", problems=here + elsewhere, script=script)
                destination.parent.mkdir(parents=True, exist_ok=True)
                destination.write_text(page.html.replace(HOLE, banner, 1), encoding="utf-8")

    def _placed(self, warning: str, config_file: str) -> Shown:
        found = ABOUT_A_LINK.match(warning)
        page = self._by_uri.get(found["file"]) if found else None
        if not (found and page):
            return Shown(Problem(Place(config_file, 0), warning))
        text = page.source.read_text(encoding="utf-8", errors="replace") if page.source else ""
        link = re.search(rf"(?:\(|: +)<?{re.escape(found['target'])}", text)
        line = text.count("\n", 0, link.start()) + 1 if link else 0
        return Shown(Problem(Place(page.file, line), warning), found["target"])

    def outliving_failure(self, build: Callable[[], None], publish: Callable[[], None]) -> Callable[[], None]:
        """When a rebuild fails, MkDocs stops answering. Instead, the last pages come back with the cause."""

        def guarded() -> None:
            try:
                build()
            except Exception as error:
                if not isinstance(error, SystemExit):  # Which has been logged.
                    log.error("The site could not be rebuilt: %s", error)
                elif not self._warnings:
                    log.error("%s", error)
                publish()

        return guarded
