"""A sentence in the reader's language for the errors that beginners make most."""

import ast
import re
from itertools import pairwise

from ..words import word
from .files import missing_path, nearest_files
from .tracebacks import line_of

# Each is matched against "Type: message\nline at fault".
# The first that fits gives the key of the sentence and its blanks.
RULES = {
    "biases_missing": r"TypeError: (Dense.*missing.*'biases'|biases.*expected a list)",
    "biases_count": r"ValueError: biases.*expected (?P<expected>\d+) number\(s\), got (?P<got>\d+)",
    "weights_rows": r"\w+: (row of )?weights",
    "input_size": r"ValueError: input: expected (?P<expected>\d+) number\(s\), got (?P<got>\d+)",
    "layer_size": r"ValueError: layer (?P<rank>\d+): expected (?P<expected>\d+) input\(s\), got (?P<got>\d+)",
    "activation": r"ValueError: activation: expected one of (?P<names>.*), got",
    "layers": r"\w+: (layers: expected|Network.__init__|'Dense' object is not iterable)",
    "needs_list": r"TypeError: .*: expected a list of numbers, got (?P<got>.{1,40})",
    "needs_number": r"TypeError: .*: expected a number, got (?P<got>.{1,40})",
    "size": r"ValueError: .*: expected (?P<expected>\d+) number\(s\), got (?P<got>\d+)",
    "overflow": r"OverflowError|ValueError: (.*expected a finite number|the descent diverges)",
    "input": r"EOFError",
    "large_file": r"OSError: .*File too large",
    "encoding": r"UnicodeDecodeError",
    "jupyter": r"SyntaxError: .*\n\s*[%!]+[a-z]",
    "asyncio": r"SyntaxError: .*'(await|async for|async with)' outside|\w+: .*(event loop|stack switching)|"
    r"(Runtime|NotImplemented)Error: .*\n.*\basyncio\.",
    "array_truth": r"ValueError: The truth value of an? (empty )?array",
    "indent_missing": r"IndentationError: expected an indented block",
    "indent": r"IndentationError|TabError",
    "elif": r"SyntaxError: .*\n\s*else\s+if\b",
    "keyword": r"SyntaxError: .*\n\s*(?P<name>lambda|in|del|is|as|class|global|pass)\s*=",
    "return": r"SyntaxError: 'return' outside",
    "space": r"SyntaxError: invalid non-printable character",
    "colon": r"SyntaxError: expected ':'",
    "bracket": r"SyntaxError: (.* was never closed|unmatched|closing parenthesis)",
    "quote": r"SyntaxError: unterminated",
    "character": r"SyntaxError: invalid character '(?P<character>.)'",
    "equals": r"SyntaxError: .*'=='",
    "print": r"SyntaxError: Missing parentheses in call to 'print'",
    "hidden": r"TypeError: .* is not callable\n.*\b(?P<name>max|min|sum|len|abs|round|range|list)\(",
    "square_brackets": r"TypeError: '(list|tuple)' object is not callable",
    "times": r"SyntaxError: invalid decimal literal|TypeError: '(int|float|Fraction)' object is not callable",
    "syntax": r"SyntaxError",
    "name": r"NameError: name '(?P<name>\w+)'",
    "local": r"UnboundLocalError: .*?'(?P<name>\w+)'",
    "module": r"ModuleNotFoundError: .*?'(?P<name>[\w.]+)'",
    "none": r"(Type|Attribute)Error: .*NoneType",
    "ellipsis": r"TypeError: .*'ellipsis'",
    "range": r"TypeError: 'int' object is not iterable\n.*\bfor\b",
    "two_indices": r"TypeError: (list|tuple) indices must be integers or slices, not tuple",
    "text_comma": r"ValueError: could not convert string to float: '-?\d+,\d+'",
    "shapes": r"ValueError: (matmul|shapes .* not aligned|operands could not be broadcast)",
    "power": r"TypeError: unsupported operand type\(s\) for \^",
    "text": r"TypeError: (can only concatenate str|(unsupported operand|.* not supported between).*'str')",
    "sequence": r"TypeError: (can't multiply sequence|can only concatenate|"
    r"(unsupported operand|.* not supported between).*'(list|tuple)')",
    "frozen": r"FrozenInstanceError|TypeError: 'tuple' object does not support item assignment",
    "arguments": r"TypeError: (?P<name>[\w.]+)\(\) (missing|takes)",
    "integer": r"TypeError: ('float' object cannot be interpreted as an integer|.* indices must be integers)",
    "index": r"IndexError",
    "key": r"KeyError",
    "attribute": r"AttributeError: .* has no attribute '(?P<name>\w+)'",
    "zero": r"ZeroDivisionError",
    "domain": r"ValueError: (math domain error|expected a (positive|nonnegative) input)",
    "recursion": r"RecursionError",
    "unwritten": r"NotImplementedError",
}


def hint_for(error: BaseException, code: str) -> str:
    """A decimal comma comes first, because its error shows far from it."""
    is_about_values = isinstance(error, TypeError | ValueError | AssertionError) or "leading zeros" in str(
        error
    )
    if is_about_values and (comma := decimal_comma(code)):
        return comma
    if isinstance(error, FileNotFoundError):
        nearest = ", ".join(nearest_files(error))
        return word(
            "hint_nearest_files" if nearest else "hint_file", name=missing_path(error), nearest=nearest
        )
    line = "".join(code.splitlines()[line_of(error, word("cell")) - 1 :][:1])
    said = f"{type(error).__name__}: {error}\n{line}"
    for key, pattern in RULES.items():
        if found := re.match(pattern, said):
            return word(f"hint_{key}", **found.groupdict())
    return ""


def caret(code: str) -> str:
    is_there = any(isinstance(node, ast.BitXor) for node in ast.walk(ast.parse(code)))
    return word("hint_power") if is_there else ""


def decimal_comma(code: str) -> str:
    """In `rate = 0,4` Python sees a pair. In `0,05` it sees a fault."""
    lines = code.splitlines()
    try:
        tree = ast.parse(code)
    except SyntaxError as error:
        found = re.search(r"(\d+),(0\d+)", error.text or "")
        return word("hint_comma", line=error.lineno, whole=found[1], decimals=found[2]) if found else ""
    for node in ast.walk(tree):
        is_one_target = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)
        pair = (
            getattr(node, "value", None)
            if is_one_target or isinstance(node, ast.AugAssign | ast.Return)
            else None
        )
        if isinstance(pair, ast.Tuple) and pair.col_offset == pair.elts[0].col_offset:  # It has no brackets.
            for left, right in pairwise(pair.elts):
                line, at = lines[right.lineno - 1].encode(), right.col_offset
                whole, decimals = re.search(rb"(?<![\w.])(\d+),$", line[:at]), re.match(rb"\d+", line[at:])
                if whole and decimals and left.end_lineno == right.lineno:
                    return word(
                        "hint_comma", line=right.lineno, whole=int(whole[1]), decimals=decimals[0].decode()
                    )
    return ""
