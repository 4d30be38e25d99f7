"""What a program prints and draws, passed on as it comes."""

import io
import re
from collections.abc import Callable
from time import monotonic

MOST_CHARACTERS, MOST_PLOTS = 10_000, 20
MOST_WRITTEN = 2_000_000
"""Counting what is overwritten, so that an endless progress bar is stopped too."""
REDRAW_SECONDS = 0.05
TERMINAL_CODE = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")
ERASE_LINE = re.compile(r"\x1b\[[02]?K")
CURSOR_MOVES = re.compile(rf"(\r|\x08|\n|{TERMINAL_CODE.pattern})")

Chunk = dict[str, str]
"""Some `text`, a `plot` or a `table` as HTML, or the address of a `picture` with its `alt`.

A listener may also get a text `again`, which replaces the last line.
"""


class OutputFull(BaseException):
    """Not an Exception, so that the reader's own `except Exception` does not swallow it."""


class Output(io.TextIOBase):
    """As in a terminal, what follows a carriage return overwrites the line. Colour codes are dropped."""

    def __init__(self, listener: Callable[[Chunk], object]) -> None:
        self.pieces: list[Chunk] = []
        self._listener, self._kept, self._written, self._plots = listener, 0, 0, 0
        self._line, self._column = "", 0
        self._line_passed_on, self._redrawn_at = "", 0.0

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._written += len(text)
        for part in filter(None, CURSOR_MOVES.split(text[:MOST_WRITTEN])):
            self._type(part)
        self._pass_on_line(at_once=False)
        if self._written > MOST_WRITTEN:
            raise OutputFull
        return len(text)

    def finish(self, last_words: str = "") -> None:
        """End the text so far, and add these words even if there is no room left."""
        self._line += last_words
        self._pass_on_line(at_once=True)
        if self._line:
            if not (self.pieces and "text" in self.pieces[-1]):
                self.pieces.append({"text": ""})
            self.pieces[-1]["text"] += self._line
        self._kept += len(self._line)
        self._line, self._column, self._line_passed_on = "", 0, ""

    def show(self, chunk: Chunk) -> None:
        """Add something other than text. `display` and the kit's `show` find this on sys.stdout."""
        self._plots += 1
        if self._plots > MOST_PLOTS:
            raise OutputFull
        self.finish()
        self.pieces.append(chunk)
        self._listener(chunk)

    def _type(self, part: str) -> None:
        """Take one move of the cursor, or some characters."""
        room = max(0, MOST_CHARACTERS - self._kept - self._column)
        if part in ("\r", "\b"):
            self._column = 0 if part == "\r" else max(0, self._column - 1)
        elif ERASE_LINE.fullmatch(part):
            self._line = " " * self._column if "2" in part else self._line[: self._column]
        elif part == "\n" and room:
            self.finish("\n")
        elif not TERMINAL_CODE.fullmatch(part):
            shown = part[:room].encode(errors="replace").decode()  # A page cannot hold a lone surrogate.
            end = self._column + len(shown)
            self._line, self._column = self._line[: self._column] + shown + self._line[end:], end
            if len(part) > room:
                raise OutputFull

    def _pass_on_line(self, *, at_once: bool) -> None:
        """Tell the listener what is new in the last line. One that is overwritten can wait a moment."""
        if self._line.startswith(self._line_passed_on):
            if news := self._line.removeprefix(self._line_passed_on):
                self._listener({"text": news})
        elif at_once or monotonic() > self._redrawn_at + REDRAW_SECONDS:
            self._listener({"text": self._line, "again": "yes"})
            self._redrawn_at = monotonic()
        else:
            return
        self._line_passed_on = self._line
