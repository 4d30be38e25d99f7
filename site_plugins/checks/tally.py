"""Count: each check was evaluated or is shown as code, and each formula and block is in the page."""

import re
from collections.abc import Collection, Sequence

from ..problems import Problems
from ..source.records import Check, Formula, Record, Value
from ..source.text import Text
from .prose import PageReader

DROPPED = "Markdown leaves it out of the page's text, as it does a cell past a table's last column"


def tally(
    records: Sequence[Record],
    lost_slots: Collection[int],
    page: PageReader,
    evaluated: Collection[int],
    faulty: Collection[int],
    source: Text,
    problems: Problems,
) -> None:
    """The checks of a `faulty` formula are excused: it has its own message."""
    excused = set(page.in_code)
    for index, record in enumerate(records):
        if isinstance(record, Formula) and (index in faulty or index in page.in_code):
            excused.update(record.inside)
    for index, record in enumerate(records):
        if index in excused:
            continue
        if isinstance(record, Check) and index not in evaluated:
            cause = "this check is not in the text that the reader sees, so nothing was checked"
            problems.report(record.place, f"{cause}; move it just after its number")
        elif isinstance(record, Formula | Value) and index not in page.met and index not in evaluated:
            problems.doubt(record.place, f"`{record.typed[:40]}` is not shown: {DROPPED}")
        elif index in lost_slots:
            cause = "Markdown does not take this for a block"
            problems.report(record.place, f"{cause}; check its indentation, and that it is not inside HTML")
    for comment in page.comments:
        if re.match(r"\s*[=~≈](?![=~])", comment):
            place = source.place_of(max(0, source.text.find("<!--" + comment.partition("\n")[0])))
            mend = "move it out of any <code> or <pre>, or type `&lt;!--` to show it"
            problems.report(place, f"this check was not run, and is not shown as code; {mend}")
