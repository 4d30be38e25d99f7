"""What a program imports. Only the reader's Python can tell: an older one fails on newer syntax."""

import ast
from collections.abc import Iterator

Found = tuple[str, str, int, bool]
"""A module, the name taken from it if there is one, the line, and whether the import is optional."""


def imports_of(source: str) -> list[Found] | None:
    """List the imports of a program, or return None if it is not valid Python."""
    try:
        return list(walk(ast.parse(source), optional=False))
    except (SyntaxError, ValueError):
        return None


def walk(node: ast.AST, optional: bool) -> Iterator[Found]:
    """Yield the imports at any depth, functions included, but for those that only a type checker reads."""
    if isinstance(node, ast.Import):
        yield from ((alias.name, "", node.lineno, optional) for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        module = "." * node.level + (node.module or "")
        yield from ((module, alias.name.strip("*"), node.lineno, optional) for alias in node.names)
    never_run = node.body if isinstance(node, ast.If) and is_for_type_checkers(node) else []
    may_fail = node.body if isinstance(node, ast.Try) and catches_import_errors(node) else []
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.expr) and child not in never_run:
            yield from walk(child, optional or child in may_fail)


def is_for_type_checkers(node: ast.If) -> bool:
    return ast.unparse(node.test).endswith("TYPE_CHECKING")


def catches_import_errors(node: ast.Try) -> bool:
    caught = " ".join(ast.unparse(handler.type) for handler in node.handlers if handler.type)
    return "ImportError" in caught or "ModuleNotFoundError" in caught
