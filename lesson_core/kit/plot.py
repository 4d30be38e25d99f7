"""A plot, and the marks that are drawn in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Literal

from .canvas import WIDTH, Anchor, Drag, Point
from .colours import Tone, one_of
from .french import Number
from .grids import GridMarks
from .markup import classes, prose, width_of
from .sampling import branches, level_lines
from .widgets import Sets, Toolbar, setting

Stroke = Literal["solid", "dashed", "dotted"]
Shape = Literal["dot", "ring", "square", "diamond", "cross", "node"]

SHAPES = {
    "dot": '<circle r="5"/>',
    "ring": '<circle r="7"/>',
    "node": '<circle r="23"/>',
    "square": '<path d="M-5-5H5V5H-5z"/>',
    "diamond": '<path d="M0-6.5L6.5 0 0 6.5-6.5 0z"/>',
    "cross": '<path d="M-5-5L5 5M-5 5L5-5"/>',
}


class Plot(GridMarks):
    """A rectangle of the plane to draw in. A mark given a `label` gets a line in the legend."""

    def line(
        self,
        *lines: Iterable[Point],
        tone: Tone = "blue",
        stroke: Stroke = "solid",
        width: float = 2.5,
        label: str = "",
        smooth: bool = False,
    ) -> None:
        """One or more broken lines or, if `smooth`, curves through their points."""
        trace = self._smooth_trace if smooth else self._trace
        self._add_path(line_style(tone, stroke, width), "".join(map(trace, lines)), label, "M1 8H23")

    def curve(
        self, f: Callable[[float], Number], *, tone: Tone = "blue", stroke: Stroke = "solid", label: str = ""
    ) -> None:
        """The graph of a function, wherever it is defined across the plot."""
        self.line(*branches(f, self.x, self.y), tone=tone, stroke=stroke, label=label)

    def contours(
        self,
        f: Callable[[float, float], Number],
        levels: Iterable[Number],
        *,
        tone: Tone = "blue",
        stroke: Stroke = "solid",
        width: float = 1,
        label: str = "",
        samples: int = 40,
    ) -> None:
        """The smooth lines along which f(x, y) takes each of the levels."""
        shares = [rank / samples for rank in range(samples + 1)]
        values = [[float(f(self.x.value(i), self.y.value(j))) for i in shares] for j in shares]
        lines = [
            [(self.x.value(i / samples), self.y.value(j / samples)) for i, j in line]
            for level in levels
            for line in level_lines(values, float(level))
        ]
        self.line(*lines, tone=tone, stroke=stroke, width=width, label=label, smooth=True)

    def area(
        self,
        *polygons: Iterable[Point],
        tone: Tone = "blue",
        opacity: float = 0.2,
        label: str = "",
        smooth: bool = False,
    ) -> None:
        """One or more filled polygons."""
        style = f'class="area {one_of(Tone, tone)}" fill-opacity="{opacity:.3g}"'
        trace = self._smooth_trace if smooth else self._trace
        self._add_path(style, "".join(trace(p) + "z" for p in polygons), label, "M3 1H21V15H3z")

    def bars(
        self,
        heights: Mapping[Number, Number] | Sequence[Number],
        *,
        tone: Tone = "blue",
        width: float = 0.7,
        opacity: float = 0.85,
        label: str = "",
    ) -> None:
        """Bars from 0, by their place on the x axis; those of a list stand at 1, 2, 3…"""
        rectangles: list[list[Point]] = []
        for x, y in heights.items() if isinstance(heights, Mapping) else enumerate(heights, start=1):
            left, right = x - width / 2, x + width / 2
            rectangles.append([(left, 0), (left, y), (right, y), (right, 0)])
        self.area(*rectangles, tone=tone, opacity=opacity, label=label)

    def arrow(
        self,
        start: Point,
        end: Point,
        *,
        tone: Tone = "blue",
        stroke: Stroke = "solid",
        width: float = 2,
        gap: int = 0,
        label: str = "",
    ) -> None:
        """Its head keeps its shape at any width, and stops `gap` pixels short of the end."""
        style, size = line_style(tone, stroke, width), 7 + 2 * width
        ends = " ".join(
            self._place(p).replace("x=", f"x{rank}=").replace("y=", f"y{rank}=")
            for rank, p in ((1, start), (2, end))
        )
        name = f"lesson-arrow-{tone}-{width:g}-{gap:d}"
        head = (
            f'<marker id="{name}" class="{tone}" orient="auto" markerUnits="userSpaceOnUse" '
            f'overflow="visible" refX="{gap or -width:g}">'
            f'<path class="area" d="M0 0L{-size:g} {size / 2.6:.1f}v{-size / 1.3:.1f}z"/></marker>'
        )
        if head not in self._marks:
            self._marks.insert(0, head)
        if tuple(start) != tuple(end):
            line = f'<line {style} {ends} marker-end="url(#{name})"/>'
            self._marks.append(f'<svg width="100%" height="100%">{line}</svg>')  # Which clips it.
        if label:
            self.legend[label] = f'<path {style} d="M1 8H22M17 4L22 8 17 12"/>'

    def scatter(
        self,
        points: Iterable[Point],
        *,
        tone: Tone = "blue",
        shape: Literal["dot", "square", "diamond"] = "dot",
        size: float = 6,
        hollow: bool = False,
        label: str = "",
    ) -> None:
        """Many small points, cheaply: each is the cap of a stroke with no length."""
        stub = "l.01 .01" if shape == "diamond" else "h.01"
        data = "".join(self._trace([p]) + stub for p in points)
        cap = "round" if shape == "dot" else "square"
        coats = [(one_of(Tone, tone), size)]
        if hollow:
            coats.append(("paper", size - 3))
        for colour, width in coats:
            style = f'class="specks {colour}" stroke-linecap="{cap}" stroke-width="{width:g}"'
            self._add_path(style, data, label, f"M12 8{stub}")

    def marker(self, *points: Point, tone: Tone = "blue", shape: Shape = "dot", label: str = "") -> None:
        """A symbol at each point that lies in the plot."""
        style, symbol = f'class="marker {one_of(Tone, tone)} {one_of(Shape, shape)}"', SHAPES[shape]
        self._marks += [f"<svg {self._place(p)} {style}>{symbol}</svg>" for p in points if self.holds(p)]
        if label:
            self.legend[label] = f'<svg x="12" y="8" {style}>{symbol}</svg>'

    def node(
        self, at: Point, text: str = "", *, tone: Tone = "ink", radius: int = 23, filled: bool = False
    ) -> None:
        """A circle of that many pixels, which widens if its text needs the room. Draw its links first."""
        half = max(radius, width_of(text) // 2 + 6) if text else radius
        shape = f'x="{-half}" y="{-radius}" width="{2 * half}" height="{2 * radius}" rx="{radius}"'
        tint = f'<rect class="area" fill-opacity=".15" {shape}/>' if filled else ""
        self._marks.append(
            f'<svg {self._place(at)} class="marker {one_of(Tone, tone)} node"><rect {shape}/>{tint}</svg>'
        )
        if text:
            self._add_label(at, text, "ink flat")

    def link(
        self,
        start: Point,
        end: Point,
        text: str = "",
        *,
        tone: Tone = "grey",
        stroke: Stroke = "solid",
        width: float = 1.5,
        along: float = 0.5,
        bold: bool = False,
    ) -> None:
        """A line between two nodes, with its text that far `along` it."""
        self.line([start, end], tone=tone, stroke=stroke, width=width)
        if text:
            x, y = (a + along * (b - a) for a, b in zip(start, end, strict=True))
            self.text((x, y), text, tone=tone, bold=bold, on_line=True)

    def handle(self, at: Point, *, label: str = "", drag: Drag = (None, None), tone: Tone = "ink") -> None:
        """A point to drag. It moves the sliders that its own `drag` names, or else those of the plot.

        A finger on it drags; anywhere else it still scrolls the page.
        """
        self.marker(at, tone=tone, label=label)
        self.sliders |= {name for name in drag if name}
        if self.holds(at):
            self._widgets.append(
                f'<span class="lesson-grip" style="{self._css_place(at)}"{self._dragging(drag)}></span>'
            )

    def inset(self, at: Point, other: "Plot", size: int, *, tone: Tone = "grey", width: float = 1) -> None:
        """The lines and areas of another plot, in a framed square of `size` pixels."""
        box = f'x="{-size / 2:g}" y="{-size / 2:g}" width="{size}" height="{size}"'
        view = f'viewBox="0 0 {WIDTH} {other.height}" preserveAspectRatio="none"'
        self._marks.append(
            f'<svg {self._place(at)} class="marker inset"><rect class="area paper" {box}/>'
            f"<svg {box} {view}>{''.join(other._paths)}</svg>"
            f'<rect {line_style(tone, "solid", width)} rx="2" {box}/></svg>'
        )

    def button(
        self,
        at: Point,
        text: str,
        sets: Sets,
        *,
        label: str = "",
        size: int = 26,
        previews: Mapping[str, object] = {},
    ) -> None:
        """Without a `text`, it is a bare outline. It sets `previews` while it is pointed at or focused."""
        place = f"{self._css_place(at)};--size:{size}px"
        self._widgets.append(
            f'<button type="button" class="lesson-plot-button" style="{place}" '
            f'aria-label="{prose(label or text)}"{setting(sets)}{setting(previews, "preview")}>'
            f"{prose(text)}</button>"
        )

    def attach(self, toolbar: Toolbar) -> None:
        """Put a toolbar just under the plot that it acts on. Among the readouts, it may be a screen away."""
        self._toolbars.append(toolbar.html())

    def sketch(self, sets: Sets) -> None:
        """A click sets these controls, with the pointer's {x} and {y}; a stroke does so along its way."""
        window = f"{self.x.low} {self.x.high} {self.y.low} {self.y.high}"
        self._widgets.append(f'<div class="lesson-sketch" data-window="{window}"{setting(sets)}></div>')

    def text(
        self,
        at: Point,
        text: str,
        *,
        tone: Tone = "ink",
        anchor: Anchor = "middle",
        dx: int = 0,
        dy: int = 0,
        bold: bool = False,
        on_line: bool = False,
    ) -> None:
        """A label centred on the point's height, then moved by dx and dy pixels (dy downwards).

        `on_line` clears more room: a line that showed above a comma would make it a semicolon.
        """
        kind = classes(one_of(Tone, tone), bold=bold, on_line=on_line)
        self._add_label(at, text, kind, anchor, dx, dy)


def line_style(tone: Tone, stroke: Stroke, width: float) -> str:
    return f'class="line {one_of(Tone, tone)} {one_of(Stroke, stroke)}" stroke-width="{width:g}"'
