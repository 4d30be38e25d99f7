from types import SimpleNamespace

import markdown
import pytest

from harness.sites import ROOT
from site_plugins.builder import Builder
from site_plugins.syntax.extension import LessonExtension
from site_plugins.syntax.typography import slugify


@pytest.fixture(scope="session")
def convert():
    """Markdown to HTML with no site. `problems` are "LINE: message"; `tex` is each formula as plain text."""
    builder = Builder()
    builder.start([], ROOT)

    def run(text):
        extension = LessonExtension()
        page = extension.page = builder.page("page.md")
        names = ["toc", "tables", "admonition", "footnotes", "pymdownx.superfences", extension]
        converter = markdown.Markdown(extensions=names, extension_configs={"toc": {"slugify": slugify}})
        html = converter.convert(text)
        return SimpleNamespace(
            html=html,
            problems=[f"{problem.line}: {problem.message}" for problem in sorted(page.problems)],
            tex=[formula.text for formula in page.formulas],
            displayed=html.count('display="block"'),
            toc=converter.toc_tokens,
        )

    yield run
    builder.close()
