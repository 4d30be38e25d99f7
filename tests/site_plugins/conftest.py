from types import SimpleNamespace

import markdown
import pytest

from harness.sites import ROOT
from site_plugins.builder import Builder
from site_plugins.source.anchors import slugify
from site_plugins.source.extension import LessonExtension


def converter_for(builder):
    """Markdown to HTML with no site. `problems` are "LINE: message"; `tex` is each formula as plain text."""

    def run(text):
        extension = LessonExtension()
        page = extension.page = builder.page("page.md")
        names = ["toc", "tables", "admonition", "footnotes", "pymdownx.superfences", extension]
        converter = markdown.Markdown(extensions=names, extension_configs={"toc": {"slugify": slugify}})
        html = converter.convert(text)
        said = [(found.is_note, f"{found.place.line}: {found.message}") for found in sorted(page.problems)]
        return SimpleNamespace(
            html=html,
            problems=[text for is_note, text in said if not is_note],
            notes=[text for is_note, text in said if is_note],
            tex=[formula.text for formula in page.formulas],
            displayed=html.count('display="block"'),
            toc=converter.toc_tokens,
        )

    return run


def speaking(language):
    builder = Builder()
    builder.start([], ROOT / "mkdocs.yml", language)
    yield converter_for(builder)
    builder.tools.course.finish()  # Keeps the answers, so that the next run is quick.
    builder.close()


@pytest.fixture(scope="session")
def convert():
    yield from speaking("fr")


@pytest.fixture(scope="session")
def convert_english():
    yield from speaking("en-GB")
