"""The options of exercises and cells."""

import re
from keyword import iskeyword

from ..numerals import grammar
from ..problems import Problems, suggestion
from .blocks import OPTIONS, Block
from .python_commas import mixed_commas
from .records import MOST_DIGITS, Draw, Option, Variable

FUNCTIONS = ("exp", "ln", "sqrt", "abs", "max", "min", "sin", "cos", "tanh", "relu", "sigmoid")
"""Those of browser/question/formula.js."""
DEFAULT_RANGE = ("-3", "3")
VARIABLE = re.compile(r"(?P<names>\w+(?:[\s,]+(?!in\b)\w+)*)(?:\s+in\s+(?P<low>.+?)\.\.(?P<high>.+))?")
DRAW = re.compile(r"(?P<name>\w+)\s+in\b\s*(?P<values>.+)")


def options_of(block: Block, problems: Problems) -> dict[str, Option]:
    known = OPTIONS[block.name]
    for place, name, _ in block.options:
        if name not in known:
            problems.report(place, f"a {block.name} has no option {name!r}; {suggestion(name, known)}")
    return {option.name: option for option in block.options if option.name in known}


def read_digits(option: Option | None, problems: Problems) -> int | None:
    if option and option.value not in map(str, range(MOST_DIGITS + 1)):
        mend = f"use a whole number from 0 to {MOST_DIGITS}"
        problems.report(option.place, f"digits: {option.value} is out of range; {mend}")
        return None
    return int(option.value) if option else None


def read_share(option: Option | None, problems: Problems) -> str:
    if option and not re.fullmatch(r"[\w-]+", option.value):
        problems.report(option.place, "`share` takes one word, which names the cells that go together")
    return option.value if option else ""


def read_variables(option: Option | None, problems: Problems) -> list[Variable]:
    """`x`, `x, y` or `x in 0..5; y in -1..1`."""
    variables: list[Variable] = []
    try:
        for clause in clauses(option):
            if clause.count("..") > 1 or not (found := VARIABLE.fullmatch(clause)):
                raise ValueError(f"`{clause}` is not understood; write `x`, or `x in 0..5; y in -1..1`")
            low, high = map(
                grammar.read_number, (found["low"], found["high"]) if found["low"] else DEFAULT_RANGE
            )
            if not -(10**9) <= low < high <= 10**9:
                raise ValueError(f"`{clause}` is no range; go from low to high, within ±10**9")
            variables += [Variable(name, low, high) for name in re.findall(r"\w+", found["names"])]
        check_names([variable.name for variable in variables])
    except ValueError as error:
        assert option
        problems.report(option.place, f"variables: {error}")
    return variables


def read_draws(option: Option | None, problems: Problems) -> list[Draw]:
    """`n in range(3, 9); m in (2, 4, 5)`."""
    if not option:
        return []
    draws = []
    try:
        for clause in clauses(option):
            found = DRAW.fullmatch(clause)
            if not found or re.search(r"[)\]],\s*\w+\s+in\b", clause):
                raise ValueError(f"`{clause}` is not understood; write `n in range(3, 9); m in (2, 4, 5)`")
            if cause := mixed_commas(found["values"]):
                raise ValueError(cause)
            if ends := re.fullmatch(r"(-?[0-9]+) *\.\. *(-?[0-9]+)", found["values"]):
                raise ValueError(f"its values are Python; write `range({ends[1]}, {int(ends[2]) + 1})`")
            draws.append(Draw(option.place, found["name"], found["values"]))
        check_names([draw.name for draw in draws])
    except ValueError as error:
        problems.report(option.place, f"draw: {error}")
    return draws


def clauses(option: Option | None) -> list[str]:
    return [clause.strip() for clause in option.value.rstrip("; ").split(";")] if option else []


def check_names(names: list[str]) -> None:
    for name in names:
        if not name.isidentifier() or iskeyword(name) or name in FUNCTIONS:
            raise ValueError(f"{name!r} cannot be a name here; choose another")
        if names.count(name) > 1:
            raise ValueError(f"{name} comes twice; keep one")
