"""A notebook's code cells. All are live and share their variables, or all are fixed, with saved outputs."""

from ...render.templates import Around
from ...runner.notebooks import Obstacle, run_notebook
from ...source.blocks import BlockSource, Syntax
from ...source.records import Cell, Notebook, NotebookCell, Record
from ..blocks import Blocks, Kind
from .cell import present

SHARE = "notebook"


def read(source: BlockSource) -> Record:
    return NotebookCell(source.place, int(source.block.argument))


def show(block: NotebookCell, blocks: Blocks) -> None:
    notebook, templates = blocks.origin.notebook, blocks.tools.templates
    assert notebook
    banner = ""
    if blocks.notebook_run is None:
        blocks.notebook_run = run_notebook(notebook, blocks.python)
        note_failures(notebook, blocks)
        is_fixed = isinstance(blocks.notebook_run, Obstacle)
        banner = templates.render("notebook", is_fixed=is_fixed, download=notebook.download)
    source = notebook.cells[block.rank]
    if isinstance(blocks.notebook_run, Obstacle):
        output = blocks.tools.pictures.placed(source.saved if source.shows_output else [], blocks.origin.url)
        is_python = notebook.language.lower().startswith("python")
        html = templates.render("fixed_cell", cell=source, output=output, is_python=is_python)
    else:
        outcome = blocks.notebook_run[block.rank]
        cell = Cell(block.place, source.code, SHARE, shown=source.shown)
        output = outcome["pieces"] if source.shows_output else []
        more = {"is_notebook": True, "raises": bool(outcome["trouble"]), "is_silent": not source.shows_output}
        present(cell, output, blocks, **more)
        html = "".join(blocks.html.pop(cell)[:2])
    blocks.html[block] = Around(banner + html)


def note_failures(notebook: Notebook, blocks: Blocks) -> None:
    """Give one note: why the notebook is fixed, or where it first fails with no saved error."""
    if isinstance(run := blocks.notebook_run, Obstacle):
        blocks.problems.note(run.place, f"this notebook is shown fixed, with its saved outputs: {run.reason}")
        return
    for cell, outcome in zip(notebook.cells, run or (), strict=True):
        if (trouble := outcome["trouble"]) and cell.excuse == "*":
            cause = f"this cell fails with {trouble['cause']}, and readers will see that"
            mend = "if that is meant, run it in Jupyter and save the error"
            blocks.problems.note(cell.code.place.down(trouble["line"] - 1), f"{cause}; {mend}")
            return


NOTEBOOK_CELL = Kind(Syntax(holds="no block", keeps_name=True), read, show)
