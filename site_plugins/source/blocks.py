"""Read `/// name | argument` blocks from the source, where mistakes still have a line number."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from ..problems import suggestion
from .layout import Edit, Report, line_end

OURS = ("figure", "question", "mistake", "solution", "python")
ANSWERS = ("mistake", "solution")
FENCE = re.compile(
    r"(?P<margin>[ >]*)(?P<slashes>/{3,})\s*(?P<name>[\w-]*)\s*(?P<bar>\|?)\s*(?P<argument>.*?)\s*$"
)
OPTION = re.compile(r"(?P<indent>\s*)(?P<name>\w+)\s*[:=]\s*(?P<value>.*?)(?:\s+#.*)?\s*$")
SLOT = "lesson-slot"


class Option(NamedTuple):
    position: int
    value: str


@dataclass
class Block:
    """`start` to `body` is the header with its options; `closing` is the last line, if there is one."""

    name: str
    argument: str
    margin: str
    slashes: int
    start: int
    body: int
    parent: "Block | None"
    options: dict[str, Option] = field(default_factory=dict)
    children: list["Block"] = field(default_factory=list)
    closing: tuple[int, int] | None = None

    def edits(self, index: int) -> list[Edit]:
        """Make it a plain block for pymdownx.blocks, with a fence of its own length."""
        if not self.closing:
            return [Edit(self.start, self.body)]
        fence, blank = self.margin + "/" * (20 + self.depth), self.margin.rstrip()
        return [Edit(self.start, self.body, f"{fence} {SLOT} | {index}\n{blank}"), Edit(*self.closing, fence)]

    @property
    def depth(self) -> int:
        return self.parent.depth + 1 if self.parent else 0


class BlockReader:
    def __init__(self, text: str, report: Report, other_blocks: set[str]) -> None:
        self._text, self._report, self._others = text, report, other_blocks
        self._open: list[Block] = []
        self.blocks: list[Block] = []

    def read(self, start: int) -> int:
        """If the line at `start` opens or closes a block, take it and return where it ends; else 0."""
        end = line_end(self._text, start)
        line = FENCE.match(self._text, start, end)
        if not line or not (line["name"] or self._open or not line["argument"]):
            return 0
        if not line["name"]:
            self._close(line)
            return end
        name = line["name"].lower()
        if name in OURS:
            self._close_what_cannot_hold(name)
        parent = self._open[-1] if self._open else None
        block = Block(name, line["argument"], line["margin"], len(line["slashes"]), start, end, parent)
        self._open.append(block)
        if name not in OURS:
            if name not in self._others:
                self._report(start, f"unknown block {name!r}; {suggestion(name, {*OURS, *self._others})}")
            return line.end("name")  # Its title is prose, and may hold formulas.
        if line["argument"] and not line["bar"]:
            self._report(start, f"a bar is missing; write `/// {name} | {line['argument']}`")
        if name in ("figure", "question"):
            self._read_options(block)
        if parent:
            parent.children.append(block)
        self.blocks.append(block)
        return block.body

    def finish(self) -> None:
        while self._open:
            self._abandon()

    def _close(self, line: re.Match[str]) -> None:
        lengths = [block.slashes for block in self._open]
        if line["argument"]:
            self._report(
                line.start(), "text follows the slashes that close a block; move it to the next line"
            )
        if len(line["slashes"]) not in lengths:
            mend = f"the open block needs `{'/' * lengths[-1]}`" if lengths else "remove it"
            self._report(line.start(), f"`{line['slashes']}` closes no block; {mend}")
            return
        while self._open[-1].slashes != len(line["slashes"]):
            self._abandon()
        self._open.pop().closing = line.span()

    def _close_what_cannot_hold(self, name: str) -> None:
        """So that a forgotten `///` is reported at its own block, not at the last one of the page."""
        holders = {"question": (*ANSWERS, "figure", "python"), **dict.fromkeys(ANSWERS, ("figure", "python"))}
        while self._open and self._open[-1].name in OURS and name not in holders.get(self._open[-1].name, ()):
            self._abandon()

    def _abandon(self) -> None:
        block = self._open.pop()
        self._report(
            block.start, f"this {block.name} block is never closed; end it with `{'/' * block.slashes}`"
        )

    def _read_options(self, block: Block) -> None:
        """Indented lines, even after a blank one; and `name: value` unindented, right under the header."""
        position, after_blank = block.body + 1, False
        while position < len(self._text):
            end = line_end(self._text, position)
            line = self._text[position:end].removeprefix(block.margin)
            option = OPTION.match(line)
            if not line.strip(" >"):
                after_blank = True
            elif option and (option["indent"] or not (after_blank or " " in option["value"])):
                if option["name"] in block.options:
                    self._report(position, f"{option['name']} is set twice; keep one")
                block.options[option["name"]] = Option(position, option["value"].strip("\"'"))
                block.body = end
            elif line.startswith("    "):
                self._report(position, "this indented line is no option; write `name: value`, or unindent it")
                block.body = end
            else:
                return
            position = end + 1
