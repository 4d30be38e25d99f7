"""The solution of a question, a choice, a cell or a prediction."""

from ...source.blocks import BlockSource, Syntax
from ...source.code import code_among_prose
from ...source.records import Cell, Exercise, Prediction, Question, Record, Solution
from ...source.slots import emptied, find_slot
from ..blocks import Blocks, Converted, Kind
from .cell import is_first_of_its_kind
from .exercise import fold, is_blank


def read(source: BlockSource) -> Record:
    solution, owner = Solution(source.place), source.parent
    if isinstance(owner, Exercise):
        owner.parts.append(solution)
        solution.title = "compare" if isinstance(owner, Question) and not owner.expression else "solution"
    elif isinstance(owner, Prediction):
        owner.is_answered, solution.title = True, "answer"
    elif isinstance(owner, Cell) and is_first_of_its_kind(source, owner.solution):
        owner.solution = code_among_prose(source)
        solution.code = owner.solution.text if owner.solution and owner.share else ""
    else:
        return Record(source.place)
    return solution


def finish(solution: Solution, blocks: Blocks, page: Converted) -> None:
    """Fold it away. One that is withheld goes only now, once it has been checked."""
    number = page.numbers[solution]
    if (slot := find_slot(number, page.html)) and is_blank(slot["content"]):
        blocks.problems.doubt(
            solution.place._replace(variant=""), "this solution is empty; write how the answer is found"
        )
    if blocks.tools.solutions:
        fold(
            solution,
            blocks.tools.templates.around("solution", title=solution.title, code=solution.code),
            blocks,
        )
    else:
        page.html = emptied(number, page.html)


SOLUTION = Kind(Syntax(is_part=True), read, finish=finish)
