"""A page's HTML as a tree, in which each element knows where it stands in the text."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from ..checks.prose import MOST_UNCLOSED, VOID
from ..source.slots import SLOT

COMMENT = "!"


@dataclass(eq=False)
class Node:
    """It goes from `start` to `end`, and its content from `inner_start` to `inner_end`."""

    tag: str
    attributes: dict[str, str]
    start: int
    inner_start: int
    inner_end: int = 0
    end: int = 0
    children: list["Node"] = field(default_factory=list)

    @property
    def slot(self) -> int | None:
        """The number of its record, if it is one of our blocks."""
        number = self.tag.removeprefix(f"{SLOT}-")
        return int(number) if number.isdecimal() else None

    @property
    def title(self) -> "Node | None":
        """The part of a block that follows its bar, or its caption."""
        return next((child for child in self.children if child.tag == f"{self.tag}-part"), None)

    def whole(self, html: str) -> str:
        return html[self.start : self.end]

    def inner(self, html: str) -> str:
        return html[self.inner_start : self.inner_end]

    def descendants(self) -> list["Node"]:
        found, waiting = [], self.children[::-1]
        while waiting:
            found.append(node := waiting.pop())
            waiting += node.children[::-1]
        return found


class TreeReader(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__(convert_charrefs=False)
        self._html, self._lines = html, [0, *(found.end() for found in re.finditer("\n", html))]
        self.root = Node("", {}, 0, 0, len(html), len(html))
        self._open = [self.root]

    @property
    def _position(self) -> int:
        line, column = self.getpos()
        return self._lines[line - 1] + column

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_startendtag(tag, attrs)
        if tag not in VOID:
            self._open.append(self._open[-1].children[-1])

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        end = self._position + len(self.get_starttag_text() or "")
        attributes = {name: value or "" for name, value in attrs}
        self._open[-1].children.append(Node(tag, attributes, self._position, end, end, end))

    def handle_endtag(self, tag: str) -> None:
        if any(node.tag == tag for node in self._open[-MOST_UNCLOSED:]):
            while (node := self._open.pop()).tag != tag:
                node.inner_end = node.end = self._position
            node.inner_end, node.end = self._position, self._html.index(">", self._position) + 1

    def handle_comment(self, data: str) -> None:
        start = self._position + len("<!--")
        end = self._html.find(">", start + len(data) - 2) + 1
        self._open[-1].children.append(Node(COMMENT, {}, self._position, start, start + len(data), end))

    def close(self) -> None:
        super().close()
        for node in self._open:
            node.inner_end = node.end = len(self._html)


def tree_of(html: str) -> Node:
    reader = TreeReader(html)
    reader.feed(html)
    reader.close()
    return reader.root
