"""The parts of a mesh where a unit is above a level, or ahead of the others, as a few long lines."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...datasets import REACH
from .mesh import Sheet, Spot, Values

Segment = tuple[Spot, Spot]


class Outline(NamedTuple):
    """Lines with the part on their left: `inner` ones, and those down the window's left `edge`."""

    inner: list[list[Spot]]
    edge: list[list[Spot]]

    @property
    def polygons(self) -> list[list[Spot]]:
        """Each line, closed through the right side. Filled together, they cancel out beyond the part."""
        return [[*line, (REACH, line[-1][1]), (REACH, line[0][1])] for line in self.inner + self.edge]

    @property
    def opposite(self) -> "Outline":
        whole_side = [(-REACH, REACH), (-REACH, -REACH)]
        return Outline([line[::-1] for line in self.inner], [whole_side, *(line[::-1] for line in self.edge)])


def above(sheet: Sheet, unit: int, levels: Iterable[float]) -> list[Outline]:
    heights = sheet.heights[unit]
    spans = list(zip(map(min, heights), map(max, heights), sheet.cells, heights, strict=True))
    on_the_left = [span for span in spans if min(span[2])[0] == -REACH]
    outlines = []
    for level in levels:
        crossed = [span for span in spans if span[0] <= level < span[1]]
        covered = [span for span in on_the_left if span[0] > level]
        outlines.append(
            traced((cell, [[h - level for h in values]]) for _, _, cell, values in crossed + covered)
        )
    return outlines


def winners(sheet: Sheet) -> list[Outline]:
    """For each unit, where it has the highest score. A tie goes to the first."""
    contests: list[list[tuple[list[Spot], list[Values]]]] = [[] for _ in sheet.heights]
    for cell, *scores in zip(sheet.cells, *sheet.heights, strict=True):
        best = {corner.index(max(corner)) for corner in zip(*scores, strict=True)}
        # A unit may win in the middle of a cell, and at none of its corners.
        for unit in range(len(scores)) if len(best) > 1 else best if min(cell)[0] == -REACH else ():
            leads: list[Values] = [
                [a - b or 1e-300 * (rank - unit) for a, b in zip(scores[unit], other, strict=True)]
                for rank, other in enumerate(scores)
                if rank != unit
            ]
            contests[unit].append((cell, leads))
    return [traced(cells) for cells in contests]


def traced(cells: Iterable[tuple[list[Spot], Sequence[Values]]]) -> Outline:
    """Each cell comes with functions, by their values at its corners. The part is where all are positive."""
    inner, edge = list[Segment](), list[Segment]()
    for cell, functions in cells:
        # A corner: x, y, the functions' values, and last, whether the side that ends there is a cut.
        corners: list[Values] = [(*spot, *values, 0) for spot, *values in zip(cell, *functions, strict=True)]
        for rank in range(2, 2 + len(functions)):
            corners = clipped(corners, rank)
        for start, end in zip(corners[-1:] + corners, corners, strict=False):
            if end[-1] or start[0] == end[0] == -REACH:
                (inner if end[-1] else edge).append(((start[0], start[1]), (end[0], end[1])))
    return Outline(chained(inner), chained(edge))


def clipped(corners: list[Values], rank: int) -> list[Values]:
    kept: list[Values] = []
    for start, end in zip(corners[-1:] + corners, corners, strict=False):
        if (start[rank] > 0) != (end[rank] > 0):
            t = start[rank] / (start[rank] - end[rank])
            crossing = [a + t * (b - a) for a, b in zip(start, end, strict=True)]
            crossing[-1] = 1 if end[rank] > 0 else end[-1]
            kept.append(crossing)
        if end[rank] > 0:
            kept.append(end)
    return kept


def chained(segments: list[Segment]) -> list[list[Spot]]:
    """Segments that follow each other make one line. Two cells compute the end that they share apart."""

    def key(spot: Spot) -> tuple[int, int]:
        return int(spot[0] * 1e6 + 0.37), int(spot[1] * 1e6 + 0.37)

    starting: dict[tuple[int, int], list[Segment]] = {}
    for segment in segments:
        starting.setdefault(key(segment[0]), []).append(segment)
    ends, lines = {key(end) for _, end in segments}, []
    for start in sorted(starting, key=ends.__contains__):  # Open lines first, from their beginning.
        while following := starting[start]:
            line = [following[-1][0]]
            while following:
                line.append(following.pop()[1])
                following = starting.get(key(line[-1]), [])
            lines.append(line)
    return lines
