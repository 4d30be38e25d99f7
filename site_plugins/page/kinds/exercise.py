"""What questions and choices have in common: one element holds all their variants."""

import re
from collections.abc import Sequence

from ...render.templates import Around
from ...source.records import Exercise, Record
from ...source.slots import SLOT, find_slot
from ..blocks import Blocks, Converted
from ..finished import Listed


def frame(
    variant: Exercise, family: Sequence[Exercise], listed: Listed, blocks: Blocks, **judging: object
) -> None:
    """Put its HTML around one variant. `judging` is what the page needs in order to judge an answer."""
    blocks.html[variant] = blocks.tools.templates.around(
        "question",
        listed=listed,
        is_first=variant is family[0],
        is_last=variant is family[-1],
        values=variant.place.variant,
        group=blocks.groups[family[0]].key if blocks.variants.is_inherited(variant) else "",
        **{"expected": None, "points": None, "without": []} | judging,
    )


def doubt_empty_statement(exercise: Exercise, blocks: Blocks, page: Converted) -> None:
    """A step may do with the text before it."""
    is_step = exercise in blocks.groups or blocks.variants.is_inherited(exercise)
    if exercise.parts and not is_step and (slot := find_slot(page.numbers[exercise], page.html)):
        first_part = f"<{SLOT}-{page.numbers[exercise.parts[0]]}"
        if is_blank(slot["content"].partition(first_part)[0]):
            message = "this exercise has no statement; write it under the block's first line"
            blocks.problems.doubt(exercise.place._replace(variant=""), message)


def is_blank(html: str) -> bool:
    return not re.sub(r"(?s)<!--.*?-->|</?p>|\s", "", html)


def surround(part: Record, blocks: Blocks, before: str = "", after: str = "") -> None:
    """Add to the HTML on either side of one of its parts."""
    around = blocks.html.get(part, Around())
    blocks.html[part] = around._replace(before=before + around.before, after=around.after + after)


def fold(part: Record, around: Around, blocks: Blocks) -> None:
    """Put this HTML around a part, and keep the form that may come before it."""
    blocks.html[part] = around._replace(before=blocks.html.get(part, Around()).before + around.before)
