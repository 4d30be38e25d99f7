"""A cell's first output; and for an exercise, the proof that its solution passes and its starter fails."""

from collections.abc import Sequence
from typing import Any

from ..problems import Problems
from ..source.records import Cell, Code
from .course import reporting
from .page_python import PagePython

STARTER_SECONDS, STARTER_SLOWNESS = 3, 5
"""A starter fails its tests if it takes that many seconds more than that many times its solution."""

Chunk = dict[str, str]
"""A piece of output, as in lesson_core/cells/output.py."""


def first_output(cell: Cell, earlier: Sequence[Cell], python: PagePython, problems: Problems) -> list[Chunk]:
    """Run a cell, report what is wrong with it, and return what it shows.

    Those of the `earlier` cells that share its variables run first, an exercise as its solution.
    """
    before = [(c.solution or c.code).text for c in earlier if cell.share and c.share == cell.share]
    tests = cell.tests.text if cell.tests else None

    def run(code: Code, action: str = "cell", /, **limits: int) -> Any:
        scope = python.scope_of_cells([*before, code.text, tests or ""])
        return python.course.ask(action, scope, code=code.text, tests=tests, earlier=before, **limits)

    limits = {}
    if cell.tests and cell.solution:
        with reporting(cell.solution.place, problems):
            # A proof runs tests that are rewritten, so only a plain run can tell at which line they fail.
            solved = run(cell.solution, "proof") or run(cell.solution)
            prove_solution(solved, cell.solution, cell.tests, problems)
            for line, message in solved.get("weak", ()):
                problems.doubt(cell.tests.place.down(line - 1), message)
            limits["seconds"] = STARTER_SECONDS + STARTER_SLOWNESS * int(solved["seconds"])
    with reporting(cell.code.place, problems):
        result = run(cell.code, **limits)
        if result["was_cut"]:
            cause = "this cell prints too much, so it is stopped there, for the reader too"
            problems.doubt(cell.code.place, f"{cause}; print less, or look for an endless loop")
        if cell.tests and result["tests"] and not result["troubles"]:
            cause = "the starting code already passes every test"
            problems.report(cell.code.place, f"{cause}; leave the student something to write, or add a test")
        elif not cell.tests and result["troubles"]:
            (trouble,) = result["troubles"]
            place = cell.code.place.down(trouble["line"] - 1)
            problems.report(place, f"the cell fails with {trouble['cause']}; {trouble['mend']}")
        return list(result["pieces"])
    return []


def prove_solution(result: Any, solution: Code, tests: Code, problems: Problems) -> None:
    """Report each way in which the solution's run fails its tests, and tests that test nothing."""
    for trouble in result["troubles"]:
        if trouble["in_tests"]:
            message = f"the solution fails this test, with {trouble['cause']}; mend the one or the other"
            problems.report(tests.place.down(trouble["line"] - 1), message)
        else:
            message = f"the solution fails with {trouble['cause']}; {trouble['mend']}"
            problems.report(solution.place.down(trouble["line"] - 1), message)
    for line, message in result["idle"]:
        problems.report(tests.place.down(line - 1), message)
    if result["was_cut"]:
        problems.report(solution.place, "the solution prints too much for its tests to end; print less")
    elif not (result["troubles"] or result["idle"] or result["tests"]):
        problems.report(
            tests.place, 'no test was run; write `assert …, "message"` lines, outside any function'
        )
