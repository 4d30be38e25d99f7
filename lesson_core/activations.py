"""The non-linearities, each beside its derivative."""

from collections.abc import Callable
from typing import NamedTuple

from .exponential import exp_minus
from .vectors import Number


def relu(z: Number) -> Number:
    """max(0, z), of the same type as z."""
    return z if z > 0 else z - z


def sigmoid(z: Number) -> float:
    """The logistic function 1 / (1 + e⁻ᶻ)."""
    if z >= 0:
        return 1.0 / (1.0 + exp_minus(float(z)))
    e_z = exp_minus(-float(z))  # e⁻ᶻ could overflow here, so top and bottom are multiplied by eᶻ.
    return e_z / (1.0 + e_z)


def tanh(z: Number) -> float:
    """The hyperbolic tangent (1 − e⁻²ᶻ) / (1 + e⁻²ᶻ)."""
    if z >= 0:
        e_minus_2z = exp_minus(2.0 * float(z))
        return (1.0 - e_minus_2z) / (1.0 + e_minus_2z)
    e_2z = exp_minus(-2.0 * float(z))  # Likewise, by e²ᶻ.
    return (e_2z - 1.0) / (1.0 + e_2z)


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
