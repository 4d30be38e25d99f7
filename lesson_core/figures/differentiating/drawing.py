"""Draw a graph from its inputs, at the top, down to its result; and follow the derivative back up."""

from collections.abc import Collection, Iterable, Mapping

from ...autodiff import Value
from ...kit import Plot, Point, factor, french, scientific
from ...vectors import Number
from .expression import Graph

ROW, TALLEST = 72, 410
"""Pixels. The rows of a long calculation move closer."""
BOW = 0.07
"""How far an edge bends, as a share of the drawing's width, to pass a row or its own twin."""

Derivatives = dict[Value, Number]


def brief(number: Number) -> str:
    """Write it with few enough digits to fit in a node."""
    size = abs(float(number))
    if size and not 0.001 <= size < 10**4:
        return scientific(number, 0)
    return french(number, 5 if size < 0.1 else 3 if size < 10 else 1)


def sent_back(graph: Graph, speakers: Iterable[Value], *, overwrites: bool = False) -> Derivatives:
    """What each node has received, once these have spoken in turn. This is `backward`, stopped on the way."""
    received: Derivatives = {graph.root: 1}
    for node in speakers:
        for parent, slope in node.parents:
            earlier = 0 if overwrites else received.get(parent, 0)
            received[parent] = earlier + slope * received.get(node, 0)
    return received


def what_it_sends(graph: Graph, node: Value, received: Derivatives) -> list[str]:
    """One line for each of its parents."""
    own = received.get(node, 0)
    return [
        f"Vers « {graph.labels[parent]} » : {factor(own, 4)} × {factor(slope, 4)} = {brief(own * slope)}"
        for parent, slope in node.parents
        if parent in graph.labels
    ]


def places(graph: Graph) -> dict[Value, Point]:
    """A node goes one row above the highest of its users, and as near to them as its neighbours let it."""
    heights, users = {graph.root: 0}, dict[Value, list[Value]]()
    for node in reversed(graph.operations):
        for parent in (parent for parent, _ in node.parents if parent in graph.labels):
            heights[parent] = max(heights.get(parent, 0), heights[node] + 1)
            users.setdefault(parent, []).append(node)
    placed: dict[Value, Point] = {graph.root: (0.5, 0)}
    for height in range(1, max(heights.values()) + 1):
        row = [node for node in graph.root.in_order() if heights.get(node) == height]
        row.sort(key=lambda node: sum(placed[user][0] for user in users[node]) / len(users[node]))
        placed |= {node: ((rank + 0.5) / len(row), height) for rank, node in enumerate(row)}
    return placed


def graph_plot(
    graph: Graph,
    derivatives: Mapping[Value, Number],
    unknown: Collection[Value] = (),
    active: Value | None = None,
) -> Plot:
    """The values of the `unknown` nodes are not yet computed. The `active` one stands out."""
    placed = places(graph)
    rows = int(max(height for _, height in placed.values())) + 1
    plot = Plot((0, 1), (-0.65, rows - 0.65), axes=False, height=min(ROW * rows, TALLEST))
    for node, at in placed.items():
        parents = [parent for parent, _ in node.parents if parent in placed]
        for rank, parent in enumerate(parents):
            side = 2 * rank - 1 if parents.count(parent) > 1 else 0
            is_speaking = node is active and node in derivatives
            line = edge(placed[parent], at, side)
            plot.line(
                line,
                tone="orange" if is_speaking else "grey",
                width=2.5 if node is active else 1.2,
                smooth=True,
            )
    for node, at in placed.items():
        label, value = graph.labels[node], "?" if node in unknown else brief(node.data)
        text = f"{label} → {value}" if node.parents else f"{label} = {value}"
        plot.node(at, text, tone="blue" if node is active else "ink", radius=13, filled=node is active)
        if node in derivatives:
            plot.text(at, brief(derivatives[node]), tone="orange", anchor="start", dx=12, dy=24, bold=True)
    return plot


def edge(start: Point, end: Point, side: int) -> list[Point]:
    """Straight between neighbouring rows. Otherwise it bows outwards, around the rows between."""
    (x0, y0), (x1, y1) = start, end
    if not side and y0 - y1 > 1:
        side = 4 if x0 + x1 >= 1 else -4
    return [start, ((x0 + x1) / 2 + side * BOW, (y0 + y1) / 2), end]
