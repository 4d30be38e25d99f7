"""The page's own Python. It shows nothing, and the page runs it before anything else."""

from ...source.blocks import BlockSource, Syntax
from ...source.code import only_code
from ...source.records import Record, Setup
from ..blocks import Kind


def read(source: BlockSource) -> Record:
    for option in filter(None, [*source.block.options, source.block.label]):
        source.problems.report(option.place, "a setup takes no option; remove it")
    code = source.block.closing and only_code(source)
    return Setup(source.place, code) if code else Record(source.place)


SETUP = Kind(Syntax(holds="no block", is_code=True), read)
