"""One pass over a page's source, from left to right, that finds all of our syntax outside code."""

import html
import re
from typing import NamedTuple

from ..checks.compare import Check
from ..checks.numbers import CHECK, tex_as_prose
from .blocks import BlockReader
from .delimiters import CLOSERS, find_closer, is_display, is_price
from .layout import Edit, Report, line_end, read_layout
from .tex import mend_tex, with_punctuation

NEXT = re.compile(
    r"(?P<line>^)|(?P<comment><!--)|(?P<garbled_check><(?: ?! ?[-–—]+|--+|[–—]) ?[=~])"
    r"|(?P<opener>\$\$?|\\[(\[]|\\begin\{[\w*]+\})|(?P<closer>\\\))"
    r"|(?P<bare_tex>\\[a-z]{2,}(?=\{)|(?<!\S)\\[a-z]{2,})|(?P<escape>\\.)|(?P<code>`+)"
    r"|(?P<space>&(?:nbsp|thinsp|#160|#8239|#x[aA]0|#x202[fF]);)"
    r"|(?P<raw><(?P<tag>pre|code|script|style|textarea)\b(?s:.*?)</(?P=tag)>)"
    r"|(?P<markup></?[A-Za-z][\w-]*(?:\s+[\w:-]+(?:=(?:\"[^\"]*\"|'[^']*'|[^\s<>$]+))?)*\s*/?>|<?https?://[^\s<>)]+>?)"
    r"|(?P<link>(?:\]\( *|(?<=\]): +(?=\S*[#/]))"
    r"(?P<target><[^<>\n]*>|[^()\n\"]*#[^()\n\"]*\?[^()\n\"]*|[^\s()]*))",
    re.MULTILINE,
)
COMMENT = re.compile(r"<!--(?:\s*(?P<mode>[=~≈])(?![=~]))?(?P<body>(?:(?!<!--).)*?)-->", re.DOTALL)
NEARLY_A_CHECK = re.compile(r"(?:-+\s*[=~]|\s*[=~]{2})(?![=~]).*[^=~\s-][\s-]*$", re.DOTALL)
HOW_TO_CHECK = "a check needs two plain hyphens on each side, and one sign; write <!--= … --> or <!--~ … -->"
PUNCTUATION = re.compile(
    r"(?P<checks>(?: *<!--(?:(?!-->).)*-->)*)[ \u00a0\u202f]*(?P<mark>[.,;:!?](?![\w\[.]))?"
)


class Formula(NamedTuple):
    start: int
    end: int
    tex: str
    display: bool


class Link(NamedTuple):
    start: int
    end: int
    target: str


class Scanner:
    """After `scan`, `readable` holds what the reader will see, with CHECK in place of each check."""

    def __init__(self, text: str, report: Report, other_blocks: set[str]) -> None:
        self.text, self.report = text, report
        self.layout = read_layout(text)
        self.block_reader = BlockReader(text, report, other_blocks)
        self.edits: list[Edit] = list(self.layout.edits)
        self.formulas: list[Formula] = []
        self.checks: list[Check] = []
        self.links: list[Link] = []
        self.readable: list[str] = []
        self._line_seen = -1
        self._formula_left_open = False

    def scan(self) -> "Scanner":
        position = 0
        while True:
            matches = NEXT.finditer(self.text, position)
            found = next((m for m in matches if m.lastgroup != "line" or m.start() > self._line_seen), None)
            self.readable.append(self.text[position : found.start() if found else None])
            if not found:
                break
            position = getattr(self, f"_{found.lastgroup}")(found)
        self.block_reader.finish()
        return self

    # Each method below takes a match of NEXT, and returns where to go on from.

    def _line(self, found: re.Match[str]) -> int:
        start = self._line_seen = found.start()
        end = (
            self.layout.fences.get(start) or self.layout.indented.get(start) or self.block_reader.read(start)
        )
        if end:
            self.readable.append("\n\n…\n\n")
        return end or start

    def _comment(self, found: re.Match[str]) -> int:
        comment = COMMENT.match(self.text, found.start())
        if not comment:
            self.report(found.start(), "this comment is never closed; end it with -->")
            self.edits.append(Edit(found.start(), found.end(), "&lt;!--"))
            return found.end()
        self.readable.append(self._take_check(comment))
        if comment["mode"]:
            self.edits.append(Edit(*comment.span()))
        return comment.end()

    def _take_check(self, comment: re.Match[str]) -> str:
        if not comment["mode"]:
            if NEARLY_A_CHECK.match(comment["body"]):
                self.report(comment.start(), HOW_TO_CHECK)
            return ""
        expression = " ".join(re.sub(r"\n[ >]*", " ", comment["body"]).split())
        self.checks.append(Check(comment.start(), comment["mode"] == "=", expression))
        return CHECK

    def _garbled_check(self, found: re.Match[str]) -> int:
        self.report(found.start(), HOW_TO_CHECK)
        return found.end()

    def _bare_tex(self, found: re.Match[str]) -> int:
        if not self._formula_left_open:
            self.report(
                found.start(), f"`{found[0]}` is outside any formula; put it between dollars or backticks"
            )
        return found.end()

    def _escape(self, found: re.Match[str]) -> int:
        self.readable.append(found[0][1])
        return found.end()

    def _space(self, found: re.Match[str]) -> int:
        """As a character, so that the rules of French spacing see it and add no second one."""
        self.edits.append(Edit(*found.span(), html.unescape(found[0])))
        self.readable.append(" ")
        return found.end()

    def _closer(self, found: re.Match[str]) -> int:
        self.report(found.start(), r"`\)` closes no formula; open one with `\(`, or remove the backslash")
        return found.end()

    def _code(self, found: re.Match[str]) -> int:
        span = re.compile(rf"((?:(?!\n[ >]*\n).)+?)(?<!`){found[0]}(?!`)", re.DOTALL).match(
            self.text, found.end()
        )
        self.readable.append(f"`{span[1]}`" if span else found[0])
        return (span or found).end()

    def _raw(self, found: re.Match[str]) -> int:
        self.readable.append("…")
        return found.end()

    def _markup(self, found: re.Match[str]) -> int:
        self.readable.append({"<sup>": "^{", "</sup>": "}", "<sub>": "x"}.get(found[0], "*"))
        return found.end()

    def _link(self, found: re.Match[str]) -> int:
        target = found["target"].strip("<> ")
        if re.match(r"[^:#]*#[^?]*\?", target):
            self.links.append(
                Link(found.start("target"), found.start("target") + len(found["target"].rstrip()), target)
            )
        self.readable.append("]")
        return found.end()

    def _opener(self, found: re.Match[str]) -> int:
        opener, (start, inside) = found[0], found.span()
        if opener == "$" and is_price(self.text, start):
            self.readable.append("$")
            return inside
        closer = find_closer(self.text, inside, opener)
        if not closer:
            self._formula_left_open = True
            mend = f"close it with `{CLOSERS.get(opener) or opener.replace('begin', 'end')}`"
            if opener == "$":
                self.report(start, rf"stray dollar; {mend} in the same paragraph, or write `\$` for the sign")
            else:
                self.report(start, f"`{opener}` opens a formula that is never closed; {mend}")
            return inside

        end = closer[1]
        tex = self._tex_between(*((inside, closer[0]) if opener in CLOSERS else (start, end)))
        self.readable.append(tex_as_prose(tex))
        tex = tex.replace(CHECK, "").strip()
        after = PUNCTUATION.match(self.text, end, line_end(self.text, end))
        if is_display(opener) and after and after["mark"]:  # Or it would start the next line.
            self.edits.append(Edit(after.end("checks"), after.end()))
            tex = with_punctuation(tex, after["mark"])
        self.formulas.append(Formula(start, end, tex, is_display(opener)))
        return end

    def _tex_between(self, start: int, end: int) -> str:
        pieces, position = [], start
        for comment in COMMENT.finditer(self.text, start, end):
            pieces += [self.text[position : comment.start()], self._take_check(comment)]
            position = comment.end()
        tex = "".join(pieces) + self.text[position:end]
        line = self.text[self.text.rfind("\n", 0, start) + 1 : start]
        if quotes := len(re.findall(">", re.split(r"[^ >]", line)[0])):
            tex = re.sub(rf"\n(?: *>){{1,{quotes}}}", "\n", tex)

        def complain(offset: int, message: str) -> None:
            position = start
            for _ in range(tex.count("\n", 0, offset)):
                position = line_end(self.text, position) + 1
            self.report(position, message)

        if "<!--" in tex:
            complain(tex.index("<!--"), "this comment is never closed; end it with -->")
        return mend_tex(tex, complain)
