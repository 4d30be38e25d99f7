from lesson_core.kit import (
    Cells,
    ColourScale,
    Plot,
    Readout,
    Rows,
    View,
    figure,
)

GRID = Cells("Grille", [[0, 1, 1, 0, 0], [1, 0, 0, 1, 0]])


@figure("gallery-cells", "Des pixels", {"grid": GRID})
def cells(grid: Rows) -> View:
    plot = Plot(
        (0, 5),
        (0, 2),
        hint="Cliquez sur une case",
        height=110,
        aspect=5 / 2,
        axes=False,
    )
    plot.cells(grid, ColourScale(0, 1), paints="grid")
    lit = Readout("lit", "Allumés", sum(map(sum, grid)))
    return View("Une grille de dix pixels.", plot, lit)
