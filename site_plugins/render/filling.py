"""Replace the placeholders and the slots of a converted page."""

import re
from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from ..source.records import PLACEHOLDER, placeholders_in
from ..source.slots import SLOT
from .templates import Around

TAG_WITH_PLACEHOLDER = re.compile("<[^<>\x02]*+\x02[^<>]*+>")
SLOT_TAG = re.compile(rf"<(?P<closing>/?){SLOT}-(?P<index>[0-9]+)(?P<part>-part)?[^<>]*>")
ANY_PLACEHOLDER = r"\x02lesson[0-9]+\x03"
# A formula stays on one line with the l’ or the bracket that leans on it, its checks and its punctuation.
WITH_NEIGHBOURS = re.compile(
    r"(?P<before>(?<!\w)\w++[’']|\()?\x02lesson(?P<index>[0-9]+)\x03"
    rf"(?:{ANY_PLACEHOLDER}(?=[.,)\u00a0\u202f]))*"
    r"(?P<after>(?:[.,)]|[\u00a0\u202f][;:?!»])*)"
)
ONLY_PLACEHOLDERS = re.compile(rf"<p>((?:\s*+{ANY_PLACEHOLDER})++)\s*</p>\n?")
EMPTY_CAPTION = re.compile(r"<figcaption>\s*</figcaption>(?=</figure></lesson-figure>)")


class Filling(NamedTuple):
    """What replaces a placeholder: `html`, or `text` where markup cannot go. `marker` is for a preview."""

    html: str = ""
    text: str = ""
    marker: str = ""


def as_text(html: str, fillings: Mapping[int, Filling]) -> str:
    """Replace each placeholder by its plain text."""
    return PLACEHOLDER.sub(lambda found: escape(fillings.get(int(found[1]), Filling()).text), html)


def fill(html: str, fillings: Mapping[int, Filling], slots: Mapping[int, Around]) -> str:
    """Replace each placeholder by its HTML, and each slot's tags by the HTML around its block."""

    def filling_of(index: int | str) -> Filling:
        return fillings.get(int(index), Filling())

    def as_html(found: re.Match[str]) -> str:
        filling = filling_of(found[1])
        return filling.html + filling.marker

    def without_empty_paragraph(paragraph: re.Match[str]) -> str:
        shows_something = any(filling_of(index).html for index in placeholders_in(paragraph[1]))
        return paragraph[0] if shows_something else paragraph[1]

    def unbroken(found: re.Match[str]) -> str:
        filled = PLACEHOLDER.sub(as_html, found[0])
        is_formula = filling_of(found["index"]).html.startswith(("<mjx-", "<lesson-drawn><span><mjx-"))
        if is_formula and (found["before"] or found["after"]):
            return f'<span class="lesson-unbroken">{filled}</span>'
        return filled

    def around_block(tag: re.Match[str]) -> str:
        around = slots.get(int(tag["index"]), Around())
        before, after = around.part if tag["part"] else (around.before, around.after)
        return after if tag["closing"] else before

    html = TAG_WITH_PLACEHOLDER.sub(lambda tag: as_text(tag[0], fillings), html)
    html = ONLY_PLACEHOLDERS.sub(without_empty_paragraph, html)
    html = WITH_NEIGHBOURS.sub(unbroken, html)
    return EMPTY_CAPTION.sub("", SLOT_TAG.sub(around_block, html))
