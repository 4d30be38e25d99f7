"""Read a page: find what is ours, with Markdown as the judge of what is code."""

import re
from bisect import bisect
from typing import NamedTuple

from ..problems import Problems
from .blocks import Surroundings
from .lists import ITEM, Container, loose_items, mending
from .probe import Probe, candidates
from .records import Record
from .scanner import Scanner
from .text import Text, apply_edits

MOST_ROUNDS = 4
MATH_FENCE = re.compile(r"[ >]*(?:`{3,}|~{3,}) *\{? *\.?math\b")
FENCE = re.compile(r"^[ >]*+(?:(?:[-*+]|[0-9]+\.) +)?(`{3,}+(?=[^`\n]*$)|~{3,}+)(.*)", re.MULTILINE)


class PageSource(NamedTuple):
    """In `markdown`, a placeholder or a slot has the number of its record."""

    markdown: str
    records: list[Record]
    problems: Problems


def read_page(source: Text, probe: Probe, surroundings: Surroundings, *, spots: bool = False) -> PageSource:
    text, items = source.text, loose_items(source)
    tokens = candidates(text)
    inert = first_opinion(source, tokens, items, probe)
    meant_as_code = in_failed_fences(source, tokens)
    for _ in range(MOST_ROUNDS):
        positions = {position for token in inert + meant_as_code for position in range(*token.span())}
        scanner = Scanner(source, positions, surroundings).scan()
        # A formula's own lines can mislead Markdown about those that follow: ask again, without them.
        edits = scanner.edits + mending(items, scanner.structures)
        still_inert = probe.inert(text, inert, edits) if scanner.structures else inert
        if len(still_inert) == len(inert):
            break
        inert = still_inert
    edits = mending(items, scanner.structures)
    if spots:
        scanner.add_spots()
    note_indented_checks(source, inert, scanner.problems)
    for line in source.lines:
        if line.typed and MATH_FENCE.match(line.typed[0]):
            scanner.problems.note(line.place, "a `math` fence is shown as code; for a formula, use `$$`")
    return PageSource(apply_edits(text, edits + scanner.edits), scanner.records, scanner.problems)


def first_opinion(
    source: Text, tokens: list[re.Match[str]], items: list[Container], probe: Probe
) -> list[re.Match[str]]:
    """The inert tokens, once the list items that hold a live one are mended."""

    def inert_with(holders: set[int]) -> list[re.Match[str]]:
        return probe.inert(source.text, tokens, mending(items, sorted(holders)))

    as_typed = inert_with(set())
    if not items:
        return as_typed
    # Under an item that goes on with too few spaces, Markdown takes even a nested list for code.
    holders = {token.start() for token in tokens}
    holders -= {token.start() for token in as_typed if not starts_item(source, token.start())}
    return inert_with(holders - {token.start() for token in inert_with(holders)})


def starts_item(source: Text, position: int) -> bool:
    return bool(ITEM.match(source.lines[source.row_of(position)].text.lstrip(" >")))


def note_indented_checks(source: Text, inert: list[re.Match[str]], problems: Problems) -> None:
    """Four spaces too many make code of a paragraph, which is seldom meant."""
    for token in (token for token in inert if token.lastgroup == "check"):
        line = source.lines[source.row_of(token.start())]
        if re.match(r"(?:> ?)* {4}", line.text) and not re.search("`|<code|<pre", line.text):
            problems.note(
                line.place, "this check is shown as code and not run; unless you mean that, indent it less"
            )


def in_failed_fences(source: Text, tokens: list[re.Match[str]]) -> list[re.Match[str]]:
    """Markdown refuses some fences, as for an unknown option. A dollar in one is still no formula.

    A check in one still counts: unless Markdown makes code of it, nothing would show it.
    """
    spans, opening = list[int](), ""
    for fence in FENCE.finditer(source.text):
        if not opening or (fence[1] == opening and not fence[2].strip()):
            spans.append(fence.start())
            opening = "" if opening else fence[1]
    edges = spans[:-1] if opening else spans
    others = (token for token in tokens if token.lastgroup not in ("check", "comment", "slashes"))
    return [token for token in others if bisect(edges, token.start()) % 2]
