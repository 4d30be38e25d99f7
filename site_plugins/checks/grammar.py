"""The grammar of one expression, from sums down to numbers. browser/question/parser.js reads students'.

Both are held to tests/calculations.json.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction

from . import glyphs
from .brackets import Group, Item
from .expressions import Node, combined, constant, is_one_number, is_power_of_ten, is_whole_number, number
from .numbers import Number
from .quantities import Table
from .tokens import Kind, Token

DEEPEST = 30
"""How many brackets, signs and exponents may stand one inside the other."""
STARTS_OPERAND = {
    Kind.NUMBER,
    Kind.MALFORMED,
    Kind.CONSTANT,
    Kind.SYMBOL,
    Kind.FUNCTION,
    Kind.ROOT,
    Kind.BRACKET,
}
SIGNS = {"+": "plus", "±": "plus_or_minus", "∓": "plus_or_minus"}
UNSURE = "?"
"""Stands for the sign between two factors, if they may not be multiplied at all."""
DEGREES_OF_ROOTS = {"√": 2, "∛": 3, "∜": 4}


class Expression:
    """Reads one run of items. Each method reads what binds more tightly than the one before it."""

    def __init__(self, items: Sequence[Item], read_group: Callable[[Group, int], Node], depth: int) -> None:
        self._read_group, self._rest, self._depth = read_group, list(reversed(items)), depth
        self._start, self._end = items[0].start, items[-1].end
        self._position = self._start

    def whole(self) -> Node:
        parts = [self._sum()]
        while self._rest:
            if self._rest[-1].kind not in STARTS_OPERAND:  # An operator that we do not know.
                self._take()
            parts.append(self._sum())
        return parts[0] if len(parts) == 1 else combined("unknown", parts, self._start, self._end)

    def _sum(self) -> Node:
        terms = [self._signed(self._product)]
        while self._is_at(Kind.SIGN) and SIGNS.get(self._rest[-1].text) != "plus_or_minus":
            sign = self._take()
            term = self._signed(self._product)
            terms.append(term if sign.text == "+" else combined("subtracted", [term], sign.start))
        return terms[0] if len(terms) == 1 else combined("sum", terms)

    def _signed(self, read: Callable[[], Node]) -> Node:
        """Read what `read` reads, with the signs before it."""
        if not self._is_at(Kind.SIGN, Kind.UNSURE_DASH):
            return read()
        sign = self._take()
        operation = "maybe_negative" if sign.kind is Kind.UNSURE_DASH else SIGNS.get(sign.text, "negative")
        return combined(operation, [self._nested(lambda: self._signed(read))], sign.start)

    def _product(self) -> Node:
        """Read factors and divisors, from left to right. Whether 6/2(1 + 2) is 9 or 1, we do not guess."""
        factors, signs, has_divided = [self._power()], set[str](), False
        while self._is_at(Kind.TIMES, Kind.OVER) or self._is_at_next_factor(factors[-1]):
            sign = self._take() if self._is_at(Kind.TIMES, Kind.OVER) else None
            factor, last = self._signed(self._power), factors[-1]
            if sign and sign.kind is Kind.OVER:
                is_ratio = sign.text == ":" and last.operation in ("fraction", "unknown")  # 4:6:3
                factors[-1] = combined("unknown" if is_ratio else "fraction", [last, factor])
            elif last.operation == "number" and is_power_of_ten(factor):
                factors[-1] = combined("scientific", [last, factor])
            else:
                factors.append(factor)
                is_unsure = has_divided or may_be_one_number(last, factor)
                signs.add(sign.text if sign else UNSURE * is_unsure)
            has_divided = bool(sign and sign.kind is Kind.OVER)
        return factors[0] if len(factors) == 1 else combined(product_for(signs, factors), factors)

    def _is_at_next_factor(self, last: Node) -> bool:
        """Whether a factor follows with no sign, as in 2π. In prose, a space parts two numbers instead."""
        if not self._is_at(*STARTS_OPERAND) or self._rest[-1].is_spaced:
            return False
        following = self._rest[-1]
        is_digits = following.kind in (Kind.NUMBER, Kind.MALFORMED) and following.text != "10"
        return not (is_digits and is_one_number(last))

    def _power(self) -> Node:
        """Read an operand, and all that follows it and acts on it alone."""
        node = self._operand()
        while True:
            if self._is_at(Kind.POWER):
                self._take()
                node = combined("power", [node, self._nested(self._exponent)])
            elif self._is_at(Kind.POSTFIX, Kind.SCALE):
                sign = self._take()
                is_double = sign.text == "!" and node.operation == "factorial"  # 5!! is 5 × 3 × 1.
                operation = {"!": "factorial", glyphs.TRANSPOSED: "transposed"}.get(sign.text, sign.text)
                node = combined("unknown" if is_double else operation, [node], end=sign.end)
            elif self._is_at_group(glyphs.INDEX):
                node = combined("indexed", [node, self._operand()])
            else:
                return node

    def _exponent(self) -> Node:
        """Typed on the line, 2^3^2 is 2^(3^2), and 10^3 % is (10^3) %."""
        if self._is_at_group("{"):  # As in TeX.
            self._rest[-1] = self._rest[-1]._replace(text=glyphs.BRACES)
        node = self._signed(self._operand)
        if self._is_at(Kind.POWER):
            self._take()
            return combined("power", [node, self._nested(self._exponent)])
        return node

    def _operand(self) -> Node:
        if not self._is_at(*STARTS_OPERAND):
            return Node("blank", self._position, self._position)
        item = self._take()
        if isinstance(item, Group):
            return self._read_group(item, self._depth + 1)
        if item.kind is Kind.FUNCTION:
            return self._nested(lambda: self._call(item))
        if item.kind is Kind.ROOT:
            return root_of(self._nested(self._power), item)
        if item.kind in (Kind.NUMBER, Kind.CONSTANT):
            return number(item) if item.kind is Kind.NUMBER else constant(item)
        return Node("malformed" if item.kind is Kind.MALFORMED else "symbol", item.start, item.end)

    def _call(self, name: Token) -> Node:
        """Read a function's base and exponent, as in log₂ 8 and cos² π, and its arguments."""
        base = self._operand() if self._is_at_group(glyphs.INDEX) else None
        exponent = self._take() and self._operand() if self._is_at(Kind.POWER) else None
        arguments = self._arguments(has_exponent=exponent is not None)
        operation, span = name.text.lower(), (name.start, self._position)
        if base and operation == "log" and len(base.parts) == 1:
            operation, arguments = "logarithm", [base._replace(value=base.parts[0].value), *arguments]
        elif base:
            operation, arguments = "unknown", [base, *arguments]
        call = combined(operation, arguments, *span)
        if exponent is None:
            return call
        # sin⁻¹ is no power.
        return combined("power" if str(exponent.value).isdigit() else "unknown", [call, exponent], *span)

    def _arguments(self, *, has_exponent: bool) -> Sequence[Node]:
        """Without brackets, a function takes the 2π of sin 2π. Whether cos π/3 takes its 3 is unsure."""
        if self._is_at_group("(["):
            inside = self._operand()
            return inside.parts if inside.operation in ("list", "brackets") else [inside]
        is_sum = self._is_at(Kind.SIGN) and (has_exponent or self._rest[-1].text == "+")  # cos² + sin² − 1
        factors = [self._power() if is_sum else self._signed(self._power)]
        while self._is_at_next_factor(factors[-1]) and not self._is_at(Kind.FUNCTION):
            factors.append(self._power())
        is_over_a_call = len(self._rest) > 1 and self._rest[-2].kind is Kind.FUNCTION  # ln 8/ln 2
        is_unsure = self._is_at(Kind.OVER) and not is_over_a_call
        if is_unsure or any(factor.operation != "constant" for factor in factors[1:]):
            return [combined("unknown", factors)]
        return factors if len(factors) == 1 else [combined("product", factors)]

    def _nested(self, read: Callable[[], Node]) -> Node:
        """Read one level deeper, or else give up all that is left."""
        if self._depth >= DEEPEST:
            rest, self._rest = self._rest[::-1], []
            start, self._position = self._position, self._end
            return too_deep(rest, start, self._end)
        self._depth += 1
        node = read()
        self._depth -= 1
        return node

    def _is_at(self, *kinds: Kind) -> bool:
        return bool(self._rest) and self._rest[-1].kind in kinds

    def _is_at_group(self, openers: str) -> bool:
        return self._is_at(Kind.BRACKET) and self._rest[-1].text in openers

    def _take(self) -> Item:
        self._position = self._rest[-1].end
        return self._rest.pop()


def root_of(radicand: Node, sign: Token) -> Node:
    degree = Node("blank", sign.start, sign.end, value=Number(Fraction(DEGREES_OF_ROOTS[sign.text])))
    return combined("root", [degree, radicand])


def may_be_one_number(first: Node, second: Node) -> bool:
    """Whether two factors with no sign between them may be a single number, such as 2½."""
    is_plain_fraction = second.operation == "fraction" and all(map(is_whole_number, second.parts))
    return is_one_number(first) and (is_plain_fraction or second.operation == "number")


def product_for(signs: set[str], factors: Sequence[Node]) -> str:
    """Name the operation that these signs stand for. Between matrices, a star may be a convolution."""
    has_tables = sum(isinstance(factor.value, Table) for factor in factors) > 1
    if UNSURE in signs or (has_tables and signs & set("*∗")):
        return "unknown"
    return "dot" if has_tables and signs & set("·⋅") else "product"


def too_deep(items: Sequence[Item], start: int, end: int) -> Node:
    """Keep only the numbers of what is nested too deeply to be read."""
    numbers, waiting = [], list(reversed(items))
    while waiting:
        if isinstance(item := waiting.pop(), Group):
            waiting += reversed(item.items)
        elif item.kind is Kind.NUMBER:
            numbers.append(number(item))
    return Node("unknown", start, end, numbers, is_too_large=True)
