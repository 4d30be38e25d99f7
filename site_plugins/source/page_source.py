"""Read a page: find what is ours, with Markdown as the judge of what is code."""

import re
from bisect import bisect
from typing import NamedTuple

from ..problems import Place, Problems
from .blocks import Surroundings
from .lists import ITEM, Container, loose_items, mending
from .probe import Probe, candidates
from .records import Record
from .scanner import Scanner
from .text import Text, apply_edits

MOST_ROUNDS = 4
"""How often a page may be scanned. Each round costs a conversion, and the first is usually enough."""
LONGEST_SPAN = 500
"""How far before a check the backtick that opened its code is looked for."""
CHECK = re.compile(r"<!--\s*[=~≈]")
AFTER_AN_APOSTROPHE = re.compile(r"(?<=[^\W\d])`[^\W\d][^`]*$")  # L`aire, typed with the wrong key.
MATH_FENCE = re.compile(r"[ >]*(?:`{3,}|~{3,}) *\{? *\.?math\b")
CODE_FENCE = re.compile(
    rf"^[ >]*+(?:{ITEM.pattern})?(?P<fence>`{{3,}}+(?=[^`\n]*$)|~{{3,}}+)(?P<options>.*)", re.MULTILINE
)


class PageSource(NamedTuple):
    """A page once read. In `markdown`, a placeholder or a slot has the number of its record."""

    markdown: str
    records: list[Record]
    problems: Problems


def read_page(source: Text, probe: Probe, surroundings: Surroundings, *, markers: bool = False) -> PageSource:
    """Replace our syntax by placeholders and slots. With `markers`, each problem gets one too.

    A token is "inert" if Markdown puts it in code, an address, a tag or a comment: it is then left alone.
    """
    text, items = source.text, loose_items(source)
    tokens = candidates(text)
    inert = inert_before_scanning(source, tokens, items, probe)
    meant_as_code = in_failed_fences(source, tokens)
    for _ in range(MOST_ROUNDS):
        positions = {position for token in inert + meant_as_code for position in range(*token.span())}
        scanner = Scanner(source, positions, surroundings).scan()
        # A formula's own lines can mislead Markdown about those that follow: ask again, without them.
        mends = mending(items, scanner.our_positions)
        still_inert = probe.inert(text, inert, scanner.edits + mends) if scanner.our_positions else inert
        if len(still_inert) == len(inert):
            break
        inert = still_inert
    if markers:
        scanner.add_markers()
    doubt_checks_in_code(source, inert, scanner.problems)
    for line in source.lines:
        if line.typed and MATH_FENCE.match(line.typed[0]):
            scanner.problems.doubt(line.place, "a `math` fence is shown as code; for a formula, use `$$`")
    return PageSource(apply_edits(text, mends + scanner.edits), scanner.records, scanner.problems)


def inert_before_scanning(
    source: Text, tokens: list[re.Match[str]], items: list[Container], probe: Probe
) -> list[re.Match[str]]:
    """The inert tokens, once the list items that hold a live one are mended."""

    def inert_with(live: set[int]) -> list[re.Match[str]]:
        return probe.inert(source.text, tokens, mending(items, sorted(live)))

    as_typed = inert_with(set())
    if not items:
        return as_typed
    # Under an item that goes on with too few spaces, Markdown takes even a nested list for code.
    surely_inert = {token.start() for token in as_typed if not is_on_item_line(source, token.start())}
    maybe_live = {token.start() for token in tokens} - surely_inert
    live = maybe_live - {token.start() for token in inert_with(maybe_live)}
    return inert_with(live)


def is_on_item_line(source: Text, position: int) -> bool:
    return bool(ITEM.match(source.lines[source.row_of(position)].text.lstrip(" >")))


def doubt_checks_in_code(source: Text, inert: list[re.Match[str]], problems: Problems) -> None:
    """Note each check that four spaces too many, or backticks for apostrophes, have made into code."""
    for token in (token for token in inert if token.lastgroup == "check"):
        line = source.lines[source.row_of(token.start())]
        before = source.text[max(0, token.start() - LONGEST_SPAN) : token.start()].rpartition("\n\n")[2]
        mend = ""
        if re.match(r"(?:> ?)* {4}", line.text) and not re.search("`|<code|<pre", line.text):
            mend = "unless you mean that, indent it less"
        elif AFTER_AN_APOSTROPHE.search(before):
            mend = "a backtick starts code, so type ' for an apostrophe"
        if mend:
            problems.doubt(line.place, f"this check is shown as code and not run; {mend}")


def doubt_checks_in_front_matter(lines: list[str], file: str, problems: Problems) -> None:
    for number, line in enumerate(lines, start=1):
        if CHECK.search(line):
            mend = "remove it, and check the number in the page's text or in its `#` heading"
            problems.doubt(Place(file, number), f"a check in the front matter is not run; {mend}")


def in_failed_fences(source: Text, tokens: list[re.Match[str]]) -> list[re.Match[str]]:
    """The tokens inside the fences that Markdown has refused, as for an unknown option.

    A dollar there is still no formula. A check still counts, since nothing else would show it.
    """
    edges, opening = list[int](), ""  # A position is in a fence if an odd number of edges precede it.
    for line in CODE_FENCE.finditer(source.text):
        closes = line["fence"] == opening and not line["options"].strip()
        if closes or not opening:
            edges.append(line.start())
            opening = "" if closes else line["fence"]
    if opening:  # It is never closed.
        edges.pop()
    others = (token for token in tokens if token.lastgroup not in ("check", "comment", "slashes"))
    return [token for token in others if bisect(edges, token.start()) % 2]
