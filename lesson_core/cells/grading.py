"""An exercise's tests. Each statement that holds an assert or makes a call is one test."""

import ast
import reprlib
from collections.abc import Callable, Collection
from types import ModuleType
from typing import Any, NamedTuple

from ..kit.language import word
from .tracebacks import frames_in, parsed

BRIEF = reprlib.Repr()
BRIEF.maxlist = BRIEF.maxtuple = 12
BRIEF.maxother = BRIEF.maxstring = 80


class Failure(NamedTuple):
    """Without a `message`, it is the reader's code that raised, rather than an assert that failed."""

    error: BaseException
    message: str


class WatchCalls(ast.NodeTransformer):
    """`assert f(2) == 4` becomes `assert _called("f", f, 2) == 4`, so that we can say what f(2) gave."""

    def __init__(self, her_names: Collection[str]) -> None:
        self._her_names, self._is_watching = her_names, False

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """The first that is hers: in `abs(f(2) - 4)`, it is f."""
        if not (self._is_watching and isinstance(node.func, ast.Name) and node.func.id in self._her_names):
            return self.generic_visit(node)
        self._is_watching = False
        arguments = [ast.Constant(node.func.id), node.func, *node.args]
        return ast.Call(ast.Name("_called", ast.Load()), arguments, node.keywords)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if not (self._is_watching and node.id in self._her_names and isinstance(node.ctx, ast.Load)):
            return node
        self._is_watching = False
        return ast.Call(ast.Name("_seen", ast.Load()), [ast.Constant(node.id), node], [])

    def visit_Assert(self, node: ast.Assert) -> ast.Assert:
        if node.msg is None:
            node.msg = ast.Constant(word("test_failed", test=ast.unparse(node.test)))
        if isinstance(node.test, ast.Compare | ast.Call):
            self._is_watching = True
            self.generic_visit(node.test)
            self._is_watching = False
        node.test = ast.BoolOp(ast.And(), [node.test, ast.Call(ast.Name("_held", ast.Load()), [], [])])
        return node


def is_test(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    return is_call or any(isinstance(node, ast.Assert) for node in ast.walk(statement))


def grade(tests: str, names: dict[str, Any]) -> tuple[int, int, tuple[Failure, ...]]:
    """How many tests there are, how many pass, and why the others do not."""
    last_seen: list[str] = []

    def seen(call: str, value: Any) -> Any:
        last_seen[:] = [
            word("test_none" if value is None else "test_got", call=call, value=BRIEF.repr(value))
        ]
        return value

    def called(name: str, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        given = [*map(BRIEF.repr, arguments), *(f"{key}={BRIEF.repr(x)}" for key, x in options.items())]
        return seen(f"{name}({', '.join(given)})", function(*arguments, **options))

    def held() -> bool:
        last_seen.clear()
        return True

    her_names = [name for name, value in names.items() if not isinstance(value, ModuleType)]
    names |= {"_seen": seen, "_called": called, "_held": held}
    try:
        statements = parsed(tests, word("tests")).body
    except SyntaxError as error:
        return 1, 0, (Failure(error, ""),)
    passed, failures = 0, []
    for statement in statements:
        watched = ast.fix_missing_locations(ast.Module([WatchCalls(her_names).visit(statement)], []))
        last_seen.clear()
        try:
            exec(compile(watched, word("tests"), "exec"), names)
            passed += is_test(statement)
        except (Exception, SystemExit) as error:
            is_ours = isinstance(error, AssertionError) and not frames_in(word("cell"), error)
            failures.append(Failure(error, " ".join([str(error), *last_seen]) if is_ours else ""))
            if not is_test(statement):
                break  # The tests that follow rely on it.
    return sum(map(is_test, statements)), passed, tuple(failures)
