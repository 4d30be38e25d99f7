"""Run a cell's program, then its tests."""

import ast
import io
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import ModuleType
from typing import NamedTuple

from ..words import word
from .display import display, has_open_figures, is_figure, show_open_figures
from .grading import Failure, grade
from .output import Chunk, Output, OutputFull
from .tracebacks import kept_apart, parsed


class Result(NamedTuple):
    """`error` stopped the program itself. `failures` are those of its `tests`, of which `passed` passed."""

    pieces: list[Chunk]
    error: BaseException | None = None
    was_cut: bool = False
    tests: int = 0
    passed: int = 0
    failures: tuple[Failure, ...] = ()


SHARED = ModuleType("__main__")


def run(
    code: str,
    tests: str | None = None,
    *,
    given: Mapping[str, object] = {},
    shared: bool = False,
    listener: Callable[[Chunk], object] = id,
    in_notebook: bool = False,
) -> Result:
    """Run the code, which needs no import for the `given` names. A `shared` run goes on from the last one."""
    output, program = Output(listener), SHARED if shared else ModuleType("__main__")
    vars(program).update({**given, **({"display": display} if in_notebook else {}), **vars(program)})
    try:
        with as_main(program, output):
            execute(code, program, output, in_notebook)
            if tests is None:
                return Result(output.pieces)
            count, passed, failures = grade(tests, dict(vars(program)))
            return Result(output.pieces, tests=count, passed=passed, failures=failures)
    except OutputFull:
        output.finish(f"\n{word('output_cut')}")
        return Result(output.pieces, was_cut=True)
    except BaseException as error:
        return Result(output.pieces, error)
    finally:
        output.finish()


def execute(code: str, program: ModuleType, output: Output, in_notebook: bool) -> None:
    """Run a program. Show the value of a last line that is an expression, then the figures left open."""
    tree, filename = parsed(code, word("cell")), word("cell")
    if program is SHARED:
        filename = kept_apart(filename)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    try:
        exec(compile(tree, filename, "exec"), vars(program))
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), filename, "eval"), vars(program))
            if not in_notebook:
                sys.displayhook(None if has_open_figures() else value)  # `plt.plot(…)` gives a list of lines.
            elif not (value is None or is_silenced(last, code) or (is_figure(value) and has_open_figures())):
                display(value)
    except SystemExit as stop:
        if not isinstance(stop.code, int | None):
            output.write(f"{stop.code}\n")
    finally:
        show_open_figures()


def is_silenced(statement: ast.stmt, code: str) -> bool:
    """Whether a semicolon follows it, by which a notebook's author hides its value."""
    line = code.encode().splitlines()[(statement.end_lineno or 1) - 1]
    return line[statement.end_col_offset :].lstrip().startswith(b";")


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
