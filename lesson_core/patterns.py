"""Once we know which ReLU units are on, a network is an affine map."""

from collections.abc import Sequence
from typing import NamedTuple

from .network import Network
from .polygons import Polygon
from .vectors import Matrix, Number, Vector, is_exact

Pattern = tuple[tuple[bool, ...], ...]
"""For each ReLU layer, which of its units are on."""


class Piece(NamedTuple):
    """A straight piece: its two ends, the outputs there, and the (layer, unit) pairs that end it."""

    start: Vector
    end: Vector
    start_output: Vector
    end_output: Vector
    switches: tuple[tuple[int, int], ...]


class Patch(NamedTuple):
    """A region under construction. Each unit is a row (a, b, c), which stands for ax + by + c."""

    polygon: Polygon
    pattern: Pattern
    rows: Matrix  # What the last layer seen gives.
    history: tuple[Matrix, ...]  # The pre-activations of every layer seen.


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


def has_floats(network: Network, *points: Sequence[Number]) -> bool:
    """Whether a float stands anywhere in the network or the points, so that results will be rounded."""
    return not is_exact(*points, *(layer.biases for layer in network.layers))


def require_piecewise_affine(network: Network) -> None:
    """Sigmoid and tanh are curved everywhere: they have neither pieces nor regions."""
    for rank, layer in enumerate(network.layers, start=1):
        if layer.activation not in ("relu", "identity"):
            raise ValueError(f"layer {rank}: expected relu or identity, got {layer.activation}")


def require_few(count: int, what: str) -> None:
    if count > MOST_CELLS:
        raise ValueError(f"expected at most {MOST_CELLS} {what}, got more")
