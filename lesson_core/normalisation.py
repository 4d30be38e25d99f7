"""Layer normalisation: whatever the size of what a layer receives, the next one gets numbers of size 1."""

from collections.abc import Iterable
from math import fsum, sqrt

from .vectors import Number, number, vector


def layer_norm(values: Iterable[Number], epsilon: Number = 1e-5) -> tuple[float, ...]:
    """Take away their mean, then divide by their standard deviation. There is no gain and no bias.

    `epsilon` is added to the variance, so that equal values give zeros and not a division by zero.
    """
    xs = [float(x) for x in vector(values, "values")]
    if not xs:
        raise ValueError("values: expected at least one number, got none")
    if number(epsilon, "epsilon") < 0:
        raise ValueError(f"epsilon: expected 0 or more, got {epsilon}")
    mean = fsum(xs) / len(xs)
    centred = [x - mean for x in xs]
    variance = fsum([x * x for x in centred]) / len(xs)
    deviation = sqrt(variance + epsilon)
    return tuple([x / deviation for x in centred])
