"""Run the few lines of a Python cell and return what they print."""

import ast
import io
import linecache
import sys
import traceback
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple

from .language import word

MOST_CHARACTERS = 10_000


class Outcome(NamedTuple):
    output: str
    error: BaseException | None


class OutputFull(BaseException):
    """Not an Exception, so that the reader's own `except Exception` does not swallow it."""


class CappedOutput(io.StringIO):
    def write(self, text: str) -> int:
        room = MOST_CHARACTERS - self.tell()
        written = super().write(text[:room])
        if len(text) > room:
            raise OutputFull
        return written


def run_cell(code: str) -> Outcome:
    """As in a notebook, a last line that is an expression shows its value."""
    filename = word("cell")
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    output, names = CappedOutput(), {"__name__": "__main__"}
    stdin, sys.stdin = sys.stdin, io.StringIO()
    try:
        with redirect_stdout(output), redirect_stderr(output):
            tree = compile(code, filename, "exec", ast.PyCF_ONLY_AST)
            assert isinstance(tree, ast.Module)
            last = [tree.body.pop()] if tree.body and isinstance(tree.body[-1], ast.Expr) else []
            exec(compile(tree, filename, "exec"), names)
            exec(compile(ast.Interactive(last), filename, "single"), names)
    except OutputFull:
        return Outcome(f"{output.getvalue()}\n{word('output_cut')}", None)
    except SystemExit:
        pass
    except BaseException as error:
        return Outcome(output.getvalue() + own_traceback(error), error)
    finally:
        sys.stdin = stdin
    return Outcome(output.getvalue(), None)


def own_traceback(error: BaseException) -> str:
    """The usual traceback, less every line that is not the reader's."""
    frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == word("cell")]
    lines = traceback.format_list(frames[-10:]) + traceback.format_exception_only(error)
    return (word("error") + "\n" + "".join(lines))[:MOST_CHARACTERS]
