"""The fenced Python of a cell, of its tests and of its solution, as it was typed."""

import re

from .blocks import BlockSource
from .records import Code

OPENING_FENCE = re.compile(r"(?P<margin>[ >]*)(?P<fence>`{3,}|~{3,})")
END_OF_A_BLOCK = re.compile(r"^ */{3,} *(?:tests|hint|solution)? *$", re.MULTILINE)


def only_code(source: BlockSource) -> Code | None:
    """The code of a block that holds one fence and nothing else; or None, and a message."""
    block, place, _, lines, problems, is_python = source
    typed = [(text, line.place.down(rank)) for line in lines for rank, text in enumerate(line.typed)]
    not_blank = [rank for rank, (text, _) in enumerate(typed) if text.strip(" >")]
    opening = OPENING_FENCE.match(typed[not_blank[0]][0]) if not_blank else None
    rule = f"a {block.name} block holds one fenced code block and nothing else"
    if not opening or block.argument:
        problems.report(place, f"{rule}; put the code in ```")
        return None
    first, last = not_blank[0], not_blank[-1]
    fence, fence_place = opening["fence"], typed[first][1]
    inside = [text for text, _ in typed[first + 1 : last]]
    code = "\n".join(text[len(opening["margin"]) :] for text in inside)
    is_closed = last > first and typed[last][0].strip(" >") == fence
    # A fence left open ends at the next one, and takes the end of its block with it.
    if is_closed and (not END_OF_A_BLOCK.search(code) or is_python(code)):
        return Code(code, fence_place.down(1))
    if any(text.strip(" >") == fence for text in inside):
        problems.report(fence_place, f"{rule}; move the text out")
    else:
        mend = f"end the code with {fence}, before the `{'/' * block.slashes}`"
        problems.report(fence_place, f"this code fence is never closed; {mend}")
    return None


def code_among_prose(source: BlockSource) -> Code | None:
    """The code of a block that holds one fence, and may explain it; or None, and a message."""
    fenced = [line for line in source.lines if line.typed and OPENING_FENCE.match(line.typed[0])]
    if len(fenced) != 1:
        cause = f"a cell's solution needs one fenced code block, and has {len(fenced)}"
        source.problems.report(source.place, f"{cause}; put the whole program in one ```")
        return None
    return only_code(source._replace(lines=fenced))
