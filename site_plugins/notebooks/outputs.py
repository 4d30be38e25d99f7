"""The outputs that are saved in a notebook, in the form that a cell's have. None of them can run a script."""

import re
from base64 import b64encode
from collections.abc import Sequence
from typing import Any

from ..source.from_core import safe_html

MOST_CHARACTERS = 10_000
"""Of one text, as for a live cell. A training's log may have megabytes."""
RASTERS = ("image/png", "image/jpeg", "image/gif")
BASE64 = re.compile(r"(?:[A-Za-z0-9+/]{4})++(?:[A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?")
COLOUR = re.compile(r"\x1b\[[0-?]*+[ -/]*+[@-~]|\x08")
STANDS_FOR_AN_OBJECT = re.compile(r"<IPython\.[\w.]+ (?:object|at 0x\w+)>")


def saved_outputs(outputs: Sequence[Any], alt: str) -> list[dict[str, str]]:
    """`alt` describes the pictures. Streams that follow one another make one text."""
    chunks: list[dict[str, str]] = []
    printed: list[str] = []
    for output in [*outputs, dict[str, Any]()]:
        if output.get("output_type") == "stream":
            printed.append(output["text"])
            continue
        chunks += text_chunk("".join(printed))
        printed.clear()
        if output.get("output_type") == "error":
            chunks.append({"error": as_on_a_terminal(f"{output['ename']}: {output['evalue']}")})
        else:
            chunks += richest_form(output.get("data", {}), alt)
    return chunks


def richest_form(data: Any, alt: str) -> list[dict[str, str]]:
    if address := picture_in(data):
        return [{"picture": address, "alt": alt}]
    if table := safe_html(data.get("text/html", "")):
        return [{"table": table}]
    text = data.get("text/plain", "")
    if STANDS_FOR_AN_OBJECT.fullmatch(text):
        text = data.get("text/markdown") or data.get("text/latex", "")
    return text_chunk(text)


def picture_in(data: Any) -> str:
    """Give a data: address, or nothing. In an <img>, an SVG runs no script and fetches nothing."""
    for kind in RASTERS:
        if BASE64.fullmatch(encoded := "".join(data.get(kind, "").split())):
            return f"data:{kind};base64,{encoded}"
    if svg := data.get("image/svg+xml", "").strip():  # An output has it as text, and an attachment in base64.
        encoded = "".join(svg.split())
        encoded = encoded if BASE64.fullmatch(encoded) else b64encode(svg.encode()).decode()
        return f"data:image/svg+xml;base64,{encoded}"
    return ""


def text_chunk(text: str) -> list[dict[str, str]]:
    return [{"text": as_on_a_terminal(text)}] if text.strip() else []


def as_on_a_terminal(text: str) -> str:
    """Keep the last state of each progress bar, and both ends of a long text."""
    lines = COLOUR.sub("", text).split("\n")
    text = "\n".join(line.rstrip("\r").rpartition("\r")[2] for line in lines)
    half = MOST_CHARACTERS // 2
    return text if len(text) <= MOST_CHARACTERS else f"{text[:half]}\n[…]\n{text[-half:]}"
