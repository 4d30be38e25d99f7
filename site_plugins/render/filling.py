"""Replace the placeholders and the slots of a converted page."""

import re
from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from ..source.records import PLACEHOLDER
from ..source.slots import SLOT
from .templates import Around

IN_A_TAG = re.compile("<[^<>\x02]*+\x02[^<>]*+>")
SLOT_TAG = re.compile(rf"<(?P<closing>/?){SLOT}-(?P<index>[0-9]+)(?P<part>-part)?[^<>]*>")
# A formula stays on one line with the word that leans on it, and with its punctuation.
WITH_NEIGHBOURS = re.compile(
    rf"((?:(?<!\w)\w++[’']|\()?){PLACEHOLDER.pattern}((?:\x02lesson[0-9]+\x03(?=[.,)\u00a0\u202f]))*)"
    r"((?:[.,)]|[\u00a0\u202f][;:?!»])*)"
)
ONLY_PLACEHOLDERS = re.compile(r"<p>((?:\s*+\x02lesson[0-9]+\x03)++)\s*</p>\n?")


class Filling(NamedTuple):
    """`text` stands for it where markup cannot go. `spot` is a preview's mark of its place."""

    html: str = ""
    text: str = ""
    spot: str = ""


def as_text(html: str, fillings: Mapping[int, Filling]) -> str:
    return PLACEHOLDER.sub(lambda found: escape(fillings.get(int(found[1]), Filling()).text), html)


def fill(html: str, fillings: Mapping[int, Filling], slots: Mapping[int, Around]) -> str:
    def filled(text: str) -> str:
        return PLACEHOLDER.sub(lambda found: "".join(fillings.get(int(found[1]), Filling())[::2]), text)

    def without_empty_paragraph(found: re.Match[str]) -> str:
        is_empty = not any(
            fillings.get(int(index), Filling()).html for index in PLACEHOLDER.findall(found[1])
        )
        return found[1] if is_empty else found[0]

    def unbroken(found: re.Match[str]) -> str:
        is_formula = fillings.get(int(found[2]), Filling()).html.startswith("<mjx-")
        text = filled(found[0])
        return (
            f'<span class="lesson-unbroken">{text}</span>' if is_formula and (found[1] or found[4]) else text
        )

    def slot(tag: re.Match[str]) -> str:
        before, after, part = slots.get(int(tag["index"]), Around())
        return (part if tag["part"] else (before, after))[len(tag["closing"])]

    html = IN_A_TAG.sub(lambda tag: as_text(tag[0], fillings), html)
    html = WITH_NEIGHBOURS.sub(unbroken, ONLY_PLACEHOLDERS.sub(without_empty_paragraph, html))
    html = SLOT_TAG.sub(slot, html)
    return re.sub(r"<figcaption>\s*</figcaption>(?=</figure></lesson-figure>)", "", html)
