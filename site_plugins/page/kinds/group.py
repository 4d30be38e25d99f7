"""An exercise of several steps: one number, a common statement, and one draw for all its questions."""

from ...source.blocks import BlockSource, Syntax
from ...source.options import options_of, read_draws
from ...source.records import Cell, Exercise, Group, Record
from ...toolchain.cache import digest
from ..blocks import Blocks, Converted, Kind
from ..finished import Listed


def read(source: BlockSource) -> Record:
    told = len(source.problems)
    draws = read_draws(options_of(source.block, source.problems).get("draw"), source.problems)
    return Group(source.place, draws, source.block.argument, has_faulty_option=len(source.problems) > told)


def is_step(record: Record) -> bool:
    return isinstance(record, Exercise) or (isinstance(record, Cell) and bool(record.tests))


def show(group: Group, blocks: Blocks) -> None:
    steps = [record for record in blocks.variants.held_by(group) if is_step(record)]
    for step in steps:
        if isinstance(step, Group):
            blocks.problems.report(step.place, "an exercise holds no other; end the first with its `///`")
    if not steps:
        cause = "this exercise asks nothing; put a `//// question`, `//// choice` or `//// python` inside it"
        blocks.problems.report(group.place._replace(variant=""), cause)
    name = digest("".join([group.title, *(draw.values for draw in group.draws)]).encode())
    twins = sum(other.key.startswith(name) for other in set(blocks.groups.values()))
    listed = blocks.listed[group] = Listed(f"{name}-{twins}", blocks.next_number)
    blocks.groups |= dict.fromkeys(steps, listed)
    variants = [variant.place.variant for variant in blocks.variants.family_of(group)]
    blocks.html[group] = blocks.tools.templates.around(
        "group", listed=listed, has_title=bool(group.title), variants=variants
    )


def finish(group: Group, blocks: Blocks, page: Converted) -> None:
    """Give each value of the common statement its other variants, for the page to choose from."""
    for number, copies in blocks.variants.in_common(group).items():
        if (first := page.fillings[number]).html:
            others = [page.fillings[copy].html for copy in copies]
            html = blocks.tools.templates.render("drawn", first=first.html, others=others)
            page.fillings[number] = first._replace(html=html)


GROUP = Kind(Syntax(("draw",), holds="any block", is_titled=True), read, show, finish)
