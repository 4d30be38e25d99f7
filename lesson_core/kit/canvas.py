"""The rectangle that a plot's marks are drawn in. It fits any width as it is.

Lines and areas sit in an inner SVG that stretches; text and markers are placed in percentages and keep
their size in pixels. So the drawing made at build time is already right on a phone and on paper.
"""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ..words import word
from .french import Number
from .markup import classes, escape, prose, width_of
from .maths import Maths, rich
from .scale import Scale, Ticks

Point = tuple[Number, Number]
Anchor = Literal["start", "middle", "end"]
Drag = tuple[str | None, str | None]

WIDTH = 560
"""The width that paths are written for, and that a saved SVG has."""


class Label(NamedTuple):
    """`across` and `down` are in percent of the frame; `dx` and `dy` in pixels."""

    text: str
    across: float
    down: float
    kind: str
    anchor: Anchor = "middle"
    dx: int = 0
    dy: int = 0

    def svg(self) -> str:
        content = self.text.spelled.svg if isinstance(self.text, Maths) else prose(self.text)
        return (
            f'<text x="{self.across:.2f}%" y="{self.down:.2f}%" dx="{self.dx}" dy="{self.dy + 4}" '
            f'class="{self.kind}" text-anchor="{escape(self.anchor)}">{content}</text>'
        )

    def html(self) -> str:
        """SVG cannot stack a fraction, so mathematics lies over the drawing."""
        place = f"left:{self.across:.2f}%;top:{self.down:.2f}%;margin:{self.dy}px {self.dx}px"
        return f'<span class="{self.kind} {escape(self.anchor)}" style="{place}">{rich(self.text)}</span>'


class Canvas:
    """`drag` names the sliders that the pointer sets along x and y (None for neither).

    Neighbouring plots with `half` share a row when there is room; with `narrow`, even on a phone.
    A `square` one ignores `height`. With an `aspect` (width over height), `height` is the most it takes.
    A `hint`, such as "cliquez", follows the title only where the reader can act on it.
    """

    def __init__(
        self,
        x: tuple[Number, Number],
        y: tuple[Number, Number],
        x_label: str = "",
        y_label: str = "",
        *,
        title: str = "",
        height: int = 240,
        half: bool = False,
        square: bool = False,
        axes: bool = True,
        x_ticks: Ticks | None = None,
        y_ticks: Ticks | None = None,
        drag: tuple[str | None, str | None] = (None, None),
        narrow: bool = False,
        aspect: float | None = None,
        x_log: bool = False,
        y_log: bool = False,
        hint: str = "",
    ) -> None:
        self.x, self.y = Scale(x, x_ticks, log=x_log, crowded=True), Scale(y, y_ticks, log=y_log)
        self.x_label, self.y_label, self.title = x_label, y_label, title
        self.height = WIDTH if square else height
        self.half, self.narrow, self.square, self.aspect = half or narrow, narrow, square, aspect
        self.axes, self.drag, self.hint = axes, drag, hint
        self.legend: dict[str, str] = {}
        self.sliders = {name for name in drag if name}
        self.painted: dict[str, tuple[int, int]] = {}
        self._paths: list[str] = []
        self._marks: list[str] = []
        self._formulas: list[Label] = []
        self._widgets: list[str] = []
        self._toolbars: list[str] = []

    def overlay(self, other: "Canvas") -> None:
        """Add the marks of a plot with the same axes and height: what never changes can be drawn once."""
        self._paths += other._paths
        self._marks += other._marks
        self._formulas += other._formulas
        self._widgets += other._widgets
        self.legend |= other.legend

    def holds(self, at: Point) -> bool:
        return all(-1e-9 <= share <= 1 + 1e-9 for share in (self.x.share(at[0]), self.y.share(at[1])))

    @property
    def margin(self) -> int:
        """The pixels that the ticks need on the left."""
        if not self.axes:
            return 0
        return max([self._overhang(0), *(width_of(text) + 8 for text in self.y.ticks.values())])

    def content(self) -> str:
        """What goes inside an SVG element that covers the plot's rectangle; ticks overflow it."""
        shapes, formulas = self._layers()
        return shapes + "".join(formula.svg() for formula in formulas)

    def html(self, description: str, margin: int = 0) -> str:
        """A `margin` wider than its own lines a plot up with others."""
        shapes, formulas = self._layers()
        kind = classes(
            "lesson-plot", half=self.half, narrow=self.narrow, square=self.square, bare=not self.axes
        )
        frame = classes(
            "lesson-frame",
            flush=not self.x_label and not self.x.ticks,
            untitled=not self.y_label,
            shaped=bool(self.aspect),
        )
        sizes = f"--height:{self.height}px;--left:{max(margin, self.margin)}px;--right:{self._overhang(1)}px"
        sizes += f";--aspect:{self.aspect:.4g}" if self.aspect else ""
        hint = word("labelled", label="", value=self.hint) if self.title else self.hint
        title = rich(self.title) + (f'<span class="lesson-hint">{prose(hint)}</span>' if self.hint else "")
        title = title and f'<p class="lesson-plot-title">{title}</p>'
        over = "".join(formula.html() for formula in formulas)
        legend = "".join(
            f'<li><svg class="marks" width="{swatch_width(swatch)}" height="16" aria-hidden="true">'
            f"{swatch}</svg><span>{rich(label)}</span></li>"
            for label, swatch in self.legend.items()
        )
        return (
            f'<div class="{kind}" style="{sizes}">{title}<div class="{frame}"{self._dragging(self.drag)}>'
            f'<svg class="marks" width="100%" height="{self.height}" role="img" '
            f'aria-label="{prose(description)}">{shapes}</svg>'
            f'<div class="marks lesson-labels" aria-hidden="true">{over}</div>{"".join(self._widgets)}</div>'
            + (f'<ul class="lesson-legend">{legend}</ul>' if legend else "")
            + "".join(self._toolbars)
            + "</div>"
        )

    def _overhang(self, end: int) -> int:
        """How far the tick at one end of the x axis sticks out."""
        ticks = self.x.ticks.items() if self.axes else ()
        return max([4, *(width_of(text) // 2 for x, text in ticks if abs(self.x.share(x) - end) < 0.15)])

    def _dragging(self, drag: Drag) -> str:
        return "".join(
            f' data-{axis}="{escape(name)} {scale.low} {scale.high}{" log" if scale.log else ""}"'
            for axis, name, scale in zip("xy", drag, (self.x, self.y), strict=True)
            if name
        )

    def _layers(self) -> tuple[str, list[Label]]:
        frame = f'viewBox="0 0 {WIDTH} {self.height}" preserveAspectRatio="none" width="100%" height="100%"'
        grid, labels = self._axes() if self.axes else ("", [])
        texts = "".join(label.svg() for label in labels if not isinstance(label.text, Maths))
        shapes = f"<g>{grid}</g><svg {frame}>{''.join(self._paths)}</svg><g>{texts}</g>{''.join(self._marks)}"
        return shapes, [label for label in labels if isinstance(label.text, Maths)] + self._formulas

    def _axes(self) -> tuple[str, list[Label]]:
        grid, labels = [], []
        for value, text in self.x.ticks.items():
            x = 100 * self.x.share(value)
            grid.append(
                f'<line class="{classes("grid", zero=value == 0)}" x1="{x:.2f}%" x2="{x:.2f}%" y2="100%"/>'
            )
            labels.append(Label(text, x, 100, "grey", dy=13))
        for value, text in self.y.ticks.items():
            y = 100 * (1 - self.y.share(value))
            grid.append(
                f'<line class="{classes("grid", zero=value == 0)}" y1="{y:.2f}%" y2="{y:.2f}%" x2="100%"/>'
            )
            labels.append(Label(text, 0, y, "grey", "end", dx=-7, dy=-2 if y > 99 else 0))
        grid.append(
            '<line class="grid zero" y2="100%"/><line class="grid zero" y1="100%" y2="100%" x2="100%"/>'
        )
        labels += [
            Label(self.x_label, 100, 100, "ink", "end", dy=30),
            Label(self.y_label, 0, 0, "ink", "start", dy=-13),
        ]
        return "".join(grid), labels

    def _add_path(self, style: str, data: str, label: str, swatch: str) -> None:
        self._paths.append(f'<path {style} d="{data}"/>')
        if label:
            self.legend[label] = self.legend.get(label, "") + f'<path {style} d="{swatch}"/>'

    def _add_label(
        self, at: Point, text: str, kind: str, anchor: Anchor = "middle", dx: int = 0, dy: int = 0
    ) -> None:
        label = Label(text, 100 * self.x.share(at[0]), 100 * (1 - self.y.share(at[1])), kind, anchor, dx, dy)
        if isinstance(text, Maths):
            self._formulas.append(label)
        else:
            self._marks.append(label.svg())

    def _trace(self, points: Iterable[Point]) -> str:
        (x0, dx), (y0, dy), height = (self.x.low, self.x.span), (self.y.low, self.y.span), self.height
        if self.x.log or self.y.log:
            points, x0, dx, y0, dy = [(self.x.share(x), self.y.share(y)) for x, y in points], 0, 1, 0, 1
        # Scale.share, written out: this is where drawing spends its time.
        steps = [f"{WIDTH * ((x - x0) / dx):.1f} {height * (1 - (y - y0) / dy):.1f}" for x, y in points]
        if "n" in (path := "L".join(steps)):  # As in nan and inf.
            raise ValueError("coordinate: expected a finite number, got nan or inf")
        return path and f"M{path}"

    def _place(self, at: Point) -> str:
        return f'x="{100 * self.x.share(at[0]):.2f}%" y="{100 * (1 - self.y.share(at[1])):.2f}%"'

    def _smooth_trace(self, points: Iterable[Point]) -> str:
        """Through every point, parallel there to the line between its two neighbours."""
        places = [complex(WIDTH * self.x.share(x), self.height * (1 - self.y.share(y))) for x, y in points]
        if len(places) < 3:
            return "M" + "L".join(map(pixels, places)) if places else ""
        is_closed = abs(places[0] - places[-1]) < 1e-6
        around = [places[-2], *places, places[1]] if is_closed else [places[0], *places, places[-1]]
        path = f"M{pixels(places[0])}"
        for before, start, end, after in zip(around, around[1:], around[2:], around[3:], strict=False):
            reach = abs(end - start) / 3
            pulls = start + reach * direction(end - before), end - reach * direction(after - start)
            path += f"C{pixels(pulls[0])} {pixels(pulls[1])} {pixels(end)}"
        return path

    def _css_place(self, at: Point) -> str:
        return f"left:{100 * self.x.share(at[0]):.2f}%;bottom:{100 * self.y.share(at[1]):.2f}%"


def pixels(place: complex) -> str:
    return f"{place.real:.1f} {place.imag:.1f}"


def direction(step: complex) -> complex:
    return step / abs(step) if step else step


def swatch_width(swatch: str) -> int:
    """A colour scale is wider than the others, and says so."""
    return int(swatch.split('"')[1]) if swatch.startswith("<g data-width") else 24
