"""The page's own Python. It shows nothing, and the page runs it before anything else."""

from ...source.blocks import BlockSource, Syntax
from ...source.code import only_code
from ...source.options import options_of
from ...source.records import Record, Setup
from ..blocks import Kind


def read(source: BlockSource) -> Record:
    options_of(source.block, source.problems)
    code = source.block.closing and only_code(source)
    return Setup(source.place, code) if code else Record(source.place)


SETUP = Kind(Syntax(holds="no block", is_code=True), read)
