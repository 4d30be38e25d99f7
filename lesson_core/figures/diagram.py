"""A network as nodes and links, layer after layer. The lessons and the workshop both draw theirs here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..kit import Plot, Point
from ..network import Network
from ..vectors import Number

THICKEST = 4
"""The width of the heaviest links, in pixels."""


class Link(NamedTuple):
    """The weight by which `unit`, in that `layer`, multiplies its input number `source`."""

    layer: int
    unit: int
    source: int
    weight: Number
    start: Point
    end: Point


class Diagram:
    """`columns[0]` holds the places of the inputs, and each next column those of a layer's units.

    The columns spread between the two ends of `across`, in a plot that is 100 wide and 100 high.
    Their nodes are `gap` apart, around the height `middle`.
    """

    def __init__(
        self, sizes: Sequence[int], plot: Plot, across: tuple[float, float], gap: float, middle: float = 50
    ) -> None:
        self.plot = plot
        left, right = across
        self.columns: list[list[Point]] = []
        for rank, size in enumerate(sizes):
            x = left + (right - left) * rank / (len(sizes) - 1)
            self.columns.append([(x, middle + gap * ((size - 1) / 2 - unit)) for unit in range(size)])

    def links(self, network: Network) -> Iterator[Link]:
        for layer, dense in enumerate(network.layers):
            for unit, end in enumerate(self.columns[layer + 1]):
                for source, start in enumerate(self.columns[layer]):
                    yield Link(layer, unit, source, dense.weights[unit][source], start, end)

    def draw_weights(self, network: Network) -> None:
        """A link is blue if its weight is positive, and orange and dashed if not. A large weight is thick.

        A weight of 0 has no link.
        """
        alike: dict[tuple[bool, int], list[tuple[Point, Point]]] = {}
        for link in (link for link in self.links(network) if link.weight):
            size = min(6, round(4 * abs(float(link.weight)) ** 0.6))
            alike.setdefault((link.weight > 0, size), []).append((link.start, link.end))
        for size in range(7):
            width = max(0.4, THICKEST * (size / 6) ** 1.6)
            self.plot.line(*alike.get((True, size), []), width=round(width, 2))
            self.plot.line(
                *alike.get((False, size), []), width=round(width, 2), tone="orange", stroke="dashed"
            )


def blank(height: int, *, title: str = "", narrow: bool = False) -> Plot:
    return Plot((0, 100), (0, 100), height=height, axes=False, title=title, narrow=narrow)
