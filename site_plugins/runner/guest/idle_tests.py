"""Lines that look like tests, and that no wrong program would fail."""

import ast


def idle_tests(tests: str) -> list[tuple[int, str]]:
    """List the line of each idle test, with a message for the author."""
    try:
        tree = ast.parse(tests)
    except SyntaxError:  # Reported when the tests are run.
        return []
    nodes = list(ast.walk(tree))
    used = {node.id for node in nodes if isinstance(node, ast.Name)}
    idle = []
    for node in nodes:
        if isinstance(node, ast.Assert) and isinstance(node.test, ast.Tuple):
            idle.append(
                (node.lineno, "with brackets around its message, an assert always holds; remove them")
            )
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            idle.append((node.lineno, "this comparison tests nothing; put `assert` before it"))
        elif isinstance(node, ast.FunctionDef | ast.ClassDef) and node in tree.body and node.name not in used:
            idle.append((node.lineno, f"`{node.name}` never runs; call it, or move its asserts out of it"))
    return idle
