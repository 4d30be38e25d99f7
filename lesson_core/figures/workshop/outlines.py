"""The parts of a mesh where a unit is above a level, or ahead of the others, as a few long lines."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ...datasets import REACH
from ...polygons import split
from .mesh import Cell, Corner, Sheet, Values

Segment = tuple[Corner, Corner]

TIE = 1e-300
"""What settles a tie between two units, or with a level: it is not 0, and is lost in any sum."""
STEPS_PER_UNIT = 1e6
"""Two ends that fall in the same millionth of a unit are the same point."""
OFFSET = 0.37
"""Keeps round coordinates, which are common, away from the border between two of those steps."""


class Outline(NamedTuple):
    """Lines with the part on their left: `inner` ones, and those down the window's left `edge`."""

    inner: list[list[Corner]]
    edge: list[list[Corner]]

    @property
    def polygons(self) -> list[list[Corner]]:
        """Each line, closed through the right side. Filled together, they cancel out beyond the part."""
        return [[*line, (REACH, line[-1][1]), (REACH, line[0][1])] for line in self.inner + self.edge]

    @property
    def opposite(self) -> "Outline":
        """The outline of the rest of the window."""
        whole_side = [(-REACH, REACH), (-REACH, -REACH)]
        return Outline([line[::-1] for line in self.inner], [whole_side, *(line[::-1] for line in self.edge)])


def above(sheet: Sheet, unit: int, levels: Iterable[float]) -> list[Outline]:
    """For each level, outline where the unit is above it."""
    heights = sheet.heights[unit]
    spans = list(zip(map(min, heights), map(max, heights), sheet.cells, heights, strict=True))
    on_the_left = [(low, cell, values) for low, _, cell, values in spans if touches_the_left(cell)]
    outlines = []
    for level in levels:
        # An outline only runs through the cells that the level crosses, and down the left edge.
        crossed = [(cell, values) for low, high, cell, values in spans if low <= level < high]
        covered = [(cell, values) for low, cell, values in on_the_left if low > level]
        outlines.append(level_line(crossed + covered, level))
    return outlines


def level_line(cells: Iterable[tuple[Cell, Values]], level: float) -> Outline:
    """Outline where one function is above a level. Each cell comes with its values at the corners."""
    inner, edge = list[Segment](), list[Segment]()
    for cell, values in cells:
        below, kept = split(cell, [value - level or -TIE for value in values])
        start = kept[-1]
        for end in kept:
            if start in below and end in below:  # This side is the cut.
                inner += [(start, end)] if start != end else []
            elif start[0] == end[0] == -REACH:
                edge.append((start, end))
            start = end
    return Outline(chained(inner), chained(edge))


def touches_the_left(cell: Cell) -> bool:
    return min(cell)[0] == -REACH


def winners(sheet: Sheet) -> list[Outline]:
    """For each unit, outline where it has the highest score. A tie goes to the first."""
    contests: list[list[tuple[Cell, list[Values]]]] = [[] for _ in sheet.heights]
    for cell, *scores in zip(sheet.cells, *sheet.heights, strict=True):
        best = {corner.index(max(corner)) for corner in zip(*scores, strict=True)}
        if len(best) > 1:  # A unit may win in the middle of such a cell, and at none of its corners.
            best = set(range(len(scores)))
        elif not touches_the_left(cell):
            continue
        for unit in best:
            contests[unit].append((cell, leads_of(unit, scores)))
    return [traced(cells) for cells in contests]


def leads_of(unit: int, scores: Sequence[Values]) -> list[Values]:
    """By how much the unit is ahead of each other one, at each corner of a cell."""
    return [
        [own - other or TIE * (rival - unit) for own, other in zip(scores[unit], others, strict=True)]
        for rival, others in enumerate(scores)
        if rival != unit
    ]


def traced(cells: Iterable[tuple[Cell, Sequence[Values]]]) -> Outline:
    """Outline where all of some functions are positive. Each cell comes with their values at its corners."""
    inner, edge = list[Segment](), list[Segment]()
    for cell, functions in cells:
        corners = where_positive(cell, functions)
        for start, end in zip(corners[-1:] + corners, corners, strict=False):
            side = ((start[0], start[1]), (end[0], end[1]))
            if (0, 0) in zip(start[2:], end[2:], strict=True):  # A function is 0 all along it.
                inner.append(side)
            elif start[0] == end[0] == -REACH:
                edge.append(side)
    return Outline(chained(inner), chained(edge))


def where_positive(cell: Cell, functions: Sequence[Values]) -> list[tuple[float, ...]]:
    """The part of a cell where all the functions are positive. A corner is x, y, then their values there."""
    corners = [(*corner, *values) for corner, *values in zip(cell, *functions, strict=True)]
    for rank in range(2, 2 + len(functions)):
        if corners:
            below, kept = split(corners, [corner[rank] for corner in corners])
            # On the cut the function is 0, whatever rounding says.
            corners = [(*c[:rank], 0.0, *c[rank + 1 :]) if c in below else c for c in kept]
    return corners


def chained(segments: list[Segment]) -> list[list[Corner]]:
    """Join the segments that follow each other into lines."""

    def key(end: Corner) -> tuple[int, int]:
        """Two cells each compute the end that they share, and may differ in its last digits."""
        return int(end[0] * STEPS_PER_UNIT + OFFSET), int(end[1] * STEPS_PER_UNIT + OFFSET)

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
