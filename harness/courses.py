"""Write the pieces of a teacher's course: its settings, its blocks and its notebooks."""

import json
import re
from typing import Any

from .sites import ROOT

NUMPY = re.findall(r"numpy==\S+", (ROOT / "mkdocs.yml").read_text(encoding="utf-8"))[0]
"""The pin that this course uses, whose wheel is therefore in the cache."""


def config(*settings: str, more: str = "") -> str:
    """A mkdocs.yml. The plugin's first setting is at line 6."""
    lines = "".join(f"      {setting}\n" for setting in settings or ["pedantic: true"])
    return f"site_name: A\ntheme: material\nplugins:\n  - search\n  - lesson:\n{lines}{more}"


def block(kind: str, code: str, *options: str) -> str:
    """With no option, its code starts at its third line."""
    return "\n".join(
        [f"/// {kind}", *(f"    {option}" for option in options), "```python", code, "```", "///\n"]
    )


def text_cell(source: str, **more: Any) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": source.splitlines(keepends=True), **more}


def code_cell(source: str, *outputs: dict[str, Any], tags: tuple[str, ...] = ()) -> dict[str, Any]:
    ran = {"execution_count": 1, "outputs": outputs}
    return text_cell(source, cell_type="code", metadata={"tags": tags}, **ran)


def shown(data: dict[str, str]) -> dict[str, Any]:
    """A saved output, from its forms by media type."""
    return {"output_type": "display_data", "metadata": {}, "data": data}


def notebook(*cells: dict[str, Any], language: str = "python") -> str:
    metadata = {"language_info": {"name": language}}
    return json.dumps({"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}, indent=1)
