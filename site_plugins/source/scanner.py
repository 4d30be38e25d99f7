"""One pass over a page's source, from left to right, that puts a placeholder for each piece of our syntax."""

import re
from collections.abc import Container

from ..problems import Problems
from .blocks import BlockReader, Surroundings
from .citations import Read, ends_with_references, read_command, read_key
from .delimiters import CLOSERS, closer_of, find_closer, is_citation, is_display, is_price, words_in_brackets
from .reading import BlockRecords, empty_slot
from .records import (
    FIRST_MARK,
    FOR_SLIDES,
    MARK_IN_TEX,
    Check,
    Citation,
    Excuse,
    Formula,
    Inline,
    Link,
    ProblemMarker,
    Record,
    Reference,
    Value,
    WorksCited,
    placeholder,
)
from .tex import mend_tex, with_number, with_punctuation
from .text import Edit, Text
from .tokens import TOKEN

COMMENT = re.compile(r"<!--(?:\s*+(?P<mode>=>|[=~≈])(?![=~]))?(?P<body>(?:(?!<!--).)*?)-->", re.DOTALL)
EXCUSE = re.compile(r"<!--\s*!\s*-->")
# A hyphen or a sign too many: <!---= 1 --> or <!--== 1 -->.
NEARLY_A_CHECK = re.compile(r"(?:-++\s*+[=~]|\s*+[=~]{2})(?![=~])")
NEARLY_FOR_SLIDES = re.compile(r"\s*slides?\b[\s:=-]*\w*\s*", re.IGNORECASE)
HOW_TO_CHECK = "a check needs two plain hyphens on each side, and one sign; write <!--= … --> or <!--~ … -->"
# What may follow a formula: its checks, then the sentence's punctuation.
PUNCTUATION = re.compile(
    r"(?P<checks>(?: *+<!--(?:(?!-->).)*+-->)*+)[ \u00a0\u202f]*+(?P<sign>[.,;:!?](?![\w\[.]))?"
)
LINK_TARGET = re.compile(r"<?(?P<page>[^\n()\"#:>]*+)#(?P<fragment>[^\n()\"<>]{0,5000}+)")
ONLY_A_REFERENCE = re.compile(r"\\(?P<form>eqref|ref)\{(?P<label>[^{}\n]+)\}")
FROM_LATEX = {
    r"\label": "put it inside its formula or, for a block, write `label: name` under its first line",
    **dict.fromkeys((r"\cref", r"\Cref", r"\autoref"), "write `[](#name)`, which names what it leads to"),
    **dict.fromkeys(
        (r"\bibliography", r"\bibliographystyle", r"\printbibliography"),
        "remove it: with the plugin's `bibliography`, a page lists what it cites",
    ),
}
ATTRIBUTES = re.compile(r"\{[: ][^{}\n]*\}")
LONGEST_FORMULA = 50_000
NEARBY = 100
"""How many characters are read on each side of a check. The limit keeps the time linear."""


class Scanner:
    """Reads a page into `records`, `edits` and `problems`. Tokens at an `inert` position are left alone."""

    def __init__(self, source: Text, inert: Container[int], surroundings: Surroundings) -> None:
        self.source, self.text, self._inert = source, source.text, inert
        self.records: list[Record] = []
        self._positions: list[int] = []
        """Where each record is."""
        self.edits: list[Edit] = []
        self.problems = Problems()
        self._problem_positions: list[int] = []
        self.our_positions: list[int] = []
        """Where the page surely has some of our syntax, in order."""
        self._blocks = BlockReader(source, surroundings, self._report, self._note)
        self._surroundings = surroundings
        self._formula_left_open = False

    def scan(self) -> "Scanner":
        position = 0
        while token := TOKEN.search(self.text, position):
            is_inert = token.start() in self._inert or token.lastgroup == "escape"
            position = token.end() if is_inert else getattr(self, f"_{token.lastgroup}")(token)
        self._blocks.finish()
        reader = BlockRecords(self.source, self.records, self._positions, self.problems, self._surroundings)
        self.edits += reader.read(self._blocks.blocks)
        self._list_works_cited()
        headers = [block.title[0] - 1 for block in self._blocks.blocks]
        self.our_positions = sorted(self.our_positions + headers)
        return self

    def _list_works_cited(self) -> None:
        first = next((record for record in self.records if isinstance(record, Citation)), None)
        if first:
            title = "" if ends_with_references(self.text) else f"## {self._surroundings.title_of_references}"
            slot = empty_slot(self._add(WorksCited(first.place), end := len(self.text)))
            self.edits.append(Edit(end, end, f"\n\n{title}\n\n{slot}\n"))

    def add_markers(self) -> None:
        """Add a marker inside each token at fault. It is dropped if that has a placeholder of its own."""
        for position in dict.fromkeys(self._problem_positions):
            if self.text[position : position + 1].strip():
                self._replace(position + 1, position + 1, ProblemMarker(self.source.place_of(position), ""))

    def _report(self, position: int, message: str) -> None:
        self._problem_positions.append(position)
        self.problems.report(self.source.place_of(position), message)

    def _note(self, position: int, message: str) -> None:
        self._problem_positions.append(position)
        self.problems.doubt(self.source.place_of(position), message)

    def _add(self, record: Record, position: int) -> int:
        """Keep a record, and return its number."""
        self.records.append(record)
        self._positions.append(position)
        return len(self.records) - 1

    def _replace(self, start: int, end: int, record: Inline) -> None:
        self.edits.append(Edit(start, end, placeholder(self._add(record, start))))
        if record.typed:  # Not an empty link, which may be anybody's.
            self.our_positions.append(start)

    # Each method that takes a token is named after its group in TOKEN, and returns where to go on from.

    def _slashes(self, token: re.Match[str]) -> int:
        return self._blocks.read(token.start())

    def _comment(self, token: re.Match[str]) -> int:
        start, comment = token.start(), COMMENT.match(self.text, token.start())
        if not comment:
            self._report(start, "this comment is never closed, or holds another; end it with --> first")
            self.edits.append(Edit(start, start + 1, "&lt;"))
            return token.end()
        record: Inline | None = self._read_comment(comment)
        if EXCUSE.fullmatch(comment[0]):
            record = Excuse(self.source.place_of(start), comment[0])
        if isinstance(record, Check | Excuse) and (position := self._better_position(comment)) is not None:
            self.edits.append(Edit(*comment.span()))
            self._replace(position, position, record)
        elif record:
            self._replace(*comment.span(), record)
        return comment.end()

    _check = _comment

    def _better_position(self, check: re.Match[str]) -> int | None:
        """Where to put a check's placeholder, if Markdown would misread it where it was typed."""
        start, end = check.span()
        last_bar = re.search(r"\|\s*$", self.text[max(0, start - NEARBY) : start])
        ends_line = not self.text[end : end + NEARBY].lstrip(" ").partition("\n")[0]
        if last_bar and ends_line and last_bar[0].count("\n") < 2:  # Past a table's row, it would be dropped.
            return start - len(last_bar[0])
        attributes = ATTRIBUTES.match(self.text, end)  # An attribute list must touch its element.
        return attributes.end() if attributes else None

    def _read_comment(self, comment: re.Match[str]) -> Check | Value | None:
        """The check or the value that a comment holds; None for a plain comment."""
        place, body = self.source.place_of(comment.start()), comment["body"]
        if not comment["mode"]:
            is_banner = body.rstrip(" \n-")[-1:] in "=~"  # <!-- == Title == -->
            if NEARLY_A_CHECK.match(body) and not is_banner:
                self._report(comment.start(), HOW_TO_CHECK)
            elif NEARLY_FOR_SLIDES.fullmatch(body) and not FOR_SLIDES.fullmatch(body):
                mend = "write <!-- slide -->, <!-- slide: show --> or <!-- slide: skip -->"
                self._note(comment.start(), f"the slides ignore this comment; {mend}")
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

    def _key(self, token: re.Match[str]) -> int:
        known = self._surroundings.cited_keys
        read = None if known is None else read_key(self.source, token.start(), known)
        return self._add_citations(read) if read else token.end()

    def _cite(self, token: re.Match[str]) -> int:
        if self._surroundings.cited_keys is not None and (read := read_command(self.source, token.start())):
            return self._add_citations(read)
        is_misplaced = self.text[token.end()] == "{" or not self.text[: token.start()][-1:].strip()
        if is_misplaced and not self._formula_left_open:
            mend = (
                "to cite a work, name a BibTeX file in the plugin's `bibliography`, and write `\\cite{key}`"
            )
            self._report(token.start(), f"`{token[0]}` is outside any formula; {mend}")
        return token.end()

    def _add_citations(self, read: Read) -> int:
        pieces = (p if isinstance(p, str) else placeholder(self._add(p, read.start)) for p in read.pieces)
        self.edits += [Edit(read.start, read.end, "".join(pieces)), *read.edits]
        self.our_positions.append(read.start)
        return read.end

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
        target = LINK_TARGET.match(self.text, token.end())
        if not target:
            return token.end()
        place, page, start = self.source.place_of(token.start()), target["page"], target.start("fragment")
        fragment = re.sub(r"\s+'.*|\s+$", "", target["fragment"])  # Without the link's 'title'.
        if "?" in fragment:
            self._replace(start, start + len(fragment), Link(place, fragment, page))
            return start + len(fragment)
        before = self.text[max(0, token.start() - 2) : token.start()]
        has_no_text = before.endswith("[") and before not in ("![", "\\[")
        if has_no_text and token[0].startswith("]("):
            self._replace(token.start(), token.start(), Reference(place, "", fragment, "link", page))
        return token.end()

    def _opener(self, token: re.Match[str]) -> int:
        opener, (start, inside) = token[0], token.span()
        if (opener == "$" and is_price(self.text, start)) or is_citation(self.source, start):
            return inside
        if words := words_in_brackets(self.source, start):
            self._note(start, f"`{words}` is shown as words in brackets; for a formula, use `$$`")
            return inside
        closer = find_closer(self.text, inside, opener)
        if closer and closer[0] - inside <= LONGEST_FORMULA:
            self._add_formula(token, *closer)
            return closer[1]
        self._formula_left_open = True
        too_long = f"this formula passes {LONGEST_FORMULA} characters; split it"
        self._report(start, too_long if closer else never_closed(opener))
        return closer[1] if closer else inside

    def _add_formula(self, opener: re.Match[str], closer_start: int, end: int) -> None:
        start, display = opener.start(), is_display(opener[0])
        place, typed = self.source.place_of(start), self.text[start:end]
        # An environment's \begin and \end are part of its TeX.
        span = (opener.end(), closer_start) if opener[0] in CLOSERS else (start, end)
        tex, inside = self._tex_between(*span)
        if display:
            after = PUNCTUATION.match(self.text, end, self.source.end_of_line(end))
            if after and after["sign"]:  # Left outside, it would start the next line.
                self.edits.append(Edit(after.end("checks"), after.end()))
                tex = with_punctuation(tex, after["sign"])
            tex = with_number(tex)
        if not display and (alone := ONLY_A_REFERENCE.fullmatch(tex)):
            self._replace(start, end, Reference(place, typed, alone["label"].strip(), alone["form"]))
        else:
            is_excused = bool(EXCUSE.search(typed))
            self._replace(
                start, end, Formula(place, typed, tex, display, inside=inside, is_excused=is_excused)
            )

    def _tex_between(self, start: int, end: int) -> tuple[str, list[int]]:
        """The TeX with a mark for each check or value, and the numbers of their records."""
        pieces, numbers, position = [], list[int](), start
        for comment in COMMENT.finditer(self.text, start, end):
            pieces.append(without_marks(self.text[position : comment.start()]))
            if record := self._read_comment(comment):
                pieces.append(chr(FIRST_MARK + len(numbers)))
                numbers.append(self._add(record, comment.start()))
            position = comment.end()
        tex = "".join(pieces) + without_marks(self.text[position:end])
        margin = re.compile("[ >]*").match(self.text, self.source.start_of_line(start))
        if margin and (quotes := margin[0].count(">")):  # In a quotation, each line starts with them.
            tex = re.sub(rf"\n(?: *>){{1,{quotes}}}", "\n", tex)

        def say(offset: int, message: str, is_note: bool) -> None:
            place = self.source.lines[self.source.row_of(start) + tex.count("\n", 0, offset)].place
            (self.problems.doubt if is_note else self.problems.report)(place, message)

        if "<!--" in tex:
            say(tex.index("<!--"), "this comment is never closed; end it with -->", False)
        return mend_tex(tex, say).strip(), numbers


def without_marks(typed: str) -> str:
    """Replace any typed character that would be taken for a mark."""
    return MARK_IN_TEX.sub("\N{REPLACEMENT CHARACTER}", typed)


def never_closed(opener: str) -> str:
    mend = f"close it with `{closer_of(opener)}`"
    if opener == "$":
        return rf"stray dollar; {mend} in the same paragraph, or write `\$` for the sign"
    if opener in (r"\[", r"\("):
        mend += ", or remove the backslash"
    return f"`{opener}` opens a formula that is never closed; {mend}"
