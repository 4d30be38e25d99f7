"""Run a notebook's code or, if a browser cannot, say why."""

import re
import sys
from typing import Any, NamedTuple

from ..problems import Place
from ..source.records import Code, Notebook
from ..toolchain.requirements import how_to_import
from .page_python import PagePython

JUPYTERS_OWN = re.compile(
    r"^[ \t]*+(?:[\w, ]++= *+)?[%!]%?[\w./].*|^\?*[\w.]++\?++$|^\?++[\w.]++$", re.MULTILINE
)
"""A magic, a command for the shell, or a call for help."""
LONGEST_QUOTE = 40


class Obstacle(NamedTuple):
    """Why a notebook is fixed: the cause, then the mend."""

    place: Place
    reason: str


def run_notebook(notebook: Notebook, python: PagePython) -> list[Any] | Obstacle:
    """Give the outcome of each cell, as guest/cells.py describes it, or the first obstacle."""
    codes = [cell.code for cell in notebook.cells]
    whole = Place(codes[0].place.whole_file, 0)
    if not notebook.language.lower().startswith("python"):
        return Obstacle(whole, f"its language is {notebook.language}, and the browser runs only Python")
    programs = [code.text for code in codes]
    for code, imports in zip(codes, python.course.imports_of(programs), strict=True):
        if obstacle := (jupyters_own_line(code) if imports is None else missing_import(code, python)):
            return obstacle
    excuses = [cell.excuse for cell in notebook.cells]
    answer = python.course.attempt(
        "notebook", python.scope_of_cells(programs), programs=programs, excuses=excuses
    )
    if "result" not in answer:
        return Obstacle(whole, answer.get("lost") or answer.get("error", "it calls Python that fails"))
    outcomes: list[Any] = answer["result"]
    if not outcomes[-1]["is_obstacle"]:
        return outcomes
    place = codes[len(outcomes) - 1].place
    if trouble := outcomes[-1]["trouble"]:
        return Obstacle(
            place.down(trouble["line"] - 1), f"it fails here with {trouble['cause']}; {trouble['mend']}"
        )
    return Obstacle(place, "this cell prints or draws too much for a page; show less")


def jupyters_own_line(code: Code) -> Obstacle | None:
    if not (found := JUPYTERS_OWN.search(code.text)):
        return None
    place = code.place.down(code.text.count("\n", 0, found.start()))
    return Obstacle(
        place, f"`{found[0].strip()[:LONGEST_QUOTE]}` needs Jupyter; to make it live, remove that line"
    )


def missing_import(code: Code, python: PagePython) -> Obstacle | None:
    """It spares running the cells above. A standard module that the browser lacks shows when they run."""
    course = python.course
    provided = {"", *course.packages.paths, *course.wheels.by_module}
    for found in python.imports_in(code.text):
        if not (found.optional or found.package in provided or found.package in sys.stdlib_module_names):
            cause = f"the browser's Python cannot import {found.package}"
            return Obstacle(code.place.down(found.line - 1), f"{cause}; {how_to_import(found.package)}")
    return None
