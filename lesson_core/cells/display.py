"""Show a value as a notebook does: as a picture or a table if it can be one, and else as text."""

import io
import sys
from base64 import b64encode
from typing import Any

from ..words import word
from .output import Chunk
from .safe_html import safe_html

SHARPNESS = 2
"""Dots of a picture for each pixel of the page, which a phone or a printer has use for."""
PICTURES = {"_repr_png_": "image/png", "_repr_jpeg_": "image/jpeg", "_repr_svg_": "image/svg+xml"}


def display(*values: object) -> None:
    """Show each value in its richest form."""
    for value in values:
        show = getattr(sys.stdout, "show", None)
        if show and (chunk := rich_form(value)):
            show(chunk)
        else:
            print(repr(value))


def rich_form(value: Any) -> Chunk | None:
    if isinstance(value, type):  # A class has the methods of its instances, and cannot run them.
        return None
    if is_figure(value):
        return drawing_of(value)
    for method, kind in PICTURES.items():
        if isinstance(content := form_of(value, method), bytes | str):
            return {"picture": address_of(content, kind), "alt": word("picture")}
    html = form_of(value, "_repr_html_")
    return {"table": table} if isinstance(html, str) and (table := safe_html(html)) else None


def is_figure(value: object) -> bool:
    return "matplotlib.figure" in sys.modules and isinstance(value, sys.modules["matplotlib.figure"].Figure)


def form_of(value: object, method: str) -> object:
    return getattr(value, method)() if hasattr(type(value), method) else None


def drawing_of(figure: Any) -> Chunk:
    """Draw one of matplotlib's figures. Its titles and labels describe it to those who cannot see it."""
    file = io.BytesIO()
    dots = SHARPNESS * figure.dpi
    figure.savefig(file, format="png", dpi=dots, bbox_inches="tight", metadata={"Software": None})
    png = file.getvalue()
    width, height = (int.from_bytes(png[at : at + 4]) // SHARPNESS for at in (16, 20))  # From its header.
    texts = [figure.get_suptitle()]
    for axes in figure.axes:
        texts += [axes.get_title(), axes.get_xlabel(), axes.get_ylabel()]
    alt = word("separator").join([word("picture"), *dict.fromkeys(filter(None, texts))])
    return {"picture": address_of(png, "image/png"), "alt": alt, "width": str(width), "height": str(height)}


def address_of(content: bytes | str, kind: str) -> str:
    return (
        f"data:{kind};base64,{b64encode(content.encode() if isinstance(content, str) else content).decode()}"
    )


def has_open_figures() -> bool:
    return "matplotlib.pyplot" in sys.modules and bool(sys.modules["matplotlib.pyplot"].get_fignums())


def show_open_figures() -> None:
    """End a cell as if its last line were `plt.show()`."""
    if has_open_figures():
        pyplot = sys.modules["matplotlib.pyplot"]
        try:
            for number in pyplot.get_fignums():
                display(pyplot.figure(number))
        finally:
            pyplot.close("all")
