"""Citations as Pandoc and LaTeX write them. Each key becomes a record, and the rest stays Markdown."""

import re
from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from .records import Citation
from .text import Edit, Text

COMMANDS = {
    **dict.fromkeys(("cite", "citep", "parencite", "autocite", "footcite"), "in brackets"),
    **dict.fromkeys(("citet", "textcite"), "in the sentence"),
    **{"citeauthor": "author", "citeyear": "year", "nocite": "unseen"},
}
COMMAND = re.compile(
    r"\\(?P<name>\w+)\*?(?:\[(?P<first>[^\[\]]{0,200})\])?(?:\[(?P<second>[^\[\]]{0,200})\])?"
    r"\{(?P<keys>[^{}]{0,2000})\}"
)
KEY = re.compile(r"@(?:\{(?P<braced>[^\s{}]+)\}|(?P<bare>\w+(?:[-:./+]\w+)*))")
# The brackets of an image, a footnote or a link hold no citation.
OPENING = re.compile(r"(?<![!\]\\])\[(?!\^)(?:(?!\n\n)[^\[\]])*$")
CLOSING = re.compile(r"(?:(?!\n\n)[^\[\]])*+\](?![(\[])")
LOCATOR = re.compile(r" \[([^\[\]@$<`\\\n]{1,200})\](?![(\[])")
NEARBY = 500
"""How many characters are read on each side of a key. The limit keeps the time linear."""
LAST_HEADING = re.compile(r"(?s:.*)^#{1,6} +(.*)", re.MULTILINE)
TITLE_OF_A_LIST = re.compile(r"\b(?:r[ée]f[ée]rences?|bibliograph\w+|sources)\b", re.IGNORECASE)


class Read(NamedTuple):
    """The `pieces` replace the text from `start` to `end`. The `edits` are elsewhere."""

    start: int
    end: int
    pieces: list[str | Citation]
    edits: tuple[Edit, ...] = ()


def read_key(source: Text, position: int, known: Container[str]) -> Read | None:
    """Read `@key`. Outside brackets it may be anyone's handle, so it is a citation only if it is `known`."""
    text, place = source.text, source.place_of(position)
    if not (found := KEY.match(text, position)):
        return None
    key, end = found["braced"] or found["bare"], found.end()
    opening = OPENING.search(text, max(0, position - NEARBY), position)
    closing = CLOSING.match(text, end, end + NEARBY)
    if opening and closing:
        brackets = (
            Edit(opening.start(), opening.start() + 1, "("),
            Edit(closing.end() - 1, closing.end(), ")"),
        )
        is_year_alone = text[position - 1] == "-"
        citation = Citation(place, found[0], key, "year" if is_year_alone else "whole")
        return Read(position - is_year_alone, end, [citation], brackets)
    if key not in known or (opening and text.startswith("]", end)):
        return None
    locator = LOCATOR.match(text, end)  # As in `@prince2023 [chap. 7]`.
    note, end = (f", {locator[1]}", locator.end()) if locator else ("", end)
    return Read(position, end, in_the_sentence(Citation(place, found[0], key, "whole"), note))


def read_command(source: Text, position: int) -> Read | None:
    r"""Read `\cite[before][after]{key, key}`, or one of its like."""
    if not (found := COMMAND.match(source.text, position)):
        return None
    form, place = COMMANDS[found["name"]], source.place_of(position)
    notes = [note.replace("~", "\u00a0") for note in found.group("first", "second") if note is not None]
    before, after = ["", "", *notes][-2:]
    before, after = before and f"{before} ", after and f", {after}"
    cited = [Citation(place, found[0], key.strip(), "whole") for key in found["keys"].split(",")]
    if form == "in the sentence":
        each = [in_the_sentence(one, after if one is cited[-1] else "") for one in cited]
        pieces = [before, *joined(each, ", ")]
    elif form == "in brackets":
        pieces = [f"({before}", *joined([[one] for one in cited], "; "), f"{after})"]
    else:
        pieces = joined([[replace(one, form=form)] for one in cited], "" if form == "unseen" else ", ")
    if source.text[position - 1 : position] == "~":  # LaTeX's no-break space.
        return Read(position - 1, found.end(), ["\u00a0", *pieces])
    return Read(position, found.end(), pieces)


def in_the_sentence(citation: Citation, note: str = "") -> list[str | Citation]:
    """As in « Prince (2023) montre que… »."""
    return [replace(citation, form="author"), " (", replace(citation, form="year"), f"{note})"]


def joined(groups: list[list[str | Citation]], separator: str) -> list[str | Citation]:
    return [piece for group in groups for piece in (separator, *group)][1:]


def ends_with_references(text: str) -> bool:
    """Whether the author has given the list its heading."""
    last = LAST_HEADING.match(text)
    return bool(last and TITLE_OF_A_LIST.search(last[1]))
