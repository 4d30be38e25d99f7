"""The HTML around figures and statements."""

from urllib.parse import quote

from ..runner.figures import Shown
from ..source.records import FigureBlock, Statement
from .labels import Labels
from .templates import Around, Templates


def figure_html(
    block: FigureBlock, figure: Shown | None, frames: str, page_url: str, labels: Labels, templates: Templates
) -> Around:
    """A picture always has a number; a live figure, only if it has a label. `frames` is an attribute."""
    number = labels.number("figure", block.label) if block.label or not block.name else ""
    anchor = block.label.value if block.label else ""
    if not figure:
        before, between, after = templates.pieces("picture", number=number, anchor=anchor)
        return Around(before, after, (between, ""))
    if not figure.drawn:
        return Around()
    values = {"figure": figure.drawn, "key": figure.key, "number": number, "anchor": anchor}
    if figure.drawn["mode"] == "still":
        return templates.around("still", **values)
    return templates.around("figure", **values, frames=frames, address=own_address(page_url, figure.key))


def own_address(page_url: str, key: str) -> str:
    """From the site's root: lesson/figure-relu.html, or lesson.figure-relu.html beside lesson.html."""
    return f"{page_url.removesuffix('html')}figure-{quote(key)}.html"


def statement_html(statement: Statement, labels: Labels, templates: Templates) -> Around:
    number = labels.number(statement.kind, statement.label)
    anchor = statement.label.value if statement.label else ""
    values = {"kind": statement.kind, "number": number, "anchor": anchor, "has_title": statement.has_title}
    before, *title, after = templates.pieces("proof" if statement.kind == "proof" else "statement", **values)
    return Around(before, after, ("", "".join(title)))
