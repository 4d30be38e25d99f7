"""A function of one or two numbers, as the lines that draw it."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from math import isfinite

from .french import Number
from .scale import Scale

Spot = tuple[float, float]
Node = tuple[int, int]
Edge = tuple[Node, Node]
SAMPLES, HALVINGS = 100, 30


def branches(f: Callable[[float], Number], xs: Scale, ys: Scale) -> list[list[Spot]]:
    """The graph of f where it is defined. A leap right over the plot is left open."""
    lowest, highest = (-1e300, 1e300) if ys.log else (ys.value(-1000), ys.value(1000))

    def height(x: float) -> float | None:
        try:
            y = f(x)
            return None if isinstance(y, complex) or not isfinite(y) else max(lowest, min(highest, float(y)))
        except (ArithmeticError, ValueError):
            return None

    samples = [(x, height(x)) for x in (xs.value(step / SAMPLES) for step in range(SAMPLES + 1))]
    if all(y is None for _, y in samples):
        f(samples[SAMPLES // 3][0])  # Defined nowhere: if that is a fault in f, its author must see it.
    for (a, at_a), (b, at_b) in list(pairwise(samples)):
        if (at_a is None) != (at_b is None):
            samples += approach(height, *((b, a) if at_a is None else (a, b)))

    found: list[list[Spot]] = [[]]
    for x, y in sorted(samples, key=lambda sample: sample[0]):
        before = found[-1][-1][1] if found[-1] else None
        if y is None or (before is not None and min(y, before) < ys.low and max(y, before) > ys.high):
            found.append([])
        if y is not None:
            found[-1].append((x, y))
    return [branch for branch in found if branch]


def approach(height: Callable[[float], float | None], inside: float, outside: float) -> Iterator[Spot]:
    """Points ever closer to where the function stops being defined."""
    for _ in range(HALVINGS):
        middle = (inside + outside) / 2
        if (y := height(middle)) is None:
            outside = middle
        else:
            yield (inside := middle), y


def level_lines(values: Sequence[Sequence[float]], level: float) -> list[list[Spot]]:
    """Marching squares. `values[j][i]` is at the node (i, j), and so are the points that come back."""

    def above(node: Node) -> float:
        return values[node[1]][node[0]] - level

    def crossing(edge: Edge) -> Spot:
        (i, j), (k, m) = edge
        share = above(edge[0]) / (above(edge[0]) - above(edge[1]))
        return i + share * (k - i), j + share * (m - j)

    neighbours: dict[Edge, list[Edge]] = {}
    for j, (row, next_row) in enumerate(pairwise(values)):
        for i in range(len(row) - 1):
            if (row[i] > level) == (row[i + 1] > level) == (next_row[i] > level) == (next_row[i + 1] > level):
                continue
            corners = [(i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1), (i, j)]
            cut = [(min(a, b), max(a, b)) for a, b in pairwise(corners) if (above(a) > 0) != (above(b) > 0)]
            if len(cut) == 4 and (sum(map(above, corners[:4])) > 0) != (above(corners[0]) > 0):
                cut = [*cut[1:], cut[0]]  # A saddle: its middle says which corners are joined.
            for one, other in zip(cut[::2], cut[1::2], strict=True):
                neighbours.setdefault(one, []).append(other)
                neighbours.setdefault(other, []).append(one)
    return [list(map(crossing, chain)) for chain in chains(neighbours)]


def chains(neighbours: dict[Edge, list[Edge]]) -> Iterator[list[Edge]]:
    """The open ones first, from one of their ends; what is left is loops."""
    for start in sorted(neighbours, key=lambda edge: len(neighbours[edge])):
        chain = [start]
        while neighbours[chain[-1]]:
            chain.append(neighbours[chain[-1]].pop())
            neighbours[chain[-1]].remove(chain[-2])
        if len(chain) > 1:
            yield chain
