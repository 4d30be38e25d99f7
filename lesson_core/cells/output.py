"""What a program prints and draws, passed on as it comes."""

import io
from collections.abc import Callable

MOST_CHARACTERS, MOST_PLOTS = 10_000, 20

Piece = dict[str, str]
"""Some `text`, or a `plot` as HTML."""


class OutputFull(BaseException):
    """Not an Exception, so that the reader's own `except Exception` does not swallow it."""


class Output(io.TextIOBase):
    def __init__(self, listener: Callable[[Piece], object]) -> None:
        self.pieces: list[Piece] = []
        self._listener, self._characters, self._plots = listener, 0, 0

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        room = max(0, MOST_CHARACTERS - self._characters)
        self._characters += len(text)
        self.add(text[:room])
        if len(text) > room:
            raise OutputFull
        return len(text)

    def add(self, text: str) -> None:
        """Whatever room is left."""
        if not text:
            return
        text = text.encode(errors="replace").decode()  # A lone surrogate could not go into a page.
        self._listener({"text": text})
        if not (self.pieces and "text" in self.pieces[-1]):
            self.pieces.append({"text": ""})
        self.pieces[-1]["text"] += text

    def draw(self, html: str) -> None:
        """The kit's `show` calls this."""
        self._plots += 1
        if self._plots > MOST_PLOTS:
            raise OutputFull
        self.pieces.append({"plot": html})
        self._listener({"plot": html})
