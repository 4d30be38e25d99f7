"""One pass over a page's source, from left to right, that puts a placeholder for each piece of our syntax."""

import re
from collections.abc import Container

from ..problems import Problems
from .blocks import BlockReader, Surroundings
from .delimiters import CLOSERS, find_closer, is_citation, is_display, is_price
from .reading import BlockRecords
from .records import (
    FIRST_MARK,
    MARK_IN_TEX,
    Check,
    Formula,
    Inline,
    Link,
    Record,
    Reference,
    Spot,
    Value,
    placeholder,
)
from .tex import mend_tex, with_number, with_punctuation
from .text import Edit, Text
from .tokens import TOKEN

COMMENT = re.compile(r"<!--(?:\s*+(?P<mode>=>|[=~≈])(?![=~]))?(?P<body>(?:(?!<!--).)*?)-->", re.DOTALL)
NEARLY_A_CHECK = re.compile(r"(?:-++\s*+[=~]|\s*+[=~]{2})(?![=~])")
HOW_TO_CHECK = "a check needs two plain hyphens on each side, and one sign; write <!--= … --> or <!--~ … -->"
PUNCTUATION = re.compile(
    r"(?P<checks>(?: *+<!--(?:(?!-->).)*+-->)*+)[ \u00a0\u202f]*+(?P<mark>[.,;:!?](?![\w\[.]))?"
)
TARGET = re.compile(r"<?(?P<page>[^\n()\"#:>]*+)#(?P<fragment>[^\n()\"<>]{0,5000}+)")
ONLY_A_REFERENCE = re.compile(r"\\(?P<form>eqref|ref)\{(?P<label>[^{}\n]+)\}")
FROM_LATEX = {
    r"\label": "put it inside its formula or, for a block, write `label: name` under its first line",
    **dict.fromkeys((r"\cref", r"\Cref", r"\autoref"), "write `[](#name)`, which names what it leads to"),
}
ATTRIBUTES = re.compile(r"\{[: ][^{}\n]*\}")
MOST_TEX = 50_000


class Scanner:
    """Tokens that start at an `inert` position are code, and are left alone."""

    def __init__(self, source: Text, inert: Container[int], surroundings: Surroundings) -> None:
        self.source, self.text, self._inert = source, source.text, inert
        self.records: list[Record] = []
        self._positions: list[int] = []
        """Where each record is."""
        self.edits: list[Edit] = []
        self.problems = Problems()
        self.troubled: list[int] = []
        """The positions of the problems."""
        self.structures: list[int] = []
        """The positions of all that has a record."""
        self._blocks = BlockReader(source, surroundings, self._report, self._note)
        self._formula_left_open = False

    def scan(self) -> "Scanner":
        position = 0
        while token := TOKEN.search(self.text, position):
            is_inert = token.start() in self._inert or token.lastgroup == "escape"
            position = token.end() if is_inert else getattr(self, f"_{token.lastgroup}")(token)
        self._blocks.finish()
        reader = BlockRecords(self.source, self.records, self._positions, self.problems)
        self.edits += reader.read(self._blocks.blocks)
        self.structures = sorted(self.structures + [block.title[0] - 1 for block in self._blocks.blocks])
        return self

    def add_spots(self) -> None:
        """Each goes inside the token at fault, so it is dropped if that has a placeholder of its own."""
        for position in dict.fromkeys(self.troubled):
            if self.text[position : position + 1].strip():
                self._replace(position + 1, position + 1, Spot(self.source.place_of(position), ""))

    def _report(self, position: int, message: str) -> None:
        self.troubled.append(position)
        self.problems.report(self.source.place_of(position), message)

    def _note(self, position: int, message: str) -> None:
        self.troubled.append(position)
        self.problems.note(self.source.place_of(position), message)

    def _replace(self, start: int, end: int, record: Inline) -> None:
        self.edits.append(Edit(start, end, placeholder(len(self.records))))
        self.records.append(record)
        self._positions.append(start)
        if record.typed:  # Not an empty link, which may be anybody's.
            self.structures.append(start)

    # Each method below takes a token, and returns where to go on from.

    def _slashes(self, token: re.Match[str]) -> int:
        return self._blocks.read(token.start())

    def _comment(self, token: re.Match[str]) -> int:
        start, comment = token.start(), COMMENT.match(self.text, token.start())
        if not comment:
            self._report(start, "this comment is never closed, or holds another; end it with --> first")
            self.edits.append(Edit(start, start + 1, "&lt;"))
            return token.end()
        if record := self._read_comment(comment):
            # Past the last bar of a table's row, Markdown would drop it.
            row_end = re.search(r"\|\s*$", self.text[max(0, start - 100) : start])
            ends_line = not self.text[comment.end() : comment.end() + 100].lstrip(" ").partition("\n")[0]
            if isinstance(record, Check) and row_end and ends_line and row_end[0].count("\n") < 2:
                self._replace(start - len(row_end[0]), start - len(row_end[0]), record)
                self.edits.append(Edit(*comment.span()))
            elif isinstance(record, Check) and (attributes := ATTRIBUTES.match(self.text, comment.end())):
                self.edits.append(Edit(*comment.span()))  # An attribute list must touch its element.
                self._replace(attributes.end(), attributes.end(), record)
            else:
                self._replace(*comment.span(), record)
        return comment.end()

    _check = _comment

    def _read_comment(self, comment: re.Match[str]) -> Check | Value | None:
        place, body = self.source.place_of(comment.start()), comment["body"]
        if not comment["mode"]:
            if NEARLY_A_CHECK.match(body) and body.rstrip(" \n-")[-1:] not in "=~":
                self._report(comment.start(), HOW_TO_CHECK)
            return None
        expression = " ".join(re.sub(r"\n[ >]*", " ", body).split())
        if comment["mode"] == "=>":
            return Value(place, comment[0], expression)
        return Check(place, comment[0], comment["mode"] == "=", expression)

    def _garbled_check(self, token: re.Match[str]) -> int:
        self._report(token.start(), HOW_TO_CHECK)
        return token.end()

    def _bare_tex(self, token: re.Match[str]) -> int:
        if not self._formula_left_open:
            mend = FROM_LATEX.get(token[0], "put it between dollars or backticks")
            self._report(token.start(), f"`{token[0]}` is outside any formula; {mend}")
        return token.end()

    def _closer(self, token: re.Match[str]) -> int:
        self._report(token.start(), r"`\)` closes no formula; open one with `\(`, or remove the backslash")
        return token.end()

    def _reference(self, token: re.Match[str]) -> int:
        place = self.source.place_of(token.start())
        if self.text[token.start() - 1 : token.start()] == "~":  # LaTeX's no-break space.
            self.edits.append(Edit(token.start() - 1, token.start(), "\u00a0"))
        self._replace(*token.span(), Reference(place, token[0], token["label"].strip(), token["form"]))
        return token.end()

    def _link(self, token: re.Match[str]) -> int:
        target = TARGET.match(self.text, token.end())
        if not target:
            return token.end()
        place, (start, page) = self.source.place_of(token.start()), (target.start("fragment"), target["page"])
        fragment = re.sub(r"\s+'.*|\s+$", "", target["fragment"])
        if "?" in fragment:
            self._replace(start, start + len(fragment), Link(place, fragment, page))
            return start + len(fragment)
        if self._is_empty_link(token):
            self._replace(token.start(), token.start(), Reference(place, "", fragment, "link", page))
        return token.end()

    def _is_empty_link(self, token: re.Match[str]) -> bool:
        return token[0][1] == "(" and bool(
            re.search(r"(?<![!\\])\[$", self.text[max(0, token.start() - 2) : token.start()])
        )

    def _opener(self, token: re.Match[str]) -> int:
        opener, (start, inside) = token[0], token.span()
        if (opener == "$" and is_price(self.text, start)) or is_citation(self.source, start):
            return inside
        closer = find_closer(self.text, inside, opener)
        if not closer or closer[0] - inside > MOST_TEX:
            self._formula_left_open = True
            mend = f"close it with `{CLOSERS.get(opener) or opener.replace('begin', 'end')}`"
            escape = ", or remove the backslash" if opener in (r"\[", r"\(") else ""
            if closer:
                self._report(start, f"this formula passes {MOST_TEX} characters; split it")
            elif opener == "$":
                self._report(
                    start, rf"stray dollar; {mend} in the same paragraph, or write `\$` for the sign"
                )
            else:
                self._report(start, f"`{opener}` opens a formula that is never closed; {mend}{escape}")
            return closer[1] if closer else inside

        end, place, display = closer[1], self.source.place_of(start), is_display(opener)
        tex, marks = self._tex_between(*((inside, closer[0]) if opener in CLOSERS else (start, end)))
        after = PUNCTUATION.match(self.text, end, self.source.end_of_line(end))
        if display and after and after["mark"]:  # Or it would start the next line.
            self.edits.append(Edit(after.end("checks"), after.end()))
            tex = with_punctuation(tex, after["mark"])
        if not display and (alone := ONLY_A_REFERENCE.fullmatch(tex)):
            self._replace(
                start, end, Reference(place, self.text[start:end], alone["label"].strip(), alone["form"])
            )
        else:
            tex = with_number(tex) if display else tex
            self._replace(start, end, Formula(place, self.text[start:end], tex, display, marks))
        return end

    def _tex_between(self, start: int, end: int) -> tuple[str, list[int]]:
        """The TeX with a mark for each check or value, and the numbers of their records."""
        pieces, marks, position = [], list[int](), start
        for comment in COMMENT.finditer(self.text, start, end):
            pieces.append(MARK_IN_TEX.sub("\ufffd", self.text[position : comment.start()]))
            if record := self._read_comment(comment):
                pieces.append(chr(FIRST_MARK + len(marks)))
                marks.append(len(self.records))
                self.records.append(record)
                self._positions.append(comment.start())
            position = comment.end()
        tex = "".join(pieces) + MARK_IN_TEX.sub("\ufffd", self.text[position:end])
        margin = re.compile("[ >]*").match(self.text, self.source.start_of_line(start))
        if margin and (quotes := margin[0].count(">")):
            tex = re.sub(rf"\n(?: *>){{1,{quotes}}}", "\n", tex)

        def say(offset: int, message: str, is_note: bool) -> None:
            place = self.source.lines[self.source.row_of(start) + tex.count("\n", 0, offset)].place
            (self.problems.note if is_note else self.problems.report)(place, message)

        if "<!--" in tex:
            say(tex.index("<!--"), "this comment is never closed; end it with -->", False)
        return mend_tex(tex, say).strip(), marks
