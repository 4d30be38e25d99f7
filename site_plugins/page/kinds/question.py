"""A question, whose answer is numbers, a formula or a text, and its foreseen mistakes."""

from fractions import Fraction
from itertools import takewhile

from ...runner.course import reporting
from ...runner.formulas import Sampled
from ...runner.questions import Expected, Solved, doubt_twin_mistakes, report_lookalikes, solve
from ...runner.values import shown
from ...source.blocks import BlockSource, Syntax
from ...source.options import (
    CALCULATION,
    options_of,
    read_digits,
    read_draws,
    read_key,
    read_variables,
    read_without,
)
from ...source.records import Mistake, Question, Record
from ...toolchain.cache import digest
from ..blocks import Blocks, Kind
from .exercise import doubt_empty_statement, frame, surround

GIVE_THE_ANSWER = "give it after the question's bar, as in `/// question | 3 * 4 + 3`"


def read(source: BlockSource) -> Record:
    place, problems, told = source.place, source.problems, len(source.problems)
    option = options_of(source.block, problems).get
    draws, digits = read_draws(option("draw"), problems), read_digits(option("digits"), problems)
    variables = read_variables(option("variables"), problems)
    without = read_without(option("without"), problems)
    key = read_key(option("key"), problems)

    if variables and digits is not None:
        problems.report(place, "a formula is compared to nine digits; remove the `digits` option")
    if variables and CALCULATION in without:
        problems.report(place, "a formula is a calculation; list the functions that it must do `without`")
    drawn_names = {name for draw in draws for name in draw.names}
    for name in drawn_names & {variable.name for variable in variables}:
        problems.report(place, f"{name} is both drawn and a variable; rename one of them")
    if not source.block.argument:
        for name in filter(option, ("digits", "variables", "without")):
            problems.report(place, f"the option `{name}` needs an answer; {GIVE_THE_ANSWER}")
        key = key or digest(statement_of(source).encode())
    question = Question(place, draws, source.block.argument, digits, variables, without, key=key)
    question.has_faulty_option = len(problems) > told
    return question


def statement_of(source: BlockSource) -> str:
    """As it was typed, however it is spaced. It is what tells one open question from another."""
    lines = takewhile(lambda line: not line.text.lstrip(" >").startswith("///"), source.lines)
    return " ".join(word for line in lines for typed in line.typed for word in typed.split())


def read_mistake(source: BlockSource) -> Record:
    assert isinstance(source.parent, Question)
    if not source.parent.expression:
        source.problems.report(source.place, f"a mistake needs an answer to differ from; {GIVE_THE_ANSWER}")
    source.parent.parts.append(mistake := Mistake(source.place, source.block.argument))
    return mistake


def show(question: Question, blocks: Blocks) -> None:
    """Solve each variant, then give it its form."""
    family, templates = blocks.variants.family_of(question), blocks.tools.templates
    solved: Solved = {}
    for variant in family if question.expression else ():
        with reporting(variant.place, blocks.problems):
            solved |= solve(variant, blocks.variants.drawn_for(variant), blocks.python, blocks.problems)
    stated = [
        [blocks.values.get(number) for number in numbers] for numbers in blocks.variants.stated(question)
    ]
    report_lookalikes(family, stated, solved, blocks.problems)
    doubt_twin_mistakes(family, solved, blocks.problems)

    blocks.solved |= solved
    listed = blocks.list_exercise(question, question.expression)
    for variant in family:
        right = solved.get(variant)
        points = right.points if isinstance(right, Sampled) else None
        expected = right and right.for_the_page()
        frame(variant, family, listed, blocks, expected=expected, points=points, without=question.without)
        for mistake in (part for part in variant.parts if isinstance(part, Mistake)):
            wrong = solved.get(mistake)
            blocks.html[mistake] = templates.around("mistake", expected=wrong and wrong.for_the_page())
        if variant.parts:  # The form comes between the statement and them.
            surround(variant.parts[0], blocks, before=form_of(variant, right, blocks))


def form_of(question: Question, right: Expected | None, blocks: Blocks) -> str:
    templates, digits = blocks.tools.templates, question.digits
    return templates.render(
        "answer_form" if question.expression else "open_form",
        unit="" if digits is None else shown(Fraction(1, 10**digits), templates.language.decimal_mark),
        shape=getattr(right, "shape", []),
        variables=[variable.name for variable in question.variables],
        varies=blocks.variants.can_be_redrawn(question),
    )


OPTIONS = ("digits", "variables", "draw", "without", "key")
QUESTION = Kind(
    Syntax(OPTIONS, ("mistake", "hint", "solution"), is_question=True), read, show, doubt_empty_statement
)
MISTAKE = Kind(Syntax(is_part=True), read_mistake)
