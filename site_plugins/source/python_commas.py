"""A decimal comma typed in Python, where it parts two numbers."""

import re

BETWEEN_DIGITS = re.compile(r"(?<![\w.])([0-9]++),([0-9]++)(?!,?[.0-9])")
INNERMOST_BRACKETS = re.compile(r"[([][^()[\]]*[)\]]")


def explained(found: re.Match[str]) -> str:
    return f"in Python, `{found[0]}` is two numbers; write `{found[1]}.{found[2]}`"


def decimal_comma(expression: str) -> str:
    """The likely cause, if there is one, when an expression gives more numbers than its author meant."""
    before_brackets = re.split(r"[(\[]", expression.lstrip("( "))[0]
    found = BETWEEN_DIGITS.search(before_brackets)
    return explained(found) if found else ""


def mixed_commas(expression: str) -> str:
    """A message if, as in `max(0, 0,5)`, one comma has its space and another has not; or nothing."""
    text = f"({expression})"
    while inner := INNERMOST_BRACKETS.search(text):
        if ", " in inner[0] and (found := BETWEEN_DIGITS.search(inner[0])):
            return f"{explained(found)}, or `{found[1]}, {found[2]}`"
        text = f"{text[: inner.start()]}_{text[inner.end() :]}"
    return ""
