"""A view as one SVG file that reads without the site: title, plots, legends and values."""

import re
from pathlib import Path
from textwrap import wrap

from .canvas import WIDTH, swatch_width
from .language import spoken
from .markup import prose
from .view import View

MARGIN, LINE, COLUMNS = 56, 20, 80


def with_halos(content: str) -> str:
    """A white copy under each label: some drawing programs would paint a label's own halo over it."""
    label = r'(<text (?![^>]*flat)[^>]* dx="[^>]*)(>.*?</text>)'
    return re.sub(label, r'\1 style="stroke:#ffffff;fill:#ffffff"\2\g<0>', content)


def standalone_svg(view: View, title: str, settings: str) -> str:
    body: list[str] = []
    y = 12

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
        body.append(f"<svg {frame}>{with_halos(plot.content())}</svg>")
        y += round(height) + 60
        for label, swatch in plot.legend.items():
            body.append(f'<g transform="translate({MARGIN} {y + 8})">{swatch}</g>')
            write(label, indent=swatch_width(swatch) + 6)
    y += LINE // 2
    for part in view.parts:
        for line in part.lines():
            write(line)

    # Drawing programs know no CSS variables.
    css = Path(__file__).with_name("marks.css").read_text(encoding="utf-8")
    css = re.sub(r"var\([\w-]+, (#\w+)\)", r"\1", css) + ".marks text { stroke: none; }"
    width, height = WIDTH + 2 * MARGIN, y + LINE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" xml:lang="{spoken[-1]}" class="marks" '
        f'font-family="sans-serif" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img">'
        f"<title>{prose(title)}</title><desc>{prose(view.summary)}</desc><style>{css}</style>"
        f'<rect width="100%" height="100%" fill="#ffffff"/>{"".join(body)}</svg>\n'
    )
