"""Ask Python-Markdown which tokens are code, rather than guess.

The page is converted once more, with the same extensions and a placeholder for each token, to see where
each lands. Fenced code is already set aside, so nothing is highlighted or run twice.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from html.parser import HTMLParser
from typing import Any

from markdown import Markdown
from markdown.util import HTML_PLACEHOLDER_RE

from .records import PLACEHOLDER, placeholder, placeholders_in
from .slots import SlotExtension
from .text import Edit, apply_edits
from .tokens import TOKEN

CODE_TAGS = {"code", "pre", "script", "style", "textarea"}
# These change how code looks, or copy text elsewhere, and decide nothing.
OF_NO_USE = {"toc", "markdown.extensions.toc", "pymdownx.inlinehilite", "pymdownx.snippets", "pymdownx.emoji"}
HIGHLIGHTERS = ("indent-highlight", "hilite")


class Probe:
    """Converts a page as the site would. Probes of equal settings are equal, and so share a cache.

    Only extensions given by name take part: an instance belongs to a plugin, and may act when it runs.
    """

    def __init__(self, extensions: Iterable[object], configs: Mapping[str, Any]) -> None:
        self._names = [name for name in extensions if isinstance(name, str) and name not in OF_NO_USE]
        self._configs = {name: configs[name] for name in self._names if name in configs}
        self._key = re.sub(r" at 0x\w+", "", repr([self._names, self._configs]))  # Without memory addresses.

    def with_more(self, extensions: Sequence[str]) -> "Probe":
        return Probe([*self._names, *extensions], self._configs) if extensions else self

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Probe) and self._key == other._key

    def converter(self) -> Markdown:
        """A Markdown that starts at raw HTML, since the steps before it have already run on the page."""
        md = Markdown(extensions=[*self._names, SlotExtension()], extension_configs=self._configs)
        md.preprocessors = md.preprocessors[md.preprocessors.get_index_for_name("html_block") :]
        for name in HIGHLIGHTERS:
            md.treeprocessors.deregister(name, strict=False)
        return md

    def inert(self, text: str, tokens: Sequence[re.Match[str]], edits: Sequence[Edit]) -> list[re.Match[str]]:
        """The tokens that are code, or in an address, a tag or a comment, once the edits are made."""
        if not tokens:
            return []
        # The edits' own placeholders lose their numbers, which would be taken for those of tokens.
        unnumbered = [edit._replace(text=PLACEHOLDER.sub("\x02\x03", edit.text)) for edit in edits]
        tracers = [tracer(token, index) for index, token in enumerate(tokens)]
        as_code, as_markup = landings(self, apply_edits(text, [*unnumbered, *tracers]))
        # A check in a tag is nowhere shown, so it must not be let off.
        return [
            token
            for index, token in enumerate(tokens)
            if index in as_code or (index in as_markup and token.lastgroup != "check")
        ]


def candidates(text: str) -> list[re.Match[str]]:
    return [token for token in TOKEN.finditer(text) if token.lastgroup != "escape"]


def tracer(token: re.Match[str], index: int) -> Edit:
    """The edit that puts a placeholder at a token, and keeps what Markdown needs to see of it."""
    if token.lastgroup == "comment":
        return Edit(token.end(), token.end(), placeholder(index))
    if token.lastgroup == "link":
        return Edit(token.start(), token.start(), placeholder(index))
    if token.lastgroup == "slashes" and token[0].endswith("///"):
        # A paragraph of its own, so that what follows starts afresh.
        margin, end = token[0].rstrip("/"), token.string.find("\n", token.end())
        return Edit(token.start(), max(end, token.end()), f"{margin}{placeholder(index)}\n{margin.rstrip()}")
    return Edit(token.end() - len(token[0].lstrip(" >")), token.end(), placeholder(index))


@lru_cache(maxsize=512)
def landings(probe: Probe, text: str) -> tuple[set[int], set[int]]:
    """The placeholders that end up in code, and those that end up in markup."""
    md = probe.converter()
    # The fenced blocks keep their numbers, though edits may have removed those of cells.
    for _ in range(max(map(int, HTML_PLACEHOLDER_RE.findall(text)), default=-1) + 1):
        md.htmlStash.store("<pre></pre>")
    html = md.convert(text)
    raw = "".join(block for block in md.htmlStash.rawHtmlBlocks if isinstance(block, str))
    parser = Landings(set(placeholders_in(raw)))
    parser.feed(html)
    parser.close()
    return parser.code, parser.markup


class Landings(HTMLParser):
    def __init__(self, in_raw_html: set[int]) -> None:
        super().__init__()
        self.code: set[int] = set()
        self.markup: set[int] = set()
        self._in_raw_html, self._code_depth = in_raw_html, 0

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._code_depth += tag in CODE_TAGS
        for name, value in attrs:
            found = set(placeholders_in(f"{name} {value}"))
            # The text of a Markdown image, or the title of a link, is prose.
            self.markup |= found & self._in_raw_html if name in ("alt", "title") else found

    def handle_endtag(self, tag: str) -> None:
        self._code_depth = max(0, self._code_depth - (tag in CODE_TAGS))

    def handle_data(self, data: str) -> None:
        if self._code_depth:
            self.code.update(placeholders_in(data))

    def handle_comment(self, data: str) -> None:
        self.markup.update(placeholders_in(data)[1:])  # The first is the comment's own.
