"""Turn what a pen has drawn into an image like those of the data, wherever it is and whatever its size.

The data's digits were brought to 32 pixels high, with a thick line. Then each block of 4 × 4 was counted.
"""

from collections.abc import Sequence
from itertools import pairwise

from ..data.digits import SIDE

Stroke = Sequence[tuple[float, float]]
Pixels = set[tuple[int, int]]
"""Those that hold ink, as (x, y). The y go down."""

BLOCK = 4
FINE = SIDE * BLOCK
HEIGHT, WIDTH = 27, 17
"""The size of the digit in fine pixels, before its line is thickened."""
MOST_SQUEEZE = 2
"""A wide digit is made narrower, as those of the data were. A narrow one, such as a 1, is left as it is."""
ENOUGH_INK = 0.3
"""As a share of the square that holds the digit. It is the data's mean."""
THICKEST = 4
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
CORNERS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


def normalised(strokes: Sequence[Stroke]) -> list[list[int]]:
    """Give 8 rows of 8 pixels, each from 0 to 16."""
    if not any(strokes):
        return [[0] * SIDE for _ in range(SIDE)]
    return counted(thickened(traced(resized(strokes))))


def resized(strokes: Sequence[Stroke]) -> list[Stroke]:
    """Bring the drawing to the usual size."""
    xs, ys = zip(*(at for stroke in strokes for at in stroke), strict=True)
    left, top, width, height = min(xs), min(ys), max(xs) - min(xs) or 1, max(ys) - min(ys) or 1
    down = min(HEIGHT / height, MOST_SQUEEZE * WIDTH / width)
    across = min(down, WIDTH / width)
    return [[((x - left) * across, (y - top) * down) for x, y in stroke] for stroke in strokes]


def traced(strokes: Sequence[Stroke]) -> Pixels:
    """Follow each stroke with a line one pixel wide."""
    ink = {(round(x), round(y)) for stroke in strokes for x, y in stroke}
    for stroke in strokes:
        for (x0, y0), (x1, y1) in pairwise(stroke):
            steps = int(abs(x1 - x0) + abs(y1 - y0)) + 1
            ink.update(
                (round(x0 + (x1 - x0) * k / steps), round(y0 + (y1 - y0) * k / steps))
                for k in range(1, steps)
            )
    return ink


def thickened(ink: Pixels) -> Pixels:
    """Spread the ink by one pixel at a time, until there is as much as in the data."""
    edge = ink
    for spread in range(THICKEST):
        if len(ink) >= ENOUGH_INK * (HEIGHT + 1 + 2 * spread) ** 2:
            break
        around = SIDES if spread % 2 else SIDES + CORNERS  # In turn, which makes the pen's tip round.
        edge = {(x + dx, y + dy) for x, y in edge for dx, dy in around} - ink
        ink = ink | edge
    return ink


def counted(ink: Pixels) -> list[list[int]]:
    """Fit the ink in the middle of a square of 32 × 32, and count it in each block."""
    xs, ys = zip(*ink, strict=True)
    step = (max(max(xs) - min(xs), max(ys) - min(ys)) + 1) / FINE

    def samples(low: int, high: int) -> list[int]:
        return [round((low + high) / 2 + (rank - (FINE - 1) / 2) * step) for rank in range(FINE)]

    columns, image = samples(min(xs), max(xs)), [[0] * SIDE for _ in range(SIDE)]
    for i, y in enumerate(samples(min(ys), max(ys))):
        for j, x in enumerate(columns):
            if (x, y) in ink:
                image[i // BLOCK][j // BLOCK] += 1
    return image
