"""Run a page's own Python, as a module that starts with the names that its checks have."""

import ast
import linecache
import sys
from collections.abc import Mapping
from traceback import walk_tb
from types import ModuleType

from .blame import COURSE, CodeLine, suspect


def prelude_of(tree: ast.Module, imports: Mapping[str, str]) -> str:
    """Write the imports of the names that a setup uses and does not define. The browser runs them too."""
    used = {
        node.id for node in ast.walk(tree) if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load)
    }
    return "".join(f"{imports[name]}\n" for name in sorted(used & imports.keys()))


def run_setup(name: str, source: str, imports: Mapping[str, str]) -> tuple[ModuleType, str]:
    """Give the module, and the prelude that ran before its source."""
    module = sys.modules[name] = ModuleType(name)
    module.__file__ = file = f"{COURSE}{name}.py"
    linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
    suspect(CodeLine(f"{name}.py", 1))
    tree = ast.parse(source, file)
    exec(prelude := prelude_of(tree, imports), vars(module))
    exec(compile(tree, file, "exec"), vars(module))
    return module, prelude


def line_in_setup(error: BaseException, name: str) -> int:
    """The deepest line of the setup that led to an error."""
    file = f"{COURSE}{name}.py"
    if isinstance(error, SyntaxError) and error.filename == file:
        return error.lineno or 1
    lines = [line for frame, line in walk_tb(error.__traceback__) if frame.f_code.co_filename == file]
    return lines[-1] if lines else 1
