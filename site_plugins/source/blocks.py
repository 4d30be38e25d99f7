"""Read `/// name | argument` blocks from the source, where mistakes still have a line number."""

import re
from collections.abc import Callable, Collection, Container, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from markdown.util import STX

from ..problems import Place, Problems, suggestion
from .records import Option, Record
from .text import Line, Text

SLASH_LINE = re.compile(
    r"(?P<margin>[ >]*+)(?P<slashes>/{2,}+)\s*+(?P<name>[\w-]*+)\s*+(?P<bar>\|?)\s*+(?P<argument>.*)"
)
OPTION = re.compile(r"(?P<indent>\s*+)(?P<name>\w++)\s*+[:=]\s*+(?P<value>.*)")
# `draw: n in …` and `without: relu, abs` have spaces in their value, and yet cannot be prose.
OPTION_WITH_SPACES = re.compile(
    r"(?:draw|variables) *: *\(?\w+(?:, *\w+)*\)? +in |without *: *\w+(?:, *\w+)+ *$"
)
LIKE_AN_OPTION = re.compile(r"[a-z]\w*: [-\w,.]*\w")
NEXT_SLASH_LINE = re.compile(r"^[ >]*+(?P<slashes>/{3,}+) *+(?P<name>[\w-]*)", re.MULTILINE)

Report = Callable[[int, str], None]
"""Takes an offset into the page's Markdown, and a message."""
IsPython = Callable[[str], bool]
"""Whether the reader's Python can parse this text."""


class Syntax(NamedTuple):
    """How one kind of block is written. page/kinds has the table of them."""

    options: tuple[str, ...] = ()
    """If `label` is among them, it is set apart in `Block.label`, for the kind to number."""
    parts: tuple[str, ...] = ()
    """The blocks that it is made of, such as a question's `solution`."""
    is_part: bool = False
    holds: Literal["no block", "no question", "any block"] = "no question"
    """Besides its parts."""
    is_question: bool = False
    is_titled: bool = False
    """What follows its bar is prose."""
    is_code: bool = False
    """It holds fenced code, and no prose."""
    is_figure: bool = False
    """Its options are the controls of the figure that it names. With no name, it holds a picture."""
    keeps_name: bool = False
    """It is ours even if another extension has a block of that name."""

    def can_hold(self, inner: "Syntax") -> bool:
        if self.holds == "any block":
            return True
        if inner.is_part:
            return bool(self.parts)
        return self.holds == "no question" and not inner.is_question


@dataclass
class Block:
    """A block as typed. Another extension's block has no `syntax`.

    Positions are offsets into the page: `start` to `body` is the header with its options, `title` spans what
    follows the bar, and `closing` spans the last line, if there is one.
    """

    name: str
    argument: str
    margin: str
    slashes: int
    start: int
    title: tuple[int, int]
    body: int
    parent: "Block | None"
    syntax: Syntax | None
    depth: int
    options: list[Option] = field(default_factory=list)
    label: Option | None = None
    closing: tuple[int, int] | None = None


class BlockSource(NamedTuple):
    """All that a kind is given to make a block's record. `lines` are its content, up to its first part."""

    block: Block
    place: Place
    parent: Record | None
    lines: list[Line]
    problems: Problems
    is_python: IsPython


class Surroundings(NamedTuple):
    """What the scanner must be told: our kinds of block, other extensions', and what only Python knows."""

    syntaxes: Mapping[str, Syntax]
    read_block: Callable[[BlockSource], Record]
    other_blocks: Collection[str]
    controls_of: Callable[[str], Collection[str] | None]
    """Gives the names of a figure's controls, or None if the figure is unknown."""
    is_python: IsPython
    cited_keys: Container[str] | None = None
    """Those of the bibliography, if there is one."""
    title_of_references: str = ""


class BlockReader:
    """Pairs the lines that open and close blocks, as the scanner meets them. Ours end up in `blocks`."""

    def __init__(self, source: Text, surroundings: Surroundings, report: Report, note: Report) -> None:
        self._source, self._surroundings, self._report, self._note = source, surroundings, report, note
        self._ours = surroundings.syntaxes
        self._open: list[Block] = []
        self.blocks: list[Block] = []

    def read(self, start: int) -> int:
        """Take the line of slashes at `start`, and return where prose resumes."""
        end = self._source.end_of_line(start)
        line = SLASH_LINE.match(self._source.text, start, end)
        assert line
        name, argument, at = line["name"].lower(), line["argument"].rstrip(), line.start("slashes")
        if len(line["slashes"]) < 3:
            if name in self._ours and (line["bar"] or not argument):
                self._note(at, f"this line is shown as text; a block opens with three slashes, `/// {name}`")
            return line.end("slashes")
        if not name:
            return self._close(line) if self._open or not argument else line.end("slashes")
        syntax = self._ours[name] if self._is_ours(name, line) else None
        if syntax:
            self._close_what_cannot_hold(syntax)
        parent, depth = self._open[-1] if self._open else None, len(self._open)
        slashes, title = len(line["slashes"]), (line.start("argument"), end)
        block = Block(name, argument, line["margin"], slashes, start, title, end, parent, syntax, depth)
        self._open.append(block)
        if not syntax:
            if name not in (others := self._surroundings.other_blocks):
                self._report(at, f"unknown block {name!r}; {suggestion(name, {*self._ours, *others})}")
            return line.end("name")  # Its title is prose, and may hold formulas.
        if argument and not line["bar"]:
            self._report(at, f"a bar is missing; write `/// {name} | {argument}`")
        self.blocks.append(block)
        if not syntax.is_part:
            self._read_options(block, syntax)
        if syntax.is_code:
            return self._end_of_code(block)
        return title[0] if syntax.is_titled else block.body

    def finish(self) -> None:
        """Report the blocks that are still open at the end of the page."""
        while self._open:
            self._abandon()

    def _is_ours(self, name: str, line: re.Match[str]) -> bool:
        """Whether this line opens a block of ours.

        An author's admonition of the same name wins, unless the block is or holds a part of an exercise.
        """
        syntax = self._ours.get(name)
        if not syntax or syntax.keeps_name or name not in self._surroundings.other_blocks:
            return bool(syntax)
        if syntax.is_part:
            return any(block.syntax and name in block.syntax.parts for block in self._open[-1:])
        if syntax.is_question:
            for later in NEXT_SLASH_LINE.finditer(self._source.text, line.end()):
                if later["name"].lower() in syntax.parts:
                    return True
                if later["name"].lower() == name or later["slashes"] == line["slashes"]:
                    break
        return False

    def _end_of_code(self, block: Block) -> int:
        """Where the next line of slashes starts. Nothing in a cell is prose, even if its fence is faulty."""
        later = NEXT_SLASH_LINE.search(self._source.text, block.body)
        return later.start() if later else block.body

    def _close(self, line: re.Match[str]) -> int:
        """Close the innermost block that has as many slashes, and return where prose resumes."""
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

    def _close_what_cannot_hold(self, inner: Syntax) -> None:
        """Abandon the open blocks that cannot hold this one, so a forgotten `///` is reported there."""
        while self._open and (outer := self._open[-1].syntax) and not outer.can_hold(inner):
            self._abandon()

    def _abandon(self) -> None:
        block = self._open.pop()
        mend = f"end it with `{'/' * block.slashes}`"
        self._report(block.start + len(block.margin), f"this {block.name} block is never closed; {mend}")

    def _read_options(self, block: Block, syntax: Syntax) -> None:
        """Read the options under a header, and move the block's `body` past them.

        An option is indented, and may follow a blank line. A known one may also stand unindented, with no
        blank line before it.
        """
        source = self._source
        controls: Collection[str] = ()
        if syntax.is_figure and block.argument:
            controls = self._surroundings.controls_of(block.argument) or ()
        known = {*syntax.options, *controls}
        position, after_blank = block.body + 1, False
        while position < len(source.text):
            end = source.end_of_line(position)
            line = source.text[position:end].removeprefix(block.margin)
            option = OPTION.match(line)
            value = bare_value(option["value"]) if option else ""
            is_known = option and option["name"] in known
            cannot_be_prose = is_known and (" " not in value or bool(OPTION_WITH_SPACES.match(line)))
            if not line.strip(" >"):
                after_blank = True
            elif option and (option["indent"] or (cannot_be_prose and not after_blank)):
                self._add_option(block, Option(source.place_of(position), option["name"], value), position)
                block.body = end
            elif line.startswith("    ") and STX not in line:  # STX starts a fenced block's placeholder.
                self._report(position, "this indented line is no option; write `name: value`, or unindent it")
                block.body = end
            else:
                if option and (is_known or LIKE_AN_OPTION.fullmatch(line.strip())):
                    self._note(position, f"`{line.strip()}` is shown as text; if it is an option, indent it")
                break
            position = end + 1
        if "label" in syntax.options and "label" not in controls:
            block.label = next((option for option in block.options if option.name == "label"), None)
            block.options = [option for option in block.options if option.name != "label"]

    def _add_option(self, block: Block, option: Option, position: int) -> None:
        if any(other.name == option.name for other in block.options):
            self._report(position, f"{option.name} is set twice; keep one")
        else:
            block.options.append(option)


def bare_value(typed: str) -> str:
    """An option's value, without its `# comment` and its quotes."""
    return re.split(r"\s#", typed)[0].strip().strip("\"'")
