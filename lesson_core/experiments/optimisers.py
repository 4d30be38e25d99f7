"""Three ways to turn a gradient into a step, and two penalties that add to the gradient.

The parameters are one flat list. `sums` holds their derivatives, added up over a batch of `count` examples.
An optimiser returns the new parameters, and what it wants to remember until the next step.
"""

from collections.abc import Callable, Sequence
from math import sqrt

Values = Sequence[float]
Memory = tuple[Values, ...]
Optimiser = Callable[[Values, Values, int, float, Memory], tuple[Values, Memory]]

KEPT, KEPT_OF_SQUARES, TINY = 0.9, 0.999, 1e-8


def plain(parameters: Values, sums: Values, count: int, rate: float, memory: Memory) -> tuple[Values, Memory]:
    """θ ← θ − η g."""
    scale = rate / count
    return [theta - scale * total for theta, total in zip(parameters, sums, strict=True)], memory


def momentum(
    parameters: Values, sums: Values, count: int, rate: float, memory: Memory, kept: float = KEPT
) -> tuple[Values, Memory]:
    """A ball that rolls: v ← β v + g, then θ ← θ − η v. β is the share of its speed that is `kept`."""
    (speeds,) = memory or ([0.0] * len(parameters),)
    speeds = [kept * v + total / count for v, total in zip(speeds, sums, strict=True)]
    return [theta - rate * v for theta, v in zip(parameters, speeds, strict=True)], (speeds,)


def adam(parameters: Values, sums: Values, count: int, rate: float, memory: Memory) -> tuple[Values, Memory]:
    """Each parameter moves by its recent mean gradient, divided by that gradient's recent size."""
    zeros, gradient = [0.0] * len(parameters), [total / count for total in sums]
    means, squares, (fading, fading_of_squares) = memory or (zeros, zeros, (1.0, 1.0))
    means = [KEPT * m + (1 - KEPT) * g for m, g in zip(means, gradient, strict=True)]
    squares = [
        KEPT_OF_SQUARES * s + (1 - KEPT_OF_SQUARES) * g * g for s, g in zip(squares, gradient, strict=True)
    ]

    # Both averages started from 0, so they are too small by the share that this start still has in them.
    fading, fading_of_squares = fading * KEPT, fading_of_squares * KEPT_OF_SQUARES
    moved = [
        theta - rate * (m / (1 - fading)) / (sqrt(s / (1 - fading_of_squares)) + TINY)
        for theta, m, s in zip(parameters, means, squares, strict=True)
    ]
    return moved, (means, squares, (fading, fading_of_squares))


OPTIMISERS: dict[str, Optimiser] = {"plain": plain, "momentum": momentum, "adam": adam}

PENALTY_SLOPES: dict[str, Callable[[float], float]] = {
    "l1": lambda w: (w > 0) - (w < 0),  # The slope of |w|.
    "l2": lambda w: w,  # The slope of ½ w².
}
