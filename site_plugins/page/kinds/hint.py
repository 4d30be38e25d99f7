"""A hint to a question, a choice or a cell. The next one is offered once it is open."""

from ...source.blocks import BlockSource, Syntax
from ...source.records import Cell, Exercise, Hint, Record
from ..blocks import Blocks, Converted, Kind
from .exercise import fold


def read(source: BlockSource) -> Record:
    if source.block.argument:
        source.problems.report(
            source.place, "a hint takes nothing after its name; put its text on the next line"
        )
    if not isinstance(owner := source.parent, Exercise | Cell):
        return Record(source.place)
    earlier = owner.hints if isinstance(owner, Cell) else owner.parts
    earlier.append(hint := Hint(source.place, 1 + sum(isinstance(part, Hint) for part in earlier)))
    return hint


def finish(hint: Hint, blocks: Blocks, page: Converted) -> None:
    fold(hint, blocks.tools.templates.around("hint", rank=hint.rank), blocks)


HINT = Kind(Syntax(is_part=True), read, finish=finish)
