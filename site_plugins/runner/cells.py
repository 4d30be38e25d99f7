"""A cell's first output; and for an exercise, the proof that its solution passes and its starter fails."""

from collections.abc import Sequence
from typing import Any

from ..bundle.wheels import Wheels
from ..problems import Problems
from ..source.records import Cell, Code
from .course import Course, reporting

Piece = dict[str, str]
"""Some `text`, or a `plot` as HTML."""


def first_output(
    cell: Cell, earlier: Sequence[Cell], course: Course, wheels: Wheels, problems: Problems
) -> list[Piece]:
    """Those of the `earlier` cells that share its variables run first, an exercise as its solution."""
    before = [(c.solution or c.code).text for c in earlier if cell.share and c.share == cell.share]

    def run(code: Code) -> Any:
        tests = cell.tests.text if cell.tests else None
        needed = wheels.for_programs([*before, code.text, tests or ""])
        files = {f"/tmp/{wheel.file}": wheel.content for wheel in needed}
        names = [wheel.file for wheel in needed]
        return course.ask("cell", files, code=code.text, tests=tests, earlier=before, wheels=names)

    if cell.tests and cell.solution:
        with reporting(cell.solution.place, problems):
            prove_solution(run(cell.solution), cell.solution, cell.tests, problems)
    with reporting(cell.code.place, problems):
        result = run(cell.code)
        if cell.tests and result["tests"] and not result["troubles"]:
            cause = "the starting code already passes every test"
            problems.report(cell.code.place, f"{cause}; leave the student something to write, or add a test")
        elif not cell.tests and result["troubles"]:
            (trouble,) = result["troubles"]
            place = cell.code.place.down(trouble["line"] - 1)
            problems.report(place, f"the cell fails with {trouble['cause']}; mend its code")
        return list(result["pieces"])
    return []


def prove_solution(result: Any, solution: Code, tests: Code, problems: Problems) -> None:
    for trouble in result["troubles"]:
        if trouble["in_tests"]:
            message = f"the solution fails this test, with {trouble['cause']}; mend the one or the other"
            problems.report(tests.place.down(trouble["line"] - 1), message)
        else:
            message = f"the solution fails with {trouble['cause']}; mend its code"
            problems.report(solution.place.down(trouble["line"] - 1), message)
    for line, message in result["idle"]:
        problems.report(tests.place.down(line - 1), message)
    if result["was_cut"]:
        problems.report(solution.place, "the solution prints too much for its tests to end; print less")
    elif not (result["troubles"] or result["idle"] or result["tests"]):
        problems.report(
            tests.place, 'no test was run; write `assert …, "message"` lines, outside any function'
        )
