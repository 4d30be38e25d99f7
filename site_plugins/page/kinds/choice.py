"""A choice among options, some right and some wrong."""

from itertools import product

from markupsafe import Markup

from ...checks.equalities import are_the_same
from ...render.filling import as_text, fill
from ...source.blocks import BlockSource, Syntax
from ...source.options import options_of, read_draws, read_key
from ...source.records import Choice, Proposal, Record
from ...source.slots import content_of
from ..blocks import Blocks, Converted, Kind
from .exercise import doubt_empty_statement, frame, surround


def read(source: BlockSource) -> Record:
    place, problems, told = source.place, source.problems, len(source.problems)
    option = options_of(source.block, problems).get
    draws, key = read_draws(option("draw"), problems), read_key(option("key"), problems)
    if source.block.argument:
        problems.report(place, "a choice takes nothing after its name; put its text on the next line")
    return Choice(place, draws, key=key, has_faulty_option=len(problems) > told)


def read_option(source: BlockSource) -> Record:
    assert isinstance(source.parent, Choice)
    name, label = source.block.name, source.block.argument
    if not label:
        source.problems.report(source.place, f"this option has no label; write `//// {name} | its label`")
        return Record(source.place)
    source.parent.parts.append(option := Proposal(source.place, name == "right", label))
    return option


def show(choice: Choice, blocks: Blocks) -> None:
    family = blocks.variants.family_of(choice)
    listed = blocks.list_exercise(choice, "\n".join(option.typed for option in choice.options))
    for variant in family:
        frame(variant, family, listed, blocks)


def finish(choice: Choice, blocks: Blocks, page: Converted) -> None:
    """Make the form of one variant. Each option is named after its label, which is only now converted."""
    templates, several = blocks.tools.templates, sum(option.is_right for option in choice.options) > 1
    unmarked = {number: filling._replace(marker="") for number, filling in page.fillings.items()}
    labels = {option: content_of(page.numbers[option], page.html, "-part") for option in choice.options}
    earlier = []
    for rank, (option, label) in enumerate(labels.items()):
        blocks.html[option] = templates.around(
            "option",
            kind="checkbox" if several else "radio",
            rank=rank,
            is_right=option.is_right,
            text=Markup(as_text(label, page.fillings)).striptags(),
        )
        if (as_seen := fill(label, unmarked, {})) in earlier:
            blocks.problems.report(option.place, "an earlier option reads the same; change one of them")
        earlier.append(as_seen)
    doubt_empty_statement(choice, blocks, page)
    doubt_equal_options(labels, blocks, page)
    if choice.options:
        form = templates.around("choice_form", several=several, varies=blocks.variants.can_be_redrawn(choice))
        surround(choice.options[0], blocks, before=form.before)
        surround(choice.options[-1], blocks, after=form.after)


def doubt_equal_options(labels: dict[Proposal, str], blocks: Blocks, page: Converted) -> None:
    """Note a wrong option that is a right one in another spelling, as 0,50 and ½ are 0,5."""
    values = {option: page.value_of(label) for option, label in labels.items()}
    rights = [option for option in labels if option.is_right]
    for right, wrong in product(rights, (option for option in labels if not option.is_right)):
        is_same_text = as_text(labels[right], page.fillings) == as_text(labels[wrong], page.fillings)
        if not is_same_text and are_the_same(values[right], values[wrong]):
            cause = (
                f"this wrong option is worth {values[wrong]}, as the right one of line {right.place.line} is"
            )
            mend = "change it or, if only its form is wrong, put <!--!--> after its label"
            blocks.problems.doubt(wrong.place, f"{cause}; {mend}")


CHOICE = Kind(
    Syntax(("draw", "key"), ("right", "wrong", "hint", "solution"), is_question=True), read, show, finish
)
OPTION = Kind(Syntax(is_part=True, is_titled=True), read_option)
