"""Keep the text and the tables of some HTML. What comes out is written anew, so no script can be in it.

The plugin loads this file alone, for the outputs that are saved in a notebook.
"""

from html import escape
from html.parser import HTMLParser

KEPT = set("b br caption code em i li ol p pre strong sub sup table tbody td tfoot th thead tr ul".split())
SPANS = ("colspan", "rowspan")
NOT_TEXT = {
    "iframe",
    "noscript",
    "object",
    "script",
    "style",
    "svg",
    "template",
    "textarea",
    "title",
    "video",
}
AS_LINES = {"div", "h1", "h2", "h3", "h4", "h5", "h6"}
MOST_UNCLOSED = 20
"""How far back a closing tag is matched. The limit keeps the time linear."""


class Copier(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.has_text = False
        self._open: list[str] = []
        self._skipping = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if self._skipping or tag in NOT_TEXT:
            self._skipping = self._skipping or tag
        elif tag in KEPT:
            spans = (
                f' {name}="{size}"' for name, size in attrs if name in SPANS and (size or "").isdecimal()
            )
            self.pieces.append(f"<{tag}{''.join(spans)}>")
            self._open += [] if tag == "br" else [tag]

    def handle_endtag(self, tag: str) -> None:
        """Only what was opened here is closed, or the page around it would end too."""
        if self._skipping:
            self._skipping = "" if tag == self._skipping else self._skipping
        elif tag in self._open[-MOST_UNCLOSED:]:
            while (inner := self._open.pop()) != tag:
                self.pieces.append(f"</{inner}>")
            self.pieces.append(f"</{tag}>")
        elif tag in AS_LINES:
            self.pieces.append("\n")

    def handle_data(self, data: str) -> None:
        if not self._skipping:
            self.pieces.append(escape(data))
            self.has_text |= not data.isspace()

    def close(self) -> None:
        super().close()
        self.pieces += [f"</{tag}>" for tag in reversed(self._open)]


def safe_html(html: str) -> str:
    """Give nothing if no text is left, as of a widget that a script would have drawn."""
    copier = Copier()
    copier.feed(html)
    copier.close()
    return "".join(copier.pieces).strip() if copier.has_text else ""
