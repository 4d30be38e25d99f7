"""Once we know which ReLU units are on, a network is an affine map."""

from collections.abc import Sequence

from .network import Network
from .vectors import Number, is_exact

Pattern = tuple[tuple[bool, ...], ...]
"""For each ReLU layer, which of its units are on."""


def pattern_at(network: Network, x: Sequence[Number]) -> Pattern:
    """Which units are on at x. A pre-activation of exactly 0 is off."""
    pattern = []
    for layer, step in zip(network.layers, network.forward(x), strict=True):
        if layer.activation == "relu":
            pattern.append(tuple(z > 0 for z in step.z))
    return tuple(pattern)


MOST_CELLS = 20_000
"""Pieces and regions multiply with depth: past this many, we refuse rather than hang."""

MARGIN = 1e-12
"""In floats, the relative size under which a difference is only rounding."""


def rounding_margin(network: Network, *points: Sequence[Number]) -> Number:
    """MARGIN if there is a float anywhere; none at all with fractions."""
    return 0 if is_exact(*points, *(layer.biases for layer in network.layers)) else MARGIN


def require_piecewise_affine(network: Network) -> None:
    """Sigmoid and tanh are curved everywhere: they have neither pieces nor regions."""
    for rank, layer in enumerate(network.layers, start=1):
        if layer.activation not in ("relu", "identity"):
            raise ValueError(f"layer {rank}: expected relu or identity, got {layer.activation}")


def require_few(count: int, what: str) -> None:
    if count > MOST_CELLS:
        raise ValueError(f"expected at most {MOST_CELLS} {what}, got more")
