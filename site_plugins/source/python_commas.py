"""A decimal comma typed in Python, where it parts two numbers."""

import re

BETWEEN_DIGITS = re.compile(r"(?<![\w.])([0-9]++),([0-9]++)(?!,?[.0-9])")
INNERMOST = re.compile(r"[([][^()[\]]*[)\]]")


def explained(found: re.Match[str] | None) -> str:
    return f"in Python, `{found[0]}` is two numbers; write `{found[1]}.{found[2]}`" if found else ""


def decimal_comma(expression: str) -> str:
    """The likely cause, if there is one, when an expression gives more numbers than its author meant."""
    outermost = re.match(r"[( ]*([^([]*)", expression)
    return explained(outermost and BETWEEN_DIGITS.search(outermost[1]))


def mixed_commas(expression: str) -> str:
    """In `max(0, 0,5)`, one comma has its space and the other has not: they may not mean the same."""
    text = f"({expression})"
    while inner := INNERMOST.search(text):
        if ", " in inner[0] and (found := BETWEEN_DIGITS.search(inner[0])):
            return f"{explained(found)}, or `{found[1]}, {found[2]}`"
        text = f"{text[: inner.start()]}_{text[inner.end() :]}"
    return ""
