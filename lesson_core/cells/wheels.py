"""Tell the browser which wheels to install before a program runs."""

import ast


def imported_by(program: str) -> str:
    """The top-level modules, with spaces between them."""
    try:
        nodes = list(ast.walk(ast.parse(program)))
    except (SyntaxError, ValueError):
        return ""  # Running it will say why.
    modules = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    modules += [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
    return " ".join(module.partition(".")[0] for module in modules)
