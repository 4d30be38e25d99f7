"""Read `/// name | argument` blocks from the source, where mistakes still have a line number."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from ..problems import suggestion
from .records import Option
from .text import Text

PARTS = {
    "question": ("mistake", "solution"),
    "choice": ("right", "wrong", "solution"),
    "python": ("tests", "solution"),
}
"""The blocks that each kind of exercise is made of."""
ANSWERS = ("mistake", "right", "wrong", "tests", "solution")
OPTIONS = {"question": ("digits", "variables", "draw"), "choice": ("draw",), "python": ("share",)}
STATEMENTS = ("definition", "theorem", "proposition", "lemma", "corollary", "example", "remark", "proof")
TITLED = (*STATEMENTS, "right", "wrong")
OURS = ("figure", *PARTS, *ANSWERS, *STATEMENTS)
FENCE = re.compile(
    r"(?P<margin>[ >]*+)(?P<slashes>/{2,}+)\s*+(?P<name>[\w-]*+)\s*+(?P<bar>\|?)\s*+(?P<argument>.*)"
)
OPTION = re.compile(r"(?P<indent>\s*+)(?P<name>\w++)\s*+[:=]\s*+(?P<value>.*)")
RANGES = re.compile(r"(?:draw|variables) *: *\w+(?:, *\w+)* +in ")
NEXT_FENCE = re.compile(r"^[ >]*+(/{3,}+) *+([\w-]*)", re.MULTILINE)

Say = Callable[[int, str], None]
"""Takes an offset into the page's Markdown, and a message."""


class Surroundings(NamedTuple):
    """The blocks that other extensions define; and a figure's controls, or None for an unknown figure."""

    other_blocks: Collection[str]
    controls_of: Callable[[str], Collection[str] | None]


@dataclass
class Block:
    """`start` to `body` is the header with its options; `closing` is the last line, if there is one."""

    name: str
    argument: str
    margin: str
    slashes: int
    start: int
    title: tuple[int, int]
    body: int
    parent: "Block | None"
    is_ours: bool
    depth: int
    options: list[Option] = field(default_factory=list)
    label: Option | None = None
    closing: tuple[int, int] | None = None


class BlockReader:
    def __init__(self, source: Text, surroundings: Surroundings, report: Say, note: Say) -> None:
        self._source, self._surroundings, self._report, self._note = source, surroundings, report, note
        self._open: list[Block] = []
        self.blocks: list[Block] = []

    def read(self, start: int) -> int:
        """Take the line of slashes at `start`, and return where prose resumes."""
        end = self._source.end_of_line(start)
        line = FENCE.match(self._source.text, start, end)
        assert line
        name, argument, at = line["name"].lower(), line["argument"].rstrip(), line.start("slashes")
        if len(line["slashes"]) < 3:
            if name in OURS and (line["bar"] or not argument):
                self._note(at, f"this line is shown as text; a block opens with three slashes, `/// {name}`")
            return line.end("slashes")
        if not name:
            return self._close(line) if self._open or not argument else line.end("slashes")
        is_ours = self._is_ours(name, line)
        if is_ours:
            self._close_what_cannot_hold(name)
        parent, title = self._open[-1] if self._open else None, (line.start("argument"), end)
        size = len(line["slashes"])
        block = Block(
            name, argument, line["margin"], size, start, title, end, parent, is_ours, len(self._open)
        )
        self._open.append(block)
        if not is_ours:
            if name not in (others := self._surroundings.other_blocks):
                self._report(at, f"unknown block {name!r}; {suggestion(name, {*OURS, *others})}")
            return line.end("name")  # Its title is prose, and may hold formulas.
        if argument and not line["bar"]:
            self._report(at, f"a bar is missing; write `/// {name} | {argument}`")
        self.blocks.append(block)
        self._read_options(block)
        if name in ("python", "tests"):
            return self._end_of_code(block)
        return title[0] if name in TITLED else block.body

    def finish(self) -> None:
        while self._open:
            self._abandon()

    def _is_ours(self, name: str, line: re.Match[str]) -> bool:
        """An admonition of the author's keeps its name, unless the block is plainly an exercise."""
        if name not in OURS or name not in self._surroundings.other_blocks:
            return name in OURS
        if name in ("question", "choice"):
            for later in NEXT_FENCE.finditer(self._source.text, line.end()):
                if later[2].lower() in (*PARTS[name], name) or later[1] == line["slashes"]:
                    return later[2].lower() in PARTS[name]
        if name in ANSWERS:
            return any(block.is_ours and name in PARTS.get(block.name, ()) for block in self._open[-1:])
        return name in ("figure", "python")

    def _end_of_code(self, block: Block) -> int:
        """Nothing in a cell is prose, even if Markdown has not taken its fence for one."""
        later = NEXT_FENCE.search(self._source.text, block.body)
        return later.start() if later else block.body

    def _close(self, line: re.Match[str]) -> int:
        at, size = line.start("slashes"), len(line["slashes"])
        if line["argument"].strip():
            self._report(at, "text follows the slashes that close a block; move it to the next line")
        if not any(block.slashes == size for block in reversed(self._open)):
            mend = f"the open block needs `{'/' * self._open[-1].slashes}`" if self._open else "remove it"
            self._report(at, f"`{line['slashes']}` closes no block; {mend}")
            return line.end()
        while self._open[-1].slashes != size:
            self._abandon()
        self._open.pop().closing = line.span()
        return line.end()

    def _close_what_cannot_hold(self, name: str) -> None:
        """So that a forgotten `///` is reported at its own block, not at the last one of the page."""
        while self._open and self._open[-1].is_ours and not holds(self._open[-1].name, name):
            self._abandon()

    def _abandon(self) -> None:
        block = self._open.pop()
        mend = f"end it with `{'/' * block.slashes}`"
        self._report(block.start + len(block.margin), f"this {block.name} block is never closed; {mend}")

    def _read_options(self, block: Block) -> None:
        """Indented lines, even after a blank one. Unindented, only a known option right under the header."""
        if block.name in ANSWERS:
            return
        source, controls = self._source, self._controls_of(block)
        known = OPTIONS.get(block.name) or {"label", *(controls or ())}
        position, after_blank = block.body + 1, False
        while position < len(source.text):
            end = source.end_of_line(position)
            line = source.text[position:end].removeprefix(block.margin)
            option = OPTION.match(line)
            value = re.split(r"\s#", option["value"])[0].strip().strip("\"'") if option else ""
            is_known = option and option["name"] in known
            is_plain = is_known and (" " not in value or bool(RANGES.match(line)))
            if not line.strip(" >"):
                after_blank = True
            elif option and (option["indent"] or (is_plain and not after_blank)):
                self._add_option(block, Option(source.place_of(position), option["name"], value), position)
                block.body = end
            elif line.startswith("    ") and "\x02" not in line:
                self._report(position, "this indented line is no option; write `name: value`, or unindent it")
                block.body = end
            else:
                if option and (is_known or re.fullmatch(r"[a-z]\w*: [-\w,.]*\w", line.strip())):
                    self._note(position, f"`{line.strip()}` is shown as text; if it is an option, indent it")
                break
            position = end + 1
        if block.name not in OPTIONS and "label" not in (controls or ()):
            block.label = next((option for option in block.options if option.name == "label"), None)
            block.options = [option for option in block.options if option.name != "label"]

    def _controls_of(self, block: Block) -> Collection[str] | None:
        is_drawn = block.name == "figure" and block.argument
        return self._surroundings.controls_of(block.argument) if is_drawn else None

    def _add_option(self, block: Block, option: Option, position: int) -> None:
        if any(other.name == option.name for other in block.options):
            self._report(position, f"{option.name} is set twice; keep one")
        else:
            block.options.append(option)


def holds(outer: str, inner: str) -> bool:
    if outer in ("figure", "tests"):
        return False
    if inner in ANSWERS:
        return outer in (*PARTS, *STATEMENTS)
    return outer != "python" and (inner not in ("question", "choice") or outer in STATEMENTS)
