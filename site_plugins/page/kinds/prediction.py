"""A question that the reader answers in her head, before a figure shows her the truth."""

from ...source.blocks import BlockSource, Syntax
from ...source.options import options_of
from ...source.records import Prediction, Record
from ..blocks import Blocks, Kind


def read(source: BlockSource) -> Record:
    options_of(source.block, source.problems)
    return Prediction(source.place, bool(source.block.argument))


def show(prediction: Prediction, blocks: Blocks) -> None:
    blocks.html[prediction] = blocks.tools.templates.around("prediction", has_title=prediction.has_title)


PREDICTION = Kind(Syntax(parts=("solution",), is_titled=True), read, show)
