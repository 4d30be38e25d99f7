"""The options of exercises and cells."""

import re
from fractions import Fraction
from keyword import iskeyword

from ..problems import Problems, suggestion
from .blocks import Block
from .from_core import grammar
from .python_commas import mixed_commas
from .records import MOST_DIGITS, Draw, Option, Variable

FUNCTIONS = ("exp", "ln", "sqrt", "abs", "max", "min", "sin", "cos", "tanh", "relu", "sigmoid")
"""A student's formula may use these, so no variable can have their name."""
CALCULATION = "calculation"
REFUSABLE = (*FUNCTIONS, "tan", CALCULATION)
SHOWINGS = ("shown", "folded", "hidden")
LARGEST_BOUND = 10**9
DEFAULT_RANGE = "-3..3"
VARIABLE = re.compile(r"(?P<names>\w+(?:[\s,]+(?!in\b)\w+)*)(?:\s+in\s+(?P<range>.+))?")
INTERVAL = re.compile(r"(?P<low>.+?)\.\.(?P<high>.+)")
INTEGERS = re.compile(r"range *\( *(-?\d+(?: *, *-?\d+){0,2}) *\)")
NAMES = r"\w+(?:\s*,\s*\w+)*"
DRAW = re.compile(rf"(?P<name>{NAMES}(?=\s)|\(\s*{NAMES}\s*\))\s*in\b\s*(?P<values>.+)")
COMMA_BETWEEN_DRAWS = re.compile(r"[)\]],\s*\w+\s+in\b")  # Where a semicolon should be.


def options_of(block: Block, problems: Problems) -> dict[str, Option]:
    """The block's options by name. Each that its kind does not have gets a message."""
    known = block.syntax.options if block.syntax else ()
    for place, name, _ in block.options:
        if name not in known:
            mend = suggestion(name, known) if known else "it takes none, so remove this line"
            problems.report(place, f"this {block.name} block has no option {name!r}; {mend}")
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


def read_showing(option: Option | None, problems: Problems) -> str:
    if option and option.value not in SHOWINGS:
        problems.report(
            option.place, f"`code: {option.value}` is not understood; {suggestion(option.value, SHOWINGS)}"
        )
    return option.value if option and option.value in SHOWINGS else "shown"


def read_key(option: Option | None, problems: Problems) -> str:
    if option and not re.fullmatch("[0-9a-f]{12}", option.value):
        problems.report(option.place, "`key` takes the twelve characters that `mkdocs build -v` gives for it")
    return option.value if option else ""


def read_without(option: Option | None, problems: Problems) -> list[str]:
    """Read what an answer may not use: `relu, abs`, or `calculation`."""
    if not option:
        return []
    names = re.split(r"[\s,;]+", option.value.lower().strip(" ,;"))
    for name in (name for name in names if name not in REFUSABLE):
        problems.report(option.place, f"without: {name!r} cannot be refused; {suggestion(name, REFUSABLE)}")
    return names


def read_variables(option: Option | None, problems: Problems) -> list[Variable]:
    """Read `x`, `x, y`, `x in 0..5; y in -1..1` or `n in range(0, 9)`."""
    if not option:
        return []
    variables: list[Variable] = []
    try:
        for clause in clauses(option):
            variables += variables_of(clause)
        check_names([variable.name for variable in variables])
    except ValueError as error:
        problems.report(option.place, f"variables: {error}")
    return variables


def variables_of(clause: str) -> list[Variable]:
    """The variables of one clause, such as `x, y in 0..5`. Raises ValueError, with the message."""
    found, whole_values = VARIABLE.fullmatch(clause), None
    values = (found["range"] or DEFAULT_RANGE) if found else ""
    if integers := INTEGERS.fullmatch(values):
        whole_values = range(*map(int, integers[1].split(",")))
        ends = (whole_values[0], whole_values[-1]) if whole_values else (0, 0)
        low, high = sorted(map(Fraction, ends))
    elif values.count("..") == 1 and (interval := INTERVAL.fullmatch(values)):
        low, high = map(grammar.read_number, interval.groups())
    else:
        mend = "write `x`, or `x in 0..5; y in -1..1`, or `n in range(0, 9)`"
        raise ValueError(f"`{clause}` is not understood; {mend}")
    if not -LARGEST_BOUND <= low < high <= LARGEST_BOUND:
        raise ValueError(f"`{clause}` is no range; go from low to high, within ±10**9")
    assert found
    return [Variable(name, low, high, whole_values) for name in re.findall(r"\w+", found["names"])]


def read_draws(option: Option | None, problems: Problems) -> list[Draw]:
    """Read `n in range(3, 9); m in (2, 4, 5)`, or `(a, b) in [(3, 4), (5, 12)]`."""
    if not option:
        return []
    draws = []
    try:
        for clause in clauses(option):
            found = DRAW.fullmatch(clause)
            if not found or COMMA_BETWEEN_DRAWS.search(clause):
                raise ValueError(f"`{clause}` is not understood; write `n in range(3, 9); m in (2, 4, 5)`")
            if cause := mixed_commas(found["values"]):
                raise ValueError(cause)
            if ends := re.fullmatch(r"(-?[0-9]+) *\.\. *(-?[0-9]+)", found["values"]):
                raise ValueError(f"its values are Python; write `range({ends[1]}, {int(ends[2]) + 1})`")
            names = re.findall(r"\w+", found["name"])
            target = f"({', '.join(names)})" if len(names) > 1 else names[0]
            draws.append(Draw(option.place, target, found["values"]))
        check_names([name for draw in draws for name in draw.names])
    except ValueError as error:
        problems.report(option.place, f"draw: {error}")
    return draws


def clauses(option: Option) -> list[str]:
    return [clause.strip() for clause in option.value.rstrip("; ").split(";")]


def check_names(names: list[str]) -> None:
    for name in names:
        if not name.isidentifier() or iskeyword(name) or name in FUNCTIONS:
            raise ValueError(f"{name!r} cannot be a name here; choose another")
        if names.count(name) > 1:
            raise ValueError(f"{name} comes twice; keep one")
