"""Convert Markdown as a page of a site would be, with no site."""

from collections.abc import Callable, Mapping
from types import SimpleNamespace
from typing import Any

from markdown import Markdown

from site_plugins.builder import Builder, Settings
from site_plugins.page.finished import Origin
from site_plugins.problems import Place
from site_plugins.source.anchors import slugify
from site_plugins.source.extension import LessonExtension, Opened
from site_plugins.source.probe import Probe

from .sites import ROOT

USUAL = ["toc", "tables", "admonition", "footnotes", "pymdownx.superfences"]


def converter_for(
    builder: Builder, language: str = "fr", **more_settings: Any
) -> Callable[..., SimpleNamespace]:
    """In its result, `problems` and `notes` are "LINE: message", and `tex` is each formula as plain text."""
    builder.start(Settings(ROOT / "mkdocs.yml", language=language, **more_settings))

    def run(text: str, *more: str, configs: Mapping[str, Any] = {}, chapter: str = "") -> SimpleNamespace:
        names, configs = [*USUAL, *more], {"toc": {"slugify": slugify}, **configs}
        builder.forget_pages()
        origin = Origin(Place("page.md", 1), chapter=chapter)
        page = builder.page(origin)
        extension = LessonExtension(Probe(names, configs), ROOT)
        extension.opened = Opened(origin.first_line, lambda: page)
        converter = Markdown(extensions=[*names, extension], extension_configs=configs)
        html = builder.complete(converter.convert(text), "page.md", "")
        said = [(p.is_note, f"{p.place.line}: {p.message}") for p in sorted(set(page.problems))]
        return SimpleNamespace(
            html=html,
            problems=[text for is_note, text in said if not is_note],
            notes=[text for is_note, text in said if is_note],
            places=[problem.place for problem in page.problems],
            tex=[formula.text for formula in page.formulas.values()],
            displayed=html.count('display="block"'),
            toc=vars(converter).get("toc_tokens"),
            unchecked=page.unchecked,
            unread=page.unread,
        )

    return run
