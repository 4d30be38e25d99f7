"""A definition, a theorem, a proof and their like."""

from ...source.blocks import BlockSource, Syntax
from ...source.options import options_of
from ...source.records import Record, Statement
from ..blocks import Blocks, Kind


def read(source: BlockSource) -> Record:
    options_of(source.block, source.problems)
    return Statement(source.place, bool(source.block.argument), source.block.label)


def show(statement: Statement, blocks: Blocks) -> None:
    blocks.html[statement] = blocks.tools.templates.around(
        "proof" if statement.kind == "proof" else "statement",
        kind=statement.kind,
        number=blocks.labels.number(statement.kind, statement.label),
        anchor=statement.label.value if statement.label else "",
        has_title=statement.has_title,
    )


STATEMENT = Kind(Syntax(("label",), holds="any block", is_titled=True), read, show)
