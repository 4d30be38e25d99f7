"""Pooling keeps what was seen, and forgets exactly where."""

from ...kit import ColourScale, Readout, Slider, View, figure
from ...pooling import max_pool
from .images import bare_plot

SIDE = 6
STROKE = (3, 5, 9, 8, 4, 2)


@figure(
    "pooling", "Garder le maximum de chaque carré", {"column": Slider("Colonne du trait", 1, SIDE, default=3)}
)
def pooling_figure(column: int) -> View:
    rows = [[value if j == column - 1 else 0 for j in range(SIDE)] for value in STROKE]
    (pooled,), colours = max_pool([rows], 2), ColourScale(0, 9)
    before = bare_plot(SIDE, SIDE, 200, "Une carte", narrow=True)
    before.cells(rows, colours)
    for edge in (2, 4):
        before.line([(edge, 0), (edge, -SIDE)], [(0, -edge), (SIDE, -edge)], tone="ink", width=1.5)
    after = bare_plot(SIDE / 2, SIDE / 2, 200, "Regroupée", narrow=True)
    after.cells(pooled, colours)
    place = 1 + pooled[0].index(max(pooled[0]))
    return View(
        f"Le trait est dans la colonne {column} de la carte, et dans la colonne {place} une fois regroupée.",
        before,
        after,
        Readout("place", "Colonne, après", place),
    )
