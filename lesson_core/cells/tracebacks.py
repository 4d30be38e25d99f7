"""Errors, told with the reader's own lines and no others."""

import ast
import linecache
import traceback

from ..words import word
from .output import MOST_CHARACTERS

MOST_FRAMES = 10


def parsed(code: str, filename: str) -> ast.Module:
    """From now on, tracebacks can quote this code."""
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    return ast.parse(code, filename)


def kept_apart(filename: str) -> str:
    """Give the code just parsed a name of its own, so that it is still quoted once another cell has run."""
    name = f"{filename} {len(linecache.cache)}"
    linecache.cache[name] = linecache.cache[filename]
    return name


def frames_in(filename: str, error: BaseException) -> list[traceback.FrameSummary]:
    frames = traceback.extract_tb(error.__traceback__)
    return [
        traceback.FrameSummary(filename, frame.lineno, frame.name, line=frame.line)
        if frame.filename != filename
        else frame
        for frame in frames
        if frame.filename.startswith(filename)
    ]


def line_of(error: BaseException, filename: str) -> int:
    frames = frames_in(filename, error)
    return (frames[-1].lineno if frames else getattr(error, "lineno", 1)) or 1


def own_traceback(error: BaseException) -> str:
    frames = frames_in(word("cell"), error)[-MOST_FRAMES:]
    lines = traceback.format_list(frames) + traceback.format_exception_only(error)
    return (word("error") + "\n" + "".join(lines))[:MOST_CHARACTERS].encode(errors="replace").decode()
