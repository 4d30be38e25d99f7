"""A notebook's file becomes Markdown, in which a block stands for each code cell."""

import json
import posixpath
import re
from collections.abc import Callable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat

from ..problems import Place, in_cell
from ..source.records import CODE_CELL, Code, CodeCell, Notebook
from .addresses import from_the_page, without_other_hosts
from .commonmark import Rewriter
from .outputs import picture_in, saved_outputs

MOST_BYTES = 30_000_000
HARMLESS_MAGIC = re.compile(
    r"^(?=%(?:matplotlib|config InlineBackend|(?:re)?load_ext autoreload|autoreload|%time)\b)", re.MULTILINE
)
TIMED_LINE = re.compile(r"^([ \t]*+)%time ++", re.MULTILINE)

Attach = Callable[[str], str]
"""Publishes the picture at a data: address, and gives its path from the notebook's folder."""


class NotebookError(Exception):
    """The text gives the cause, then the mend."""


def parsed(path: Path) -> Any:
    if (size := path.stat().st_size) > MOST_BYTES:
        cause = f"this notebook has {size / 10**6:.0f} MB, and the limit is {MOST_BYTES // 10**6}"
        raise NotebookError(f"{cause}; clear its outputs, or split it")
    mend = "open it in Jupyter, and save it again"
    try:
        text = path.read_text(encoding="utf-8-sig")
        content = nbformat.convert(nbformat.reader.reads(text), 4)
        content.nbformat_minor = min(content.nbformat_minor, 4)  # From 4.5 on, an edit by hand lacks an id.
        nbformat.validate(content, relax_add_props=True)
        json.dumps(content, ensure_ascii=False).encode()  # JSON can hold half a character, and a page cannot.
    except UnicodeError:
        raise NotebookError(f"this file is not UTF-8; {mend}") from None
    except Exception as error:  # nbformat fails in many ways on what is JSON, and no notebook.
        cause = str(error.__cause__ or error).splitlines()[0][:100]
        raise NotebookError(f"this file is not a valid notebook ({cause}); {mend}") from None
    return content


def read_notebook(path: Path, name: str, to_folder: str, attach: Attach, alt: str) -> Notebook:
    """`name` is the file's in messages. `to_folder` leads from the page's address to the file's folder."""
    content = parsed(path)
    lines: list[tuple[Place, str]] = []
    cells: list[CodeCell] = []
    remote: list[Place] = []
    for number, cell in enumerate(content.cells, start=1):
        place, source = Place(in_cell(name, number), 1), re.sub(r"\r\n?", "\n", cell.source)
        if number == 1 and cell.cell_type == "raw" and source.startswith("---\n"):  # It is front matter.
            lines += [(place.down(row), line) for row, line in enumerate(source.split("\n"))]
        elif not source.strip():
            continue
        elif cell.cell_type == "code":
            lines += [(place, line) for line in ("", f"/// {CODE_CELL} | {len(cells)}", "///", "")]
            program = TIMED_LINE.sub(r"\1", HARMLESS_MAGIC.sub("# ", source))
            cells.append(code_cell(cell, Code(program, place), alt))
        elif "remove-cell" not in tags_of(cell):
            far: list[int] = []
            is_text = cell.cell_type == "markdown"
            rows = text_rows(cell, source, to_folder, attach, far) if is_text else raw_rows(source)
            # With no blank line first, MkDocs would take `Auteur: …` for front matter.
            lines += [(place, ""), *((place.down(row), line) for row, line in rows)]
            remote += map(place.down, far)
    metadata = content.metadata
    language = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get("language")
    markdown = "".join(f"{line}\n" for _, line in lines)
    download = posixpath.join(to_folder, path.name)
    places = [place for place, _ in lines]
    return Notebook(markdown, places, cells, str(language or "python"), download, remote)


def tags_of(cell: Any) -> set[str]:
    """Jupyter Book writes them with a hyphen, and nbconvert's users with an underscore."""
    return {tag.replace("_", "-") for tag in cell.metadata.get("tags", ())}


def code_cell(cell: Any, code: Code, alt: str) -> CodeCell:
    tags, shown = tags_of(cell), "shown"
    if tags & {"remove-input", "remove-cell"}:
        shown = "hidden"
    elif tags & {"hide-input", "hide-cell"} or cell.metadata.get("jupyter", {}).get("source_hidden"):
        shown = "folded"
    excuse = next((output.ename for output in cell.outputs if output.output_type == "error"), "")
    was_run = cell.get("execution_count") is not None or cell.outputs
    return CodeCell(
        code,
        shown,
        shows_output=not tags & {"remove-output", "remove-cell"},
        saved=saved_outputs(cell.outputs, alt),
        excuse=excuse or ("" if was_run and "raises-exception" not in tags else "*"),
    )


def text_rows(
    cell: Any, source: str, to_folder: str, attach: Attach, remote: list[int]
) -> Iterator[tuple[int, str]]:
    """Yield each line of Markdown with its row. `remote` gets that of each picture from another host."""

    def attached(name: str) -> str:
        attachments = cell.get("attachments") or {}
        picture = picture_in(attachments.get(name) or attachments.get(unquote(name), {}))
        return picture and attach(picture)

    rewriter = Rewriter(source)
    for is_code, run in groupby(rewriter.rows(), lambda line: line[0] in rewriter.code_rows):
        rows, lines = zip(*run, strict=True)
        text = "\n".join(lines)
        if not is_code:
            text, ranks = without_other_hosts(from_the_page(text, to_folder, attached))
            remote += [rows[rank] for rank in ranks]
        yield from zip(rows, text.split("\n"), strict=True)


def raw_rows(source: str) -> Iterator[tuple[int, str]]:
    fence = "~" * max([3, *(len(run) + 1 for run in re.findall("~+", source))])
    return iter([(0, fence), *enumerate(source.split("\n")), (0, fence)])
