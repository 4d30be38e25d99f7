"""The tree of a written expression. Each node is computed as it is made."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from .numbers import Number, written
from .quantities import Quantity, Table, apply, entries, is_a
from .scalars import CONSTANTS, SCALES
from .tokens import Token

SIGNS = ("negative", "subtracted")
NEVER_COMPUTED = {"unknown", "struck", "opaque", "index", "indexed", "maybe_negative", "plus_or_minus"}


class Node(NamedTuple):
    """`operation` names what is done to the `parts`. There is no `value` if anything in it is unknown."""

    operation: str
    start: int
    end: int
    parts: "Sequence[Node]" = ()
    value: Quantity | None = None
    is_too_large: bool = False


def number(token: Token) -> Node:
    try:
        return Node("number", token.start, token.end, value=written(token.text))
    except ValueError:
        return Node("malformed", token.start, token.end)


def constant(token: Token) -> Node:
    return Node("constant", token.start, token.end, value=Number(CONSTANTS[token.text]))


def combined(operation: str, parts: Sequence[Node], start: int | None = None, end: int | None = None) -> Node:
    """Apply an operation to some nodes. Unless told otherwise, the result spans them and no more."""
    start, end = parts[0].start if start is None else start, parts[-1].end if end is None else end
    node = Node(operation, start, end, parts, is_too_large=any(part.is_too_large for part in parts))
    values = [part.value for part in parts if part.value is not None]
    if operation in NEVER_COMPUTED or not parts or len(values) < len(parts):
        return node
    try:
        return node._replace(value=value_of(operation, values))
    except OverflowError:
        return node._replace(is_too_large=True)
    except (ArithmeticError, ValueError, TypeError):
        return node


def value_of(operation: str, values: Sequence[Quantity]) -> Quantity:
    if operation in ("list", "set", "row", "matrix"):
        return table_of(operation, values)
    match operation, *values:
        case "scientific", Number() as digits, Number() as power:
            return digits.scaled(power.value)
        case _, Number() as digits if operation in SCALES:
            return digits.scaled(SCALES[operation])
        case "power", Number(value=10) as ten, Number() as exponent if ten.unit and exponent.unit == 1:
            (power,) = entries(apply(operation, values))
            return power._replace(rough_unit=power.value)  # 1024 ≈ 10³
    return apply(operation, values)


def table_of(kind: str, values: Sequence[Quantity]) -> Table:
    """Make a list or a set of numbers, or a matrix of lists that have one length."""
    numbers = [value for value in values if isinstance(value, Number)]
    if len(numbers) == len(values):
        return Table("set" if kind == "set" else "list", [numbers])
    rows = [entries(value) for value in values if is_a("list", value)]
    if kind == "set" or len(rows) < len(values) or len(set(map(len, rows))) > 1:
        raise ValueError("it is no matrix")
    return Table("matrix", rows)


def is_whole_number(node: Node) -> bool:
    return node.operation == "number" and isinstance(node.value, Number) and node.value.unit == Fraction(1)


def is_power_of_ten(node: Node) -> bool:
    return node.operation == "power" and isinstance(node.value, Number) and bool(node.value.rough_unit)


def is_one_number(node: Node) -> bool:
    """Whether it is written as a number, and not as a calculation: −1,5 × 10³ or 20 %."""
    return isinstance(node.value, Number) and bool(node.value.rough_unit)
