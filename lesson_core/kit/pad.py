"""A square in which the reader draws, with a finger or a mouse."""

from collections.abc import Mapping, Sequence
from typing import Any

from .controls import Hidden

Strokes = tuple[tuple[tuple[int, int], ...], ...]
MOST_POINTS = 500


class Pad(Hidden):
    """The figure gets the strokes. Each is a list of (x, y), from (0, 0) at the top left to (99, 99).

    As text, a point is four digits, xxyy, and a dash parts two strokes.
    To start a stroke also sets the controls in `sets`.
    """

    def __init__(self, label: str, default: str = "", *, sets: Mapping[str, str] = {}) -> None:
        super().__init__(r"(\d{4})+(-(\d{4})+)*", limit=4 * MOST_POINTS)
        self.label, self.sets, self.default = label, dict(sets), self.read(default)

    def read(self, text: str) -> Strokes:
        return tuple(
            tuple([(int(stroke[i : i + 2]), int(stroke[i + 2 : i + 4])) for i in range(0, len(stroke), 4)])
            for stroke in super().read(text).split("-")
            if stroke
        )

    def write(self, value: Sequence[Sequence[tuple[int, int]]]) -> str:
        return "-".join("".join(f"{x:02}{y:02}" for x, y in stroke) for stroke in value)

    def form(self, value: Strokes) -> dict[str, Any]:
        path = "".join("M" + "L".join(f"{x} {y}" for x, y in stroke) + "h0" for stroke in value)
        return super().form(value) | {"kind": "pad", "path": path, "sets": self.sets}
