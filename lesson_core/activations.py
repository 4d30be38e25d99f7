"""The non-linearities, each beside its derivative."""

from collections.abc import Callable
from math import ldexp
from typing import NamedTuple

from .vectors import Number

LN2 = 0.6931471805599453


def exp_minus(x: float) -> float:
    """e⁻ˣ for x ≥ 0, from + − × ÷ alone.

    The last digit of math.exp depends on the machine, and training amplifies last digits:
    with it, a seed would not replay the same run in the browser.
    """
    if x > 745.0:  # Smaller than the smallest float.
        return 0.0
    halvings = int(x / LN2 + 0.5)
    r = halvings * LN2 - x  # e⁻ˣ = eʳ / 2^halvings, with r small enough for a Padé approximant.
    square = r * r
    even = 30240.0 + square * (3360.0 + square * 30.0)
    odd = r * (15120.0 + square * (420.0 + square))
    return ldexp((even + odd) / (even - odd), -halvings)


def relu(z: Number) -> Number:
    """max(0, z), of the same type as z."""
    return z if z > 0 else z - z


def sigmoid(z: Number) -> float:
    """The logistic function 1 / (1 + e⁻ᶻ)."""
    small = exp_minus(abs(float(z)))
    return (1.0 if z >= 0 else small) / (1.0 + small)


def tanh(z: Number) -> float:
    """The hyperbolic tangent."""
    small = exp_minus(2.0 * abs(float(z)))
    return (1.0 - small if z >= 0 else small - 1.0) / (1.0 + small)


class Activation(NamedTuple):
    """σ, and σ′(z) written in terms of h = σ(z), which the forward pass already holds."""

    apply: Callable[[Number], Number]
    slope: Callable[[Number], Number]


ACTIVATIONS = {
    "identity": Activation(lambda z: z, lambda h: 1),
    "relu": Activation(relu, lambda h: 1 if h > 0 else 0),
    "sigmoid": Activation(sigmoid, lambda h: h * (1 - h)),
    "tanh": Activation(tanh, lambda h: 1 - h * h),
}
