"""A view as one SVG file that reads without the site: title, plots, legends and values."""

import re
from collections.abc import Iterable, Iterator
from itertools import accumulate, zip_longest
from pathlib import Path
from textwrap import wrap

from ..words import spoken
from .canvas import WIDTH, swatch_width
from .markup import prose, width_of
from .parts import Folded, Part, Table
from .view import View

MARGIN, LINE, COLUMNS, GUTTER = 56, 20, 80, 12
STRETCHED = re.compile(
    r'<svg (?P<before>[^>]*)viewBox="0 0 \d+ (?P<height>[\d.]+)" preserveAspectRatio="none"(?P<after>[^>]*)>'
    r"(?P<paths>.*?)</svg>"
)
POSITION = re.compile(r"(?<=[MLC ])(-?\d+\.\d) (-?\d+\.\d)")


def unstretched(content: str, width: float, height: float) -> str:
    """Rewrite the stretched paths in pixels: drawing programs would stretch their strokes too."""

    def in_pixels(frame: re.Match[str]) -> str:
        inset = re.search(r'width="([\d.]+)"', frame["before"])
        across, down = (float(inset[1]),) * 2 if inset else (width, height)
        across, down = across / WIDTH, down / float(frame["height"])
        paths = POSITION.sub(
            lambda at: f"{float(at[1]) * across:.1f} {float(at[2]) * down:.1f}", frame["paths"]
        )
        return f"<svg {frame['before']}{frame['after']}>{paths}</svg>"

    return STRETCHED.sub(in_pixels, content)


def unfolded(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield from unfolded(part.parts) if isinstance(part, Folded) else [part]


def table_svg(table: Table, top: int) -> tuple[str, int]:
    """The table's rows, in columns under a rule, and how far right they reach."""
    rows = [table.header, *table.rows]
    widths = [GUTTER + max(map(width_of, column)) for column in zip_longest(*rows, fillvalue="")]
    ends = [MARGIN + end for end in accumulate(widths)]
    svg = f'<path class="grid zero" d="M{MARGIN} {top + LINE + 6}H{ends[-1]}"/>'
    for rank, row in enumerate(rows):
        style = "grey" if rank == 0 else "orange bold" if rank - 1 in table.marked else "ink"
        for column, cell in enumerate(row):
            place = f'x="{ends[column]}" text-anchor="end"' if column else f'x="{MARGIN}"'
            svg += f'<text {place} y="{top + LINE * (rank + 1)}" class="{style}">{prose(cell)}</text>'
    return svg, ends[-1]


def with_halos(content: str) -> str:
    """A white copy under each label: some drawing programs would paint a label's own halo over it."""
    label = r'(<text (?![^>]*flat)[^>]* dx="[^>]*)(>.*?</text>)'
    return re.sub(label, r'\1 style="stroke:#ffffff;fill:#ffffff"\2\g<0>', content)


def standalone_svg(view: View, title: str, settings: str) -> str:
    body: list[str] = []
    y, right = 12, MARGIN + WIDTH

    def write(text: str, style: str = "ink", indent: int = 0) -> None:
        nonlocal y
        for line in wrap(text, COLUMNS):
            y += LINE
            body.append(f'<text x="{MARGIN + indent}" y="{y}" class="{style}">{prose(line)}</text>')

    write(title, "ink bold")
    write(settings, "grey")
    for plot in view.plots:
        y += LINE // 2
        write(plot.title, "ink bold")
        left = max(MARGIN, plot.margin + 8)
        width = min(WIDTH + MARGIN - left, plot.height * plot.aspect if plot.aspect else WIDTH)
        height = width / plot.aspect if plot.aspect else width if plot.square else plot.height
        frame = f'x="{left}" y="{y + 28}" width="{width:g}" height="{height:g}" overflow="visible"'
        body.append(f"<svg {frame}>{with_halos(unstretched(plot.content(), width, height))}</svg>")
        y += round(height) + 60
        for label, swatch in plot.legend.items():
            body.append(f'<g transform="translate({MARGIN} {y + 8})">{swatch}</g>')
            write(label, indent=swatch_width(swatch) + 6)
    y += LINE // 2
    for part in unfolded(view.parts):
        if isinstance(part, Table):
            y += LINE // 2
            write(part.title, "ink bold")
            svg, end = table_svg(part, y)
            body.append(svg)
            y, right = y + LINE * (len(part.rows) + 1) + LINE // 2, max(right, end)
        else:
            for line in part.lines():
                write(line)

    # Drawing programs know no CSS variables.
    css = Path(__file__).with_name("marks.css").read_text(encoding="utf-8")
    css = re.sub(r"var\([\w-]+, (#\w+)\)", r"\1", css) + ".marks text { stroke: none; }"
    width, height = right + MARGIN, y + LINE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" xml:lang="{spoken[-1]}" class="marks" '
        f'font-family="sans-serif" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">'
        f"<title>{prose(title)}</title><desc>{prose(view.summary)}</desc><style>{css}</style>"
        f'<rect width="100%" height="100%" fill="#ffffff"/>{"".join(body)}</svg>\n'
    )
