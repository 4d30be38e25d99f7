"""What an expression is worth: a number, or a list, a set or a matrix of numbers."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce
from typing import Literal, NamedTuple

from .numbers import Number, computed
from .scalars import whole, within_limits

LARGEST_SQUARE = 8
"""The most rows or columns of a matrix that is multiplied or inverted."""
HIGHEST_POWER = 20
Rows = Sequence[Sequence[Number]]


class Table(NamedTuple):
    """A list or a set has one row."""

    kind: Literal["list", "set", "matrix"]
    rows: Rows

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.rows), len(self.rows[0])

    def __str__(self) -> str:
        if self.kind == "matrix":
            return "(" + " ; ".join(" ".join(map(str, row)) for row in self.rows) + ")"
        return ("{{{}}}" if self.kind == "set" else "({})").format(" ; ".join(map(str, self.rows[0])))


Quantity = Number | Table


def is_a(kind: str, quantity: Quantity | None) -> bool:
    """Whether it is a table of that kind."""
    return isinstance(quantity, Table) and quantity.kind == kind


def entries(quantity: Quantity) -> list[Number]:
    """List its numbers, row by row."""
    return [quantity] if isinstance(quantity, Number) else [number for row in quantity.rows for number in row]


def apply(operation: str, operands: Sequence[Quantity]) -> Quantity:
    """Compute an operation. Raises ValueError or TypeError if it has no sure meaning on these operands."""
    if operation in ("sum", "product") and len(operands) > 2:
        return reduce(lambda a, b: apply(operation, [a, b]), operands)
    if operation in ("brackets", "plus"):
        return operands[0]
    if operation in ("negative", "subtracted"):
        return each(operands[0], lambda number: number.scaled(Fraction(-1)))
    numbers = [operand for operand in operands if isinstance(operand, Number)]
    if len(numbers) == len(operands) and operation != "transposed":
        return computed("product" if operation == "dot" else operation, *numbers)
    return on_tables(operation, operands)


def on_tables(operation: str, operands: Sequence[Quantity]) -> Quantity:
    match operation, *operands:
        case (_, Table("set"), *_) | (_, _, Table("set")):
            raise ValueError("sets are only compared")
        case "sum", Table() as a, Table() as b if a.shape == b.shape:
            pairs = (zip(row, other, strict=True) for row, other in zip(a.rows, b.rows, strict=True))
            return Table(a.kind, [[computed("sum", *pair) for pair in row] for row in pairs])
        case ("product" | "dot", Number() as k, Table() as a) | (
            "product" | "dot",
            Table() as a,
            Number() as k,
        ):
            return each(a, lambda number: computed("product", k, number))
        case "fraction", Table() as a, Number() as k:
            return each(a, lambda number: computed("fraction", number, k))
        case "product" | "dot", Table("matrix") as a, Table("matrix") as b if a.shape[1] == b.shape[0]:
            return times(a, b)
        case "dot", Table() as a, Table() as b if a.shape == b.shape and 1 in a.shape:
            return dot(entries(a), entries(b))
        case "transposed", Table() as a:
            return Table("matrix", list(zip(*a.rows, strict=True)))
        case "power", Table("matrix") as a, Number() as n if a.shape[0] == a.shape[1]:
            return raised(a, whole(n.value))
        case "det" | "abs", Table("matrix") as a if a.shape[0] == a.shape[1]:
            return eliminated(a)[0]
        case "norm", Table() as a if 1 in a.shape:
            return computed("root", dot(entries(a), entries(a)))
    raise ValueError(f"{operation} has no sure meaning here")


def each(quantity: Quantity, change: Callable[[Number], Number]) -> Quantity:
    if isinstance(quantity, Number):
        return change(quantity)
    return quantity._replace(rows=[list(map(change, row)) for row in quantity.rows])


def dot(row: Sequence[Number], column: Sequence[Number]) -> Number:
    products = (computed("product", a, b) for a, b in zip(row, column, strict=True))
    return reduce(lambda total, term: computed("sum", total, term), products)


def times(a: Table, b: Table) -> Table:
    if max(*a.shape, *b.shape) > LARGEST_SQUARE:
        raise OverflowError
    return Table("matrix", [[dot(row, column) for column in zip(*b.rows, strict=True)] for row in a.rows])


def raised(matrix: Table, exponent: int) -> Table:
    if abs(exponent) > HIGHEST_POWER:
        raise OverflowError
    base = matrix if exponent > 0 else eliminated(matrix)[1]
    if not (base and exponent):
        raise ValueError("it has no inverse, or is not raised")
    return reduce(times, [base] * abs(exponent))


def eliminated(matrix: Table) -> tuple[Number, Table | None]:
    """Find a square matrix's determinant and its inverse, by Gauss and Jordan's method."""
    size, determinant = len(matrix.rows), Fraction(1)
    if size > LARGEST_SQUARE:
        raise OverflowError
    if any(isinstance(number.value, float) for number in entries(matrix)):
        raise ValueError("floats could hide that it is singular")
    rows = [
        [Fraction(number.value) for number in row] + [Fraction(i == j) for j in range(size)]
        for i, row in enumerate(matrix.rows)
    ]
    for i in range(size):
        pivot = next((rank for rank in range(i, size) if rows[rank][i]), None)
        if pivot is None:
            return Number(Fraction(0)), None
        rows[i], rows[pivot] = rows[pivot], rows[i]
        determinant *= rows[i][i] if pivot == i else -rows[i][i]
        own = [entry / rows[i][i] for entry in rows[i]]
        rows = [[entry - row[i] * other for entry, other in zip(row, own, strict=True)] for row in rows]
        rows[i] = own
    inverse = Table("matrix", [[Number(within_limits(x)) for x in row[size:]] for row in rows])
    return Number(within_limits(determinant)), inverse
