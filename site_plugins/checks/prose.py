"""A rendered page as paragraphs: the lines of characters that its reader sees."""

import re
from collections.abc import Callable, Collection, Sequence
from html.parser import HTMLParser
from typing import NamedTuple

from ..source.probe import CODE_TAGS
from ..source.records import PLACEHOLDER, placeholders_in
from ..source.slots import SLOT
from . import glyphs
from .glyphs import CHECK, CLOSE, GAP, ORDINAL, UNKNOWN, WALL, equals_signs_in, group, seen, unread

TRANSPARENT = set(
    "a abbr b bdi big cite code data dfn em font i ins kbd label mark nobr output q samp small span strong "
    "time tt u var wbr".split()
)
STRUCK = {"del", "s", "strike"}
SIDE_BY_SIDE = set("caption col colgroup dd dt li tbody td tfoot th thead tr".split())
BLOCKS = set(
    "address article aside blockquote center details div dl fieldset figcaption figure footer form "
    "h1 h2 h3 h4 h5 h6 header hr main nav ol p section summary table ul".split()
)
UNSEEN = {"noscript", "pre", "script", "style", "template", "textarea"}
VOID = {"area", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr"}
NOT_THE_TEXT = {"footnote-ref", "footnote-backref", "headerlink"}
HIDING_STYLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden")
RAISING_STYLE = re.compile(r"vertical-align")
MOST_UNCLOSED = 50
"""How far back a closing tag is matched, since a page may leave any number of tags open."""

TILDES = re.compile(r"~~([^~]{1,80})~~")  # Struck out, for the author, even with no extension to show it.
EDGES = {
    "cell": (WALL, WALL),
    "br": (GAP, ""),
    "button": (GAP, GAP),
    "call": (" ", " "),
    "struck": (glyphs.STRUCK, CLOSE),
    "unknown": (glyphs.OPAQUE, CLOSE),
}
"""What stands before and after each kind of element."""

Shown = tuple[str, list[int]]
"""Some characters, and the number of the record behind each mark among them."""


class Paragraph(NamedTuple):
    """It `is_excused` if its arithmetic may be wrong.

    `offsets` has, for each equals sign, where the run of text that holds it starts in the HTML.
    """

    text: str
    marks: list[int]
    offsets: Sequence[int] = ()
    is_excused: bool = False


class Opened(NamedTuple):
    """`start` is where the element's content begins among the pieces."""

    tag: str
    kind: str
    start: int


class PageReader(HTMLParser):
    """`in_code` gathers the placeholders that are shown as code, and `comments` what the page hides."""

    def __init__(self, shown_by: Callable[[int], Shown], excused_slots: Collection[int] = ()) -> None:
        super().__init__()
        self._shown_by, self._excused = shown_by, {f"{SLOT}-{index}" for index in excused_slots}
        self._offsets: list[int] = []
        self.paragraphs: list[Paragraph] = []
        self.in_code: set[int] = set()
        self.met: set[int] = set()
        self.comments: list[str] = []
        self._pieces: list[str] = []
        self._marks: list[int] = []
        self._labels: list[Paragraph] = []
        self._open: list[Opened] = []
        self._depth = dict.fromkeys([*CODE_TAGS, "unseen", "excused", "li"], 0)

    def read(self, html: str) -> "PageReader":
        self._starts_of_lines = [0, *(found.end() for found in re.finditer("\n", html))]
        self.feed(html)
        self.close()
        while self._open:
            self._close_last()
        self._end_paragraph()
        self.paragraphs += self._labels
        return self

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        for name in ("alt", "title"):
            if PLACEHOLDER.search(attributes.get(name, "")):
                self._labels += [Paragraph("…", []), Paragraph(*self._characters(attributes[name]))]
        kind = self._kind_of(tag, attributes)
        self._edge(kind, tag, side=0)
        self._open.append(Opened(tag, kind, len(self._pieces)))
        self._count(self._open[-1], 1)
        if tag in VOID:
            self._close_last()

    def handle_endtag(self, tag: str) -> None:
        if any(opened.tag == tag for opened in self._open[-MOST_UNCLOSED:]):
            while self._close_last() != tag:
                pass

    def handle_data(self, data: str) -> None:
        if is_code := any(self._depth[tag] for tag in CODE_TAGS):
            self.in_code.update(placeholders_in(data))
            data = PLACEHOLDER.sub(UNKNOWN, data)
        if not self._depth["unseen"]:
            text, checks = self._characters(data)
            text, (line, column) = unread(text) if is_code else text, self.getpos()
            self._pieces.append(text)
            self._marks += checks
            self._offsets += [self._starts_of_lines[line - 1] + column] * equals_signs_in(text)

    def handle_comment(self, data: str) -> None:
        self.comments.append(data)

    def _kind_of(self, tag: str, attributes: dict[str, str]) -> str:
        style, classes = attributes.get("style", ""), attributes.get("class", "").split()
        is_block = tag in BLOCKS or tag.startswith(SLOT)
        is_note_call = attributes.get("id", "").startswith("fnref") or NOT_THE_TEXT.intersection(classes)
        # A hidden block is there to be shown later; hidden words would only mislead the count.
        if tag in UNSEEN or (not is_block and ("hidden" in attributes or HIDING_STYLE.search(style))):
            return "unseen"
        if is_note_call:
            return "call"
        if tag in SIDE_BY_SIDE or (tag in ("ul", "ol") and self._depth["li"]):
            return "cell"
        if is_block:
            return "block"
        if tag in STRUCK:
            return "struck"
        if tag in ("sup", "sub", "br", "button"):
            return tag
        return "inline" if tag in TRANSPARENT and not RAISING_STYLE.search(style) else "unknown"

    def _edge(self, kind: str, tag: str, side: int) -> None:
        if self._depth["unseen"]:
            return
        if kind == "block" or tag == "pre":
            self._end_paragraph()
            if tag == "pre" or tag.startswith(SLOT):  # No check looks back over these.
                self.paragraphs.append(Paragraph("…", []))
        self._pieces.append(EDGES.get(kind, ("", ""))[side])

    def _count(self, opened: Opened, step: int) -> None:
        if opened.tag in self._depth:
            self._depth[opened.tag] += step
        if opened.kind in ("unseen", "call"):
            self._depth["unseen"] += step
        if opened.tag in self._excused:
            self._depth["excused"] += step

    def _close_last(self) -> str:
        tag, kind, start = opened = self._open.pop()
        if tag in self._excused:
            self._end_paragraph()
        self._count(opened, -1)
        if kind in ("sup", "sub") and not self._depth["unseen"]:
            content = "".join(self._pieces[start:])
            script = "^" + group(glyphs.BRACES, content) if kind == "sup" else group(glyphs.INDEX, content)
            self._pieces[start:] = [content if ORDINAL.fullmatch(content) else script]
        self._edge(kind, tag, side=1)
        return tag

    def _characters(self, data: str) -> Shown:
        pieces, checks = [], []
        for rank, piece in enumerate(PLACEHOLDER.split(data)):
            text, inside = self._shown_by(int(piece)) if rank % 2 else (seen(piece), [])
            if rank % 2:
                self.met.add(int(piece))
            pieces.append(text)
            checks += inside
        return "".join(pieces), checks

    def _end_paragraph(self) -> None:
        text = re.sub(f" +({CHECK}*) +", r" \1", re.sub(" +", " ", "".join(self._pieces)))
        if text.strip(" " + WALL):
            text = TILDES.sub(group(glyphs.STRUCK, r"\1"), text)
            self.paragraphs.append(Paragraph(text, self._marks, self._offsets, bool(self._depth["excused"])))
        self._pieces, self._marks, self._offsets = [], [], []
