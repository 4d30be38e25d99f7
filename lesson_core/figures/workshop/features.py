"""What the network is told of a point: its coordinates, or numbers made from them."""

from collections.abc import Callable, Iterable, Sequence
from math import pi, sin
from typing import NamedTuple

from ...kit import Maths


class Feature(NamedTuple):
    """`source` is the same function, for the export."""

    label: Maths
    source: str
    value: Callable[[float, float], float]


def wave(x: float) -> float:
    return round(sin(pi * x), 6)  # The last digit of sin depends on the machine.


FEATURES = {
    "x1": Feature(Maths("$x_1$"), "x1", lambda x1, x2: x1),
    "x2": Feature(Maths("$x_2$"), "x2", lambda x1, x2: x2),
    "square1": Feature(Maths("$x_1^2$"), "x1 * x1", lambda x1, x2: x1 * x1),
    "square2": Feature(Maths("$x_2^2$"), "x2 * x2", lambda x1, x2: x2 * x2),
    "product": Feature(Maths("$x_1x_2$"), "x1 * x2", lambda x1, x2: x1 * x2),
    "sine1": Feature(Maths(r"$\sin\,πx_1$"), "round(sin(pi * x1), 6)", lambda x1, x2: wave(x1)),
    "sine2": Feature(Maths(r"$\sin\,πx_2$"), "round(sin(pi * x2), 6)", lambda x1, x2: wave(x2)),
}
COORDINATES = ("x1", "x2")


def inputs_at(points: Iterable[Sequence[float]], names: Sequence[str]) -> list[tuple[float, ...]]:
    return [tuple([FEATURES[name].value(x1, x2) for name in names]) for x1, x2 in points]
