"""Tests that prove less than they seem to. Each comes with its line, and a message for the author."""

import ast
import math
from collections.abc import Iterator

from .expressions import leaves

Finding = tuple[int, str]
PREDICATES = {"isclose", "allclose", "array_equal", "isinstance", "all", "any"}
ALWAYS_TRUE = (
    ast.ListComp | ast.SetComp | ast.DictComp | ast.GeneratorExp | ast.List | ast.Lambda | ast.JoinedStr
)
SHORT_BITS = 2**20
"""A float that this makes whole, such as 2.5, comes out exact however it is computed."""


def seen_in_source(tests: str) -> Iterator[Finding]:
    for node in ast.walk(ast.parse(tests)):
        if isinstance(node, ast.Assert) and (message := about_assert(node)):
            yield node.lineno, message
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            if name_of(call) in PREDICATES:
                yield node.lineno, f"`{ast.unparse(call)}` tests nothing; put `assert` before it"
            elif name_of(call) == "print" and any(isinstance(shown, ast.Compare) for shown in call.args):
                yield node.lineno, "a comparison that is printed tests nothing; write `assert` for `print`"


def about_assert(node: ast.Assert) -> str:
    test, typed = node.test, ast.unparse(node.test)
    if node.msg and is_number(node.msg):
        cause = f"in Python, this tests `{typed}`, with `{ast.unparse(node.msg)}` as its message"
        if isinstance(test, ast.Compare):
            return f"{cause}; write a decimal with a point, as in `{typed}.{ast.unparse(node.msg)}`"
        return f"{cause}; write `assert {typed} == {ast.unparse(node.msg)}`"
    if (
        isinstance(test, ast.BoolOp)
        and isinstance(test.op, ast.Or)
        and any(map(is_true_constant, test.values))
    ):
        return f"`{typed}` is always true; to allow two values, write `assert … in (9, -9)`"
    if isinstance(test, ALWAYS_TRUE):
        return f"`{typed[:40]}` is true whatever it holds; write `assert all(…)`"
    if isinstance(test, ast.Compare) and ast.dump(test.left) == ast.dump(test.comparators[0]):
        return f"`{typed}` compares a thing with itself; write the expected value on one side"
    return ""


def name_of(call: ast.Call) -> str:
    return ast.unparse(call.func).rpartition(".")[2]


def is_number(node: ast.expr) -> bool:
    inner = node.operand if isinstance(node, ast.UnaryOp) else node
    return isinstance(inner, ast.Constant) and isinstance(inner.value, int | float)


def is_true_constant(node: ast.expr) -> bool:
    return (is_number(node) or isinstance(node, ast.Constant)) and bool(eval(ast.unparse(node)))


class Observer(ast.NodeTransformer):
    """Rewrites `tests` so that, given `names`, they tell which asserts ran and where == met a float."""

    def __init__(self, tests: str) -> None:
        self._never_run: set[int] = set()
        self._floats: dict[int, float] = {}
        self.names = {"_ran": self._never_run.discard, "_compared": self._compared}
        self.tests = ast.unparse(self.visit(ast.parse(tests)))

    def visit_Assert(self, node: ast.Assert) -> ast.AST | list[ast.AST]:
        if isinstance(node.test, ast.Constant):  # `assert False`, after what should have raised.
            return node
        self._never_run.add(node.lineno)
        return [ast.Expr(call_of("_ran", node)), self.generic_visit(node)]

    def visit_Compare(self, node: ast.Compare) -> ast.AST:
        is_rounded = any(
            isinstance(inner, ast.Call) and name_of(inner) == "round" for inner in ast.walk(node)
        )
        if isinstance(node.ops[0], ast.Eq) and not is_rounded:
            node.left = call_of("_compared", node, node.left)
            node.comparators[0] = call_of("_compared", node, node.comparators[0])
        return node

    def _compared(self, line: int, value: object) -> object:
        for leaf in leaves(value):
            if isinstance(leaf, float) and math.isfinite(leaf) and not (leaf * SHORT_BITS).is_integer():
                self._floats.setdefault(line, leaf)
        return value

    def findings(self) -> Iterator[Finding]:
        for line in self._never_run:
            yield (
                line,
                "this assert never ran on the solution; give its loop some values, or mend its condition",
            )
        for line, value in self._floats.items():
            cause = f"`==` compares the float {value}, which another right program may round otherwise"
            yield line, f"{cause}; write `assert math.isclose(…, …)`, after `import math`"


def call_of(name: str, at: ast.stmt | ast.expr, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(name, ast.Load()), [ast.Constant(at.lineno), *arguments], [])
