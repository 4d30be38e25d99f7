"""A cell's first output."""

from ..problems import Problems
from ..source.records import Cell
from .course import Course, reporting


def first_output(cell: Cell, course: Course, problems: Problems) -> str:
    with reporting(cell.code_place, problems):
        result = course.ask("cell", code=cell.code)
        if "output" in result:
            return str(result["output"])
        place = cell.code_place.down(result["line"] - 1)
        problems.report(place, f"the cell fails with {result['failure']}; mend its code")
    return ""
