"""An SVG plot that fits any width as it is.

Lines and areas sit in an inner SVG that stretches; text and markers are placed in percentages and keep
their size in pixels. So the drawing made at build time is already right on a phone and on paper.
"""

from collections.abc import Callable, Iterable
from typing import Literal, get_args

from .french import Number
from .markup import classes, escape, prose
from .scale import Scale, Ticks

Point = tuple[Number, Number]
Tone = Literal["blue", "orange", "green", "purple", "yellow", "ink", "grey"]
Stroke = Literal["solid", "dashed", "dotted"]
Shape = Literal["dot", "ring", "square", "diamond", "cross", "node"]

WIDTH = 560
"""The width that paths are written for, and that a saved SVG has."""

SHAPES = {
    "dot": '<circle r="5"/>',
    "ring": '<circle r="7"/>',
    "node": '<circle r="23"/>',
    "square": '<path d="M-5-5H5V5H-5z"/>',
    "diamond": '<path d="M0-6.5L6.5 0 0 6.5-6.5 0z"/>',
    "cross": '<path d="M-5-5L5 5M-5 5L5-5"/>',
}


def one_of(choices: object, word: str) -> str:
    """The word, as a CSS class: one that the style sheet lacks would silently draw in black."""
    if word not in get_args(choices):
        raise ValueError(f"expected one of {', '.join(get_args(choices))}, got {word!r}")
    return word


class Plot:
    """A rectangle of the plane to draw in. A mark given a `label` gets a line in the legend.

    `drag` names the sliders that the pointer sets along x and y (None for neither).
    Neighbouring plots with `half` share a row when there is room; a `square` one ignores `height`.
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
    ) -> None:
        self.x, self.y = Scale(x, x_ticks), Scale(y, y_ticks)
        self.x_label, self.y_label, self.title = x_label, y_label, title
        self.height = WIDTH if square else height
        self.half, self.square, self.axes, self.drag = half, square, axes, drag
        self.legend: dict[str, str] = {}
        self._paths: list[str] = []
        self._marks: list[str] = []
        self._grip = ""

    def line(
        self,
        *lines: Iterable[Point],
        tone: Tone = "blue",
        stroke: Stroke = "solid",
        width: float = 2.5,
        label: str = "",
    ) -> None:
        """One or more broken lines."""
        style = f'class="line {one_of(Tone, tone)} {one_of(Stroke, stroke)}" stroke-width="{width:g}"'
        self._add_path(style, "".join(map(self._trace, lines)), label, "M1 8H23")

    def curve(
        self, f: Callable[[float], Number], *, tone: Tone = "blue", stroke: Stroke = "solid", label: str = ""
    ) -> None:
        """The graph of a function, sampled across the plot. A leap right over the plot is left open."""
        xs = (self.x.low + self.x.span * step / 100 for step in range(101))
        branches: list[list[Point]] = [[]]
        for x in xs:
            y = f(x)
            before = branches[-1][-1][1] if branches[-1] else y
            if min(y, before) < self.y.low and max(y, before) > self.y.high:
                branches.append([])
            branches[-1].append((x, y))
        self.line(*branches, tone=tone, stroke=stroke, label=label)

    def area(
        self, *polygons: Iterable[Point], tone: Tone = "blue", opacity: float = 0.2, label: str = ""
    ) -> None:
        """One or more filled polygons."""
        style = f'class="area {one_of(Tone, tone)}" fill-opacity="{opacity:.3g}"'
        self._add_path(style, "".join(self._trace(p) + "z" for p in polygons), label, "M3 1H21V15H3z")

    def scatter(
        self,
        points: Iterable[Point],
        *,
        tone: Tone = "blue",
        shape: Literal["dot", "square"] = "dot",
        size: float = 6,
        hollow: bool = False,
        label: str = "",
    ) -> None:
        """Many small points, cheaply: each is the cap of a stroke with no length."""
        data = "".join(self._trace([p]) + "h.01" for p in points)
        cap = "round" if shape == "dot" else "square"
        coats = [(one_of(Tone, tone), size)]
        if hollow:
            coats.append(("paper", size - 3))
        for colour, width in coats:
            style = f'class="specks {colour}" stroke-linecap="{cap}" stroke-width="{width:g}"'
            self._add_path(style, data, label, "M12 8h.01")

    def marker(self, *points: Point, tone: Tone = "blue", shape: Shape = "dot", label: str = "") -> None:
        """A symbol at each point that lies in the plot."""
        style, symbol = f'class="marker {one_of(Tone, tone)} {one_of(Shape, shape)}"', SHAPES[shape]
        self._marks += [f"<svg {self._place(p)} {style}>{symbol}</svg>" for p in points if self.holds(p)]
        if label:
            self.legend[label] = f'<svg x="12" y="8" {style}>{symbol}</svg>'

    def handle(self, at: Point, *, label: str = "") -> None:
        """The point that `drag` moves. A finger on it drags; anywhere else it still scrolls the page."""
        self.marker(at, tone="ink", label=label)
        if self.holds(at):
            place = f"left:{100 * self.x.share(at[0]):.2f}%;bottom:{100 * self.y.share(at[1]):.2f}%"
            self._grip = f'<span class="lesson-grip" style="{place}"></span>'

    def text(
        self,
        at: Point,
        text: str,
        *,
        tone: Tone = "ink",
        anchor: Literal["start", "middle", "end"] = "middle",
        dx: int = 0,
        dy: int = 0,
        bold: bool = False,
        on_line: bool = False,
    ) -> None:
        """A label centred on the point's height, then moved by dx and dy pixels (dy downwards).

        `on_line` clears more room: a line that showed above a comma would make it a semicolon.
        """
        kind = classes(one_of(Tone, tone), bold=bold, on_line=on_line)
        style = f'class="{kind}" text-anchor="{escape(anchor)}"'
        self._marks.append(f'<text {self._place(at)} dx="{dx}" dy="{dy + 4}" {style}>{prose(text)}</text>')

    def overlay(self, other: "Plot") -> None:
        """Add the marks of a plot with the same axes and height: what never changes can be drawn once."""
        self._paths += other._paths
        self._marks += other._marks
        self.legend |= other.legend

    def holds(self, at: Point) -> bool:
        return all(-1e-9 <= share <= 1 + 1e-9 for share in (self.x.share(at[0]), self.y.share(at[1])))

    def content(self) -> str:
        """What goes inside an SVG element that covers the plot's rectangle; ticks overflow it."""
        frame = f'viewBox="0 0 {WIDTH} {self.height}" preserveAspectRatio="none" width="100%" height="100%"'
        grid, labels = self._axes() if self.axes else ("", "")
        return f"<g>{grid}</g><svg {frame}>{''.join(self._paths)}</svg><g>{labels}</g>{''.join(self._marks)}"

    def html(self, description: str) -> str:
        kind = classes("lesson-plot", half=self.half, square=self.square, bare=not self.axes)
        frame = classes("lesson-frame", flush=not self.x_label and not self.x.ticks)
        drag = "".join(
            f' data-{axis}="{escape(name)} {scale.low} {scale.high}"'
            for axis, name, scale in zip("xy", self.drag, (self.x, self.y), strict=True)
            if name
        )
        title = f'<p class="lesson-plot-title">{prose(self.title)}</p>' if self.title else ""
        legend = "".join(
            f'<li><svg class="marks" width="24" height="16" aria-hidden="true">{swatch}</svg>'
            f"{prose(label)}</li>"
            for label, swatch in self.legend.items()
        )
        return (
            f'<div class="{kind}">{title}<div class="{frame}" style="--height:{self.height}px"{drag}>'
            f'<svg class="marks" width="100%" height="{self.height}" role="img" '
            f'aria-label="{prose(description)}">{self.content()}</svg>{self._grip}</div>'
            + (f'<ul class="lesson-legend">{legend}</ul>' if legend else "")
            + "</div>"
        )

    def _add_path(self, style: str, data: str, label: str, swatch: str) -> None:
        self._paths.append(f'<path {style} d="{data}"/>')
        if label:
            self.legend[label] = self.legend.get(label, "") + f'<path {style} d="{swatch}"/>'

    def _trace(self, points: Iterable[Point]) -> str:
        across, up, height = self.x.share, self.y.share, self.height
        steps = [f"{WIDTH * across(x):.1f} {height * (1 - up(y)):.1f}" for x, y in points]
        return "M" + "L".join(steps) if steps else ""

    def _place(self, at: Point) -> str:
        return f'x="{100 * self.x.share(at[0]):.2f}%" y="{100 * (1 - self.y.share(at[1])):.2f}%"'

    def _axes(self) -> tuple[str, str]:
        grid, labels = ['<rect class="grid" width="100%" height="100%"/>'], []
        for value, text in self.x.ticks.items():
            x = f"{100 * self.x.share(value):.2f}%"
            grid.append(f'<line class="{classes("grid", zero=value == 0)}" x1="{x}" x2="{x}" y2="100%"/>')
            labels.append(
                f'<text class="grey" x="{x}" y="100%" dy="17" text-anchor="middle">{prose(text)}</text>'
            )
        for value, text in self.y.ticks.items():
            y = f"{100 * (1 - self.y.share(value)):.2f}%"
            grid.append(f'<line class="{classes("grid", zero=value == 0)}" y1="{y}" y2="{y}" x2="100%"/>')
            labels.append(f'<text class="grey" x="-7" y="{y}" dy="4" text-anchor="end">{prose(text)}</text>')
        labels.append(
            f'<text class="ink" x="100%" y="100%" dy="33" text-anchor="end">{prose(self.x_label)}</text>'
        )
        labels.append(f'<text class="ink" y="-8">{prose(self.y_label)}</text>')
        return "".join(grid), "".join(labels)
