"""An exercise's tests. Each statement that holds an assert or makes a call is one test."""

import ast
import reprlib
from collections.abc import Callable, Collection
from contextlib import suppress
from types import ModuleType
from typing import Any, NamedTuple

from ..words import word
from .tracebacks import frames_in, parsed


class Brief(reprlib.Repr):
    def repr_function(self, function: Callable[..., object], level: int) -> str:
        return function.__name__


BRIEF = Brief()
BRIEF.maxlist = BRIEF.maxtuple = 12
BRIEF.maxother = BRIEF.maxstring = 80
NO_ARGUMENTS = ast.arguments([], [], None, [], [], None, [])


class Failure(NamedTuple):
    """A test's `message`, with what it was trying. If it `has_raised`, its assert was never decided."""

    error: BaseException
    message: str
    has_raised: bool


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
        # `assert test, message` becomes `assert _trying(lambda: message) and test and _held(), message`.
        trying = ast.Call(ast.Name("_trying", ast.Load()), [ast.Lambda(NO_ARGUMENTS, node.msg)], [])
        node.test = ast.BoolOp(
            ast.And(), [trying, node.test, ast.Call(ast.Name("_held", ast.Load()), [], [])]
        )
        return node


def is_test(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return False
    is_call = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call)
    return is_call or any(isinstance(node, ast.Assert) for node in ast.walk(statement))


def bound_in(statement: ast.stmt) -> set[str]:
    """The variables that the tests set themselves, and that mean nothing to her."""
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    arguments = (node.arg for node in ast.walk(statement) if isinstance(node, ast.arg))
    return {*(node.id for node in names if isinstance(node.ctx, ast.Store)), *arguments}


class Witness:
    """What the watched tests call, to note the assert under way and what her code has given it."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> bool:
        self._message: Callable[[], object] = str
        self._last_seen = ""
        return True

    def trying(self, message: Callable[[], object]) -> bool:
        self._message = message
        return True

    def seen(self, call: str, value: Any) -> Any:
        self._last_seen = word(
            "test_none" if value is None else "test_got", call=call, value=BRIEF.repr(value)
        )
        return value

    def called(self, name: str, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        given = [*map(BRIEF.repr, arguments), *(f"{key}={BRIEF.repr(x)}" for key, x in options.items())]
        call = f"{name}({', '.join(given)})"
        self._last_seen = word("test_raised", call=call)  # Unless it returns.
        return self.seen(call, function(*arguments, **options))

    def failure(self, error: BaseException) -> Failure:
        has_raised = not isinstance(error, AssertionError) or bool(frames_in(word("cell"), error))
        message = "" if has_raised else str(error)
        if has_raised:
            with suppress(Exception):  # The message may call her function too.
                message = str(self._message())
        return Failure(error, f"{message} {self._last_seen}".strip(), has_raised)


def grade(tests: str, names: dict[str, Any]) -> tuple[int, int, tuple[Failure, ...]]:
    """How many tests there are, how many pass, and why the others do not."""
    witness = Witness()
    her_names = {name for name, value in names.items() if not isinstance(value, ModuleType)}
    names |= {
        "_trying": witness.trying,
        "_seen": witness.seen,
        "_called": witness.called,
        "_held": witness.forget,
    }
    try:
        statements = parsed(tests, word("tests")).body
    except SyntaxError as error:
        return 1, 0, (witness.failure(error),)
    her_names -= {name for statement in statements for name in bound_in(statement)}
    passed, failures = 0, []
    for statement in statements:
        watched = ast.fix_missing_locations(ast.Module([WatchCalls(her_names).visit(statement)], []))
        witness.forget()
        try:
            exec(compile(watched, word("tests"), "exec"), names)
            passed += is_test(statement)
        except (Exception, SystemExit) as error:
            failures.append(witness.failure(error))
            if not is_test(statement):
                break  # The tests that follow rely on it.
    return sum(map(is_test, statements)), passed, tuple(failures)
