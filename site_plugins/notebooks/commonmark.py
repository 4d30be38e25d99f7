"""Jupyter reads CommonMark, one cell at a time. Rewrite a cell so that Python-Markdown reads it the same way.

Python-Markdown wants a blank line between blocks, four spaces for each level of a list, and to be told which
HTML holds Markdown. And what one cell leaves open must not swallow the next.
"""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

INDENT = " " * 4
PARSER = MarkdownIt("commonmark").enable("table").disable("inline")
FORMULA = re.compile(
    r"\$\$(?:(?!\n\n)[^$]){1,5000}+\$\$|\\begin\{(\w+\*?)\}(?:(?!\n\n).){0,5000}?\\end\{\1\}", re.DOTALL
)
BULLET = re.compile(r" *(?:(?P<sign>[-*+])|(?P<number>[0-9]+)[.)])(?: {1,4}(?! )| |$)")
BOXES = "article aside blockquote center details div figure ol p section table ul".split()
BOX_TAG = re.compile(rf"<(?P<closing>/?)(?P<name>{'|'.join(BOXES)})\b[^<>]*+>", re.IGNORECASE)


class Rewriter:
    """Each line keeps its row, so that messages can name it. `code_rows` are those of code blocks."""

    def __init__(self, text: str) -> None:
        self._typed = text.expandtabs(4).split("\n")
        self.lines = list(self._typed)
        self.code_rows: set[int] = set()
        self._needs_blank: set[int] = set()
        self._closers: list[str] = []
        self._open_boxes: list[str] = []
        # As in Jupyter, a line of a formula that starts with a minus is no item of a list.
        masked = FORMULA.sub(lambda found: re.sub(r"\S", "x", found[0]), "\n".join(self._typed))
        self._rewrite(SyntaxTreeNode(PARSER.parse(masked)).children, 0, 0)

    def rows(self) -> Iterator[tuple[int, str]]:
        """Yield each line of the result, with the row that it comes from."""
        for row, line in enumerate(self.lines):
            if row in self._needs_blank and row and self.lines[row - 1].strip():
                yield row, ""
            yield row, line
        for closer in [*self._closers, *(f"</{name}>" for name in reversed(self._open_boxes))]:
            yield len(self.lines) - 1, closer

    def _rewrite(self, blocks: list[SyntaxTreeNode], depth: int, column: int) -> None:
        """These blocks are in `depth` lists, and were typed from that `column` on."""
        for rank, block in enumerate(blocks):
            first, end = block.map or (0, 0)
            is_list = block.type.endswith("_list")
            if not depth or rank > (1 if is_list else 0):
                self._needs_blank.add(first)
            if is_list:
                self._rewrite_items(block.children, depth, column)
            elif block.type == "html_block":
                self._follow_boxes(first, end)
            elif block.type in ("fence", "code_block"):
                self.code_rows.update(range(first, end))
                is_closed = end - first > 1 and self._typed[end - 1].strip().startswith(block.markup)
                self._closers += [] if is_closed or block.type != "fence" else [INDENT * depth + block.markup]
            elif block.type == "heading" and block.markup[0] == "#" and (rank or not depth):
                self.lines[first] = INDENT * depth + self.lines[first].lstrip()
            elif block.type == "paragraph" and re.match(r"#+[^#\s]", self.lines[first]):
                self.lines[first] = "\\" + self.lines[first]

    def _rewrite_items(self, items: list[SyntaxTreeNode], depth: int, column: int) -> None:
        has_several_blocks = False
        for item in items:
            first, end = item.map or (0, 0)
            bullet = BULLET.match(self._typed[first], column if self._typed[first][:column].strip() else 0)
            if not bullet or self._typed[first][: bullet.start()].strip():  # Two bullets on a line: leave it.
                continue
            if has_several_blocks:
                self._needs_blank.add(first)
            marker = bullet["sign"] or f"{bullet['number']}."
            self.lines[first] = f"{INDENT * depth}{marker} {self._typed[first][bullet.end() :]}"
            for row in range(first + 1, end):
                own = self._typed[row][: bullet.end()].lstrip() + self._typed[row][bullet.end() :]
                self.lines[row] = INDENT * (depth + 1) + own if own.strip() else ""
            self._rewrite(item.children, depth + 1, bullet.end())
            has_several_blocks = any(
                row in self._needs_blank or not self.lines[row] for row in range(first + 1, end)
            )

    def _follow_boxes(self, first: int, end: int) -> None:
        """A box that is still open at a blank line holds Markdown."""
        opened: list[tuple[int, re.Match[str]]] = []
        for row in range(first, end):
            for tag in BOX_TAG.finditer(self.lines[row]):
                if not tag["closing"]:
                    opened.append((row, tag))
                elif opened:
                    opened.pop()
                elif self._open_boxes:
                    self._open_boxes.pop()
        for row, tag in reversed(opened):
            line = self.lines[row]
            self.lines[row] = f'{line[: tag.end("name")]} markdown="1"{line[tag.end("name") :]}'
        self._open_boxes += [tag["name"] for _, tag in opened]
