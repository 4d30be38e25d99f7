"""The marks that give a colour to each number of a table."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import chain, groupby, pairwise

from ..words import spoken, word
from .canvas import WIDTH, Canvas, Point
from .colours import DARKEST, ColourScale
from .french import Number
from .language import numeral
from .markup import escape, prose

Rows = Sequence[Sequence[Number]]
UNDER_TEXT = 0.5
"""The darkest that a cell may be if its number is to be read."""


class GridMarks(Canvas):
    def heatmap(
        self, values: Rows | Callable[[float, float], Number], colours: ColourScale, *, samples: int = 40
    ) -> None:
        """Colour the whole plot: from a table, first row at the top, or from a function of x and y."""
        if callable(values):
            middles = [(rank + 0.5) / samples for rank in range(samples)]
            values = [[values(self.x.value(i), self.y.value(1 - j)) for i in middles] for j in middles]
        height, width = shape_of(values)
        xs = [self.x.value(column / width) for column in range(width + 1)]
        ys = [self.y.value(1 - row / height) for row in range(height + 1)]
        self._colour(values, xs, ys, colours, DARKEST)

    def cells(
        self,
        rows: Rows,
        colours: ColourScale,
        *,
        at: Point | None = None,
        digits: int | None = 2,
        paints: str = "",
    ) -> None:
        """Squares of side 1, from the top left corner `at`, each with its number unless `digits` is None.

        `paints` names the Cells control that a click on them changes.
        """
        (left, top), (height, width) = at or (self.x.low, self.y.high), shape_of(rows)
        xs, ys = [left + column for column in range(width + 1)], [top - row for row in range(height + 1)]
        whole = self._trace([(xs[0], ys[0]), (xs[-1], ys[0]), (xs[-1], ys[-1]), (xs[0], ys[-1])])
        for coat in ('class="area paper"', 'class="area grey" fill-opacity=".1"'):
            self._add_path(coat, f"{whole}z", "", "")
        self._colour(rows, xs, ys, colours, DARKEST if digits is None else UNDER_TEXT, every=bool(paints))
        across, down = self._in_pixels(xs, ys)
        rules = [f"M{x} {down[0]}L{x} {down[-1]}" for x in across]
        rules += [f"M{across[0]} {y}L{across[-1]} {y}" for y in down]
        self._add_path('class="line rule"', "".join(rules), "", "")
        if digits is not None:
            for y, row in zip(ys, rows, strict=False):
                for x, value in zip(xs, row, strict=False):
                    self._add_label((x + 0.5, y - 0.5), numeral(value, digits), "ink flat")
        if paints:
            self.painted[paints] = (height, width)
            self._widgets.append(self._buttons(rows, paints, (left, ys[-1]), (xs[-1], top)))

    def pictures(self, images: Mapping[Point, Rows], colours: ColourScale, *, pixel: Number = 1) -> None:
        """Many small images, cheaply, each in a frame. They go by their top left corners."""
        across, down = WIDTH * pixel / self.x.span, self.height * pixel / self.y.span
        values, outlines, frames = list[Number](), list[str](), ""
        for (x, y), rows in images.items():
            left, top = WIDTH * self.x.share(x), self.height * (1 - self.y.share(y))
            frame, squares = grid_outlines(left, top, across, down, *shape_of(rows))
            frames += frame
            outlines += squares
            values += chain.from_iterable(rows)
        shades = {step: list[str]() for step in colours.all_steps}
        for step, outline in zip(colours.steps(values), outlines, strict=True):
            shades[step].append(outline)
        for step, squares in shades.items():  # The empty ones too: the page then only has to patch them.
            if step:
                self._add_path(colours.paint(step, DARKEST), "".join(squares), "", "")
        self._add_path('class="line grey solid" stroke-width=".6"', frames, "", "")
        if colours.label:
            self.legend[colours.label] = colours.swatch(DARKEST)

    def _colour(
        self,
        rows: Rows,
        xs: Sequence[Number],
        ys: Sequence[Number],
        colours: ColourScale,
        darkest: float,
        *,
        every: bool = False,
    ) -> None:
        """One path for each shade, in which neighbours of a row are one rectangle.

        With `every`, the unused shades get theirs too, so that the page only has to patch them.
        """
        by_step = dict.fromkeys(colours.all_steps if every else (), "")
        across, down = self._in_pixels(xs, ys)
        for row, top, bottom in zip(rows, down, down[1:], strict=False):
            column = 0
            for step, run in groupby(colours.steps(row)):
                left, right = across[column], across[column := column + len(list(run))]
                outline = f"M{left} {top}L{right} {top}L{right} {bottom}L{left} {bottom}z"
                by_step[step] = by_step.get(step, "") + outline
        for step in sorted(by_step.keys() - {0}):
            self._add_path(colours.paint(step, darkest), by_step[step], "", "")
        if colours.label:
            self.legend[colours.label] = colours.swatch(darkest)

    def _in_pixels(self, xs: Sequence[Number], ys: Sequence[Number]) -> tuple[list[str], list[str]]:
        """Write a grid's lines as a path's coordinates, once for all its squares."""
        across = [f"{WIDTH * self.x.share(x):.1f}" for x in xs]
        return across, [f"{self.height * (1 - self.y.share(y)):.1f}" for y in ys]

    def _buttons(self, rows: Rows, name: str, low: Point, high: Point) -> str:
        box = f"{self._css_place(low)};right:{100 - 100 * self.x.share(high[0]):.2f}%"
        box += f";top:{100 - 100 * self.y.share(high[1]):.2f}%;--columns:{len(rows[0])}"
        buttons = "".join(
            square_button(i, j, value, spoken[-1])
            for i, row in enumerate(rows, start=1)
            for j, value in enumerate(row, start=1)
        )
        group = f'role="group" aria-label="{prose(self.title or name)}" data-paints="{escape(name)}"'
        return f'<div class="lesson-cells" {group} style="{box}">{buttons}</div>'


@lru_cache(maxsize=2048)
def square_button(row: int, column: int, value: Number, language: str) -> str:
    """Kept for each language, since a move changes few squares. Only the first is a tab stop."""
    label = prose(word("square", row=row, column=column, value=numeral(value)))
    return f'<button type="button" tabindex="{-1 if row + column > 2 else 0}" aria-label="{label}"></button>'


@lru_cache(maxsize=256)
def grid_outlines(
    left: float, top: float, across: float, down: float, rows: int, columns: int
) -> tuple[str, list[str]]:
    """Give the outline of a grid, then that of each square, row after row, in the pixels of a path."""
    xs = [f"{left + across * column:.1f}" for column in range(columns + 1)]
    ys = [f"{top + down * row:.1f}" for row in range(rows + 1)]
    squares = [f"M{x0} {y0}H{x1}V{y1}H{x0}z" for y0, y1 in pairwise(ys) for x0, x1 in pairwise(xs)]
    return f"M{xs[0]} {ys[0]}H{xs[-1]}V{ys[-1]}H{xs[0]}z", squares


def shape_of(rows: Rows) -> tuple[int, int]:
    lengths = sorted({len(row) for row in rows})
    if len(lengths) != 1 or not lengths[0]:
        raise ValueError(f"expected rows of one length, got lengths {lengths}")
    return len(rows), lengths[0]
