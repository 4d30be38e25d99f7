"""Run a cell's program, then its tests."""

import ast
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import ModuleType
from typing import NamedTuple

from ..kit import show
from ..kit.language import word
from .grading import Failure, grade
from .output import Output, OutputFull, Piece
from .tracebacks import parsed


class Result(NamedTuple):
    """`error` stopped the program itself. `failures` are those of its `tests`, of which `passed` passed."""

    pieces: list[Piece]
    error: BaseException | None = None
    was_cut: bool = False
    tests: int = 0
    passed: int = 0
    failures: tuple[Failure, ...] = ()


def new_program() -> ModuleType:
    program = ModuleType("__main__")
    vars(program)["show"] = show
    return program


SHARED = new_program()


def run(
    code: str, tests: str | None = None, *, shared: bool = False, listener: Callable[[Piece], object] = id
) -> Result:
    """A `shared` run goes on from the last one."""
    output, program = Output(listener), SHARED if shared else new_program()
    try:
        with as_main(program, output):
            execute(code, program, output)
            if tests is None:
                return Result(output.pieces)
            count, passed, failures = grade(tests, dict(vars(program)))
            return Result(output.pieces, tests=count, passed=passed, failures=failures)
    except OutputFull:
        output.add(f"\n{word('output_cut')}")
        return Result(output.pieces, was_cut=True)
    except BaseException as error:
        return Result(output.pieces, error)


def execute(code: str, program: ModuleType, output: Output) -> None:
    """As in a notebook, a last line that is an expression shows its value."""
    tree, filename = parsed(code, word("cell")), word("cell")
    last = [tree.body.pop()] if tree.body and isinstance(tree.body[-1], ast.Expr) else []
    try:
        exec(compile(tree, filename, "exec"), vars(program))
        exec(compile(ast.Interactive(last), filename, "single"), vars(program))
    except SystemExit as stop:
        if not isinstance(stop.code, int | None):
            output.write(f"{stop.code}\n")


@contextmanager
def as_main(program: ModuleType, output: Output) -> Iterator[None]:
    """doctest and unittest look for the program in sys.modules, and for its arguments in sys.argv."""
    before = sys.modules["__main__"], sys.argv, sys.stdin
    sys.modules["__main__"], sys.argv, sys.stdin = program, [word("cell")], io.StringIO()
    try:
        with redirect_stdout(output), redirect_stderr(output):
            yield
    finally:
        sys.modules["__main__"], sys.argv, sys.stdin = before
