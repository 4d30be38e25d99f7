"""Synthetic strokes for the pad: the course's digits by an unsteady hand, and the data's images filled in."""

from itertools import groupby, pairwise
from random import Random

from lesson_core.data.digits import FULL, SIDE, Digit
from lesson_core.figures.digits.strokes import DIGITS
from lesson_core.kit import Pad

from .reader import Figure

Drawing = list[list[tuple[int, int]]]


def written(digit: int, random: Random, size: int | None = None) -> Drawing:
    """Anywhere on the pad, with its own size, width, slant and wobble."""
    scale = (size or random.randint(25, 80)) / 100
    width, slant = random.uniform(0.75, 1.15), random.uniform(-0.08, 0.2)
    across, down = (random.uniform(50 * scale, 99 - 50 * scale) for _ in "xy")

    def moved(x: float, y: float) -> complex:
        x, y = x - 50 + random.uniform(-3, 3), y - 50 + random.uniform(-3, 3)
        return complex(across + scale * (width * x - slant * y), down + scale * y)

    drawing = []
    for stroke in Pad("").read(DIGITS[digit]):
        corners = [moved(x, y) for x, y in stroke]
        points = [a + (b - a) * third / 3 for a, b in pairwise(corners) for third in range(3)] + corners[-1:]
        drawing.append([(round(at.real), round(at.imag)) for at in points])
    return drawing


def filled_in(digit: Digit, random: Random) -> Drawing:
    """Enlarge the image to any size and place, and cover its ink with one stroke for each row of the pad."""
    size = random.randint(24, 99)
    left, top = random.randint(0, 99 - size), random.randint(0, 99 - size)

    def blend(at: int) -> list[tuple[int, float]]:
        """The two pixels between which this place falls, with their shares."""
        place = min(max((at + 0.5) * SIDE / size - 0.5, 0), SIDE - 1.001)
        return [(int(place), 1 - place % 1), (int(place) + 1, place % 1)]

    blends, drawing = [blend(at) for at in range(size)], []
    for y, rows in enumerate(blends):
        line = [sum(share * digit.pixels[SIDE * i + j] for i, share in rows) for j in range(SIDE)]
        inked = [
            (x, sum(share * line[j] for j, share in columns) > 0.45 * FULL)
            for x, columns in enumerate(blends)
        ]
        for has_ink, run in groupby(inked, key=lambda pair: pair[1]):
            xs = [x for x, _ in run]
            drawing += [[(left + xs[0], top + y), (left + xs[-1], top + y)]] if has_ink else []
    return drawing


def on_the_pad(figure: Figure, x: float, y: float) -> tuple[float, float]:
    """Give the place of that point in the window."""
    box = figure.root.locator(".lesson-pad svg").bounding_box()
    assert box
    return box["x"] + box["width"] * (x + 0.5) / 100, box["y"] + box["height"] * (y + 0.5) / 100


def draw(figure: Figure, drawing: Drawing, *, lifts: bool = True) -> None:
    """With the mouse."""
    page, (left, top), (right, bottom) = figure.page, on_the_pad(figure, 0, 0), on_the_pad(figure, 100, 100)
    for stroke in drawing:
        for rank, (x, y) in enumerate(stroke):
            page.mouse.move(left + (right - left) * x / 100, top + (bottom - top) * y / 100)
            if not rank:
                page.mouse.down()
        if lifts:
            page.mouse.up()
