"""Markup that was copied from a course whose mkdocs.yml has an extension that this one lacks."""

import re

from markdown import Markdown

from ..problems import Problems
from .text import Text

MARKUP = {
    # By extension: the processor that it registers, and a line that only it would read.
    "pymdownx.details": ("details", re.compile(r'[ >]*\?{3}\+? +[\w"]')),
    "pymdownx.tabbed": ("tabbed", re.compile(r'[ >]*={3}[!+]* +".*" *$')),
    "pymdownx.snippets": ("snippet", re.compile(r"[ >]*-+8<-+ +['\"]")),
}


def note_markup_left_as_text(source: Text, md: Markdown, problems: Problems) -> None:
    """Say which extension each such line needs: without it, a folded answer is in plain view."""
    for extension, (processor, markup) in MARKUP.items():
        if processor in md.parser.blockprocessors or processor in md.preprocessors:
            continue
        for line in (line for line in source.lines if markup.match(line.text)):
            mend = f"add `{extension}` to `markdown_extensions` in mkdocs.yml"
            problems.doubt(line.place, f"`{line.text.strip(' >')[:40]}` is shown as text; {mend}")
