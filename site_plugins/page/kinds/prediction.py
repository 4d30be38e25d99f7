"""A question that the reader answers in her head, before a figure shows her the truth."""

from ...source.blocks import BlockSource, Syntax
from ...source.records import Prediction, Record
from ..blocks import Blocks, Kind


def read(source: BlockSource) -> Record:
    for place, name, _ in source.block.options:
        source.problems.report(place, f"a prediction has no option {name!r}, and takes none; remove it")
    if label := source.block.label:
        source.problems.report(label.place, "a prediction has no number to refer to; remove its label")
    return Prediction(source.place, bool(source.block.argument))


def show(prediction: Prediction, blocks: Blocks) -> None:
    blocks.html[prediction] = blocks.tools.templates.around("prediction", has_title=prediction.has_title)


PREDICTION = Kind(Syntax(parts=("solution",), is_titled=True), read, show)
