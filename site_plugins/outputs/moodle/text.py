"""A piece of a page, as HTML that needs nothing from the site: TeX for formulas, and files for pictures."""

import posixpath
from collections.abc import Callable, Mapping
from html import escape
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from ...page.finished import Content
from ...render.filling import Filling, as_text, fill
from ...runner.course import CourseError
from ...source.records import Cell, FigureBlock, Reference, placeholders_in
from ...toolchain.cache import digest
from ..tree import COMMENT, Node, tree_of

IN_FILES = "@@PLUGINFILE@@/"


class LeftOutError(Exception):
    """Moodle cannot take this. The text says why."""


class Text(NamedTuple):
    """`files` has the pictures that its `html` shows, by name."""

    html: str = ""
    files: Mapping[str, bytes] = {}

    def then(self, *others: "Text") -> "Text":
        texts = (self, *others)
        return Text(
            "".join(text.html for text in texts), {k: v for text in texts for k, v in text.files.items()}
        )


class Site(NamedTuple):
    """`address` is the page's, if it is on the web. `read` gives a file by its path in the site."""

    page_url: str
    address: str
    read: Callable[[str], bytes | None]


class Rewriter:
    """`formulas` has the TeX of each formula that another MathJax can read, by its number."""

    def __init__(self, content: Content, formulas: Mapping[int, str], site: Site) -> None:
        self._content, self._formulas, self._site = content, formulas, site

    def text(self, html: str) -> Text:
        self._files: dict[str, bytes] = {}
        rewritten = self._inside(tree_of(html), html)
        fillings = {number: self._filling(number) for number in placeholders_in(rewritten)}
        return Text(fill(rewritten, fillings, self._content.slots).strip(), self._files)

    def _filling(self, number: int) -> Filling:
        content = self._content
        html, text, _ = content.fillings.get(number, Filling())
        if number in content.formulas:
            if number not in self._formulas:
                raise LeftOutError(
                    f"Moodle would not know a macro of `{content.formulas[number].source.tex}`"
                )
            tex = escape(self._formulas[number].strip(), quote=False)
            html = rf"\[{tex}\]" if content.formulas[number].source.display else rf"\({tex}\)"
        elif isinstance(content.records[number], Reference) and not text:
            raise LeftOutError("it refers to a label of another page")
        elif html:
            html = escape(text)
        return Filling(html, text)

    def _inside(self, node: Node, html: str) -> str:
        pieces, position = [], node.inner_start
        for child in node.children:
            pieces += [html[position : child.start], self._element(child, html)]
            position = child.end
        return "".join(pieces) + html[position : node.inner_end]

    def _element(self, node: Node, html: str) -> str:
        record = None if node.slot is None else self._content.records[node.slot]
        if node.tag in (COMMENT, "script"):
            return ""
        if node.tag == "img":
            return self._picture(node)
        if isinstance(record, Cell):
            return f"<pre>{escape(record.code.text)}</pre>"
        inner = self._inside(node, html)
        if isinstance(record, FigureBlock) and record.name:
            return self._drawing(record) + inner
        if node.tag == "a":
            address = self._on_the_web(node.attributes.get("href", ""))
            return f'<a href="{escape(address)}">{inner}</a>' if address else inner
        return html[node.start : node.inner_start] + inner + html[node.inner_end : node.end]

    def _on_the_web(self, href: str) -> str:
        if urlsplit(href).scheme:
            return href
        return urljoin(self._site.address, href) if self._site.address and href else ""

    def _picture(self, node: Node) -> str:
        source = node.attributes.get("src", "")
        if not urlsplit(source).scheme and not source.startswith("//"):
            path = urlsplit(urljoin("/" + self._site.page_url, source)).path.lstrip("/")
            if (content := self._site.read(unquote(path))) is None:
                raise LeftOutError(f"its picture {unquote(source)} is not in the docs folder")
            source = self._attach(content, posixpath.splitext(path)[1])
        kept = {name: node.attributes[name] for name in ("alt", "width", "height") if name in node.attributes}
        attributes = "".join(
            f' {name}="{as_text(escape(value), self._content.fillings)}"' for name, value in kept.items()
        )
        return f'<img src="{escape(source)}"{attributes}>'

    def _drawing(self, block: FigureBlock) -> str:
        """A figure goes as the picture of its first state."""
        shown = self._content.figures[block]
        try:
            svg = shown.python.ask("drawing", name=shown.name, state=shown.state)
        except CourseError as error:
            raise LeftOutError(f"its figure cannot be saved as a picture: {error}") from None
        summary = escape(shown.drawn["view"]["summary"] if shown.drawn else "")
        return f'<p><img src="{self._attach(svg.encode(), ".svg")}" alt="{summary}"></p>'

    def _attach(self, content: bytes, ending: str) -> str:
        """Two pictures of one question may have one name, in two folders."""
        self._files[name := digest(content) + ending.lower()] = content
        return IN_FILES + quote(name)
