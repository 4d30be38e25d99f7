"""The marks that give a colour to each number of a table."""

from collections.abc import Callable, Sequence
from itertools import groupby

from .canvas import Canvas, Point
from .colours import DARKEST, ColourScale
from .french import Number
from .language import numeral, word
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
        self._colour(rows, xs, ys, colours, DARKEST if digits is None else UNDER_TEXT)
        rules = [[(x, ys[0]), (x, ys[-1])] for x in xs] + [[(xs[0], y), (xs[-1], y)] for y in ys]
        self._add_path('class="line rule"', "".join(map(self._trace, rules)), "", "")
        if digits is not None:
            for y, row in zip(ys, rows, strict=False):
                for x, value in zip(xs, row, strict=False):
                    self._add_label((x + 0.5, y - 0.5), numeral(value, digits), "ink flat")
        if paints:
            self.painted[paints] = (height, width)
            self._widgets.append(self._buttons(rows, paints, (left, ys[-1]), (xs[-1], top)))

    def _colour(
        self, rows: Rows, xs: Sequence[Number], ys: Sequence[Number], colours: ColourScale, darkest: float
    ) -> None:
        """One path for each shade, in which neighbours of a row are one rectangle."""
        by_step: dict[int, str] = {}
        for row, top, bottom in zip(rows, ys, ys[1:], strict=False):
            column = 0
            for step, run in groupby(map(colours.step, row)):
                left, right = xs[column], xs[column := column + len(list(run))]
                outline = self._trace([(left, top), (right, top), (right, bottom), (left, bottom)])
                by_step[step] = f"{by_step.get(step, '')}{outline}z"
        for step in sorted(by_step.keys() - {0}):
            self._add_path(colours.paint(step, darkest), by_step[step], "", "")
        if colours.label:
            self.legend[colours.label] = colours.swatch(darkest)

    def _buttons(self, rows: Rows, name: str, low: Point, high: Point) -> str:
        box = f"{self._css_place(low)};right:{100 - 100 * self.x.share(high[0]):.2f}%"
        box += f";top:{100 - 100 * self.y.share(high[1]):.2f}%;--columns:{len(rows[0])}"
        buttons = "".join(
            f'<button type="button" tabindex="{-1 if i + j > 2 else 0}" '
            f'aria-label="{prose(word("square", row=i, column=j, value=numeral(value)))}"></button>'
            for i, row in enumerate(rows, start=1)
            for j, value in enumerate(row, start=1)
        )
        group = f'role="group" aria-label="{prose(self.title or name)}" data-paints="{escape(name)}"'
        return f'<div class="lesson-cells" {group} style="{box}">{buttons}</div>'


def shape_of(rows: Rows) -> tuple[int, int]:
    lengths = sorted({len(row) for row in rows})
    if len(lengths) != 1 or not lengths[0]:
        raise ValueError(f"expected rows of one length, got lengths {lengths}")
    return len(rows), lengths[0]
