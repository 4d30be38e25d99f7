"""1,797 handwritten digits of 8 × 8 pixels (Alpaydin and Kaynak, 1998; CC BY 4.0)."""

from functools import cache
from typing import NamedTuple

from . import text_of

SIDE, FULL = 8, 16
"""A pixel counts the ink in a block of 4 × 4, so it goes from 0 to FULL."""
TRAINING, VALIDATION = 1000, 300
"""How many images each has, from the start of the file. The last 497 are for the test."""


class Digit(NamedTuple):
    """The `pixels` go row after row, from the top left corner."""

    pixels: tuple[int, ...]
    label: int

    @property
    def inputs(self) -> list[float]:
        """The pixels as a network gets them, from 0 to 1."""
        return [pixel / FULL for pixel in self.pixels]

    @property
    def image(self) -> list[list[float]]:
        """The same, as rows."""
        inputs = self.inputs
        return [inputs[start : start + SIDE] for start in range(0, len(inputs), SIDE)]


@cache
def all_digits() -> list[Digit]:
    rows = (tuple(map(int, line.split(","))) for line in text_of("digits.csv").splitlines())
    return [Digit(row[:-1], row[-1]) for row in rows]


def for_training() -> list[Digit]:
    return all_digits()[:TRAINING]


def for_validation() -> list[Digit]:
    return all_digits()[TRAINING : TRAINING + VALIDATION]


def for_test() -> list[Digit]:
    return all_digits()[TRAINING + VALIDATION :]
