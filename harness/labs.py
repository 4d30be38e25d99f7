"""The cells of our lessons, read from their Markdown."""

import re
from typing import NamedTuple

from .sites import ROOT

CELL = re.compile(r"(?ms)^/// python\n(.*?)^///$")
CODE = r"```python\n(.*?)```"


class Written(NamedTuple):
    """A cell that is no exercise has no tests, and is its own solution."""

    share: str
    code: str
    tests: str
    solution: str


def cells_of(lesson: str) -> list[Written]:
    """`lesson` is its file's name, without the suffix."""

    def found(pattern: str, block: str) -> str:
        match = re.search(pattern, block, re.DOTALL)
        return match[1] if match else ""

    blocks = CELL.findall((ROOT / f"docs/lecons/{lesson}.md").read_text(encoding="utf-8"))
    return [
        Written(
            found(r"\A +share: (\w+)", block),
            found(CODE, block),
            found("//// tests\n" + CODE, block),
            found("//// solution\n" + CODE, block) or found(CODE, block),
        )
        for block in blocks
    ]
