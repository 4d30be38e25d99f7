"""Once we know which ReLU units are on, a network is an affine map."""

from collections.abc import Sequence

from .network import Network
from .vectors import Number, is_exact

Pattern = tuple[tuple[bool, ...], ...]
"""For each ReLU layer, which of its units are on."""

MOST_CELLS = 20_000
"""Pieces and regions multiply with depth: past this many, we refuse rather than hang."""


def rounding_margin(network: Network, *points: Sequence[Number]) -> Number:
    """The relative size under which a difference is only rounding: none at all with fractions."""
    return 0 if is_exact(*points, *(layer.biases for layer in network.layers)) else 1e-12


def require_piecewise_affine(network: Network) -> None:
    """Sigmoid and tanh are curved everywhere: they have neither pieces nor regions."""
    for rank, layer in enumerate(network.layers, start=1):
        if layer.activation not in ("relu", "identity"):
            raise ValueError(f"layer {rank}: expected relu or identity, got {layer.activation}")


def require_few(cells: Sequence[object], what: str) -> None:
    if len(cells) > MOST_CELLS:
        raise ValueError(f"expected at most {MOST_CELLS} {what}, got more")


def pattern_at(network: Network, x: Sequence[Number]) -> Pattern:
    """Which units are on at x. A pre-activation of exactly 0 is off."""
    steps = zip(network.layers, network.forward(x), strict=True)
    return tuple(tuple(z > 0 for z in step.z) for layer, step in steps if layer.activation == "relu")
