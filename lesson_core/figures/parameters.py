"""The weights and the biases of one dense layer, drawn and counted apart."""

from ..kit import Plot, Readout, Slider, View, counted, figure
from ..network import parameter_count

MOST = 8


@figure(
    "parameters",
    "Compter les paramètres",
    {"n": Slider("Entrées n", 1, MOST, default=4), "m": Slider("Sorties m", 1, MOST, default=3)},
)
def parameters_figure(n: int, m: int) -> View:
    total = parameter_count([n, m])
    return View(
        f"Une couche à {counted(n, 'entrée')} et {counted(m, 'sortie')} a {m * n} poids et {m} biais, "
        f"soit {counted(total, 'paramètre')}.",
        as_links(n, m),
        as_matrices(n, m),
        Readout("weights", "Poids", m * n, f"{m} × {n}"),
        Readout("biases", "Biais", m),
        Readout("total", "Paramètres", total, f"{m * n} + {m}"),
    )


def as_links(n: int, m: int) -> Plot:
    """Each of the n inputs is linked to each of the m outputs."""
    wiring = Plot(
        (0, 10), (-4, 5), title="Un poids par lien, un biais par sortie", height=170, half=True, axes=False
    )
    inputs, outputs = (centred(count, gap=7 / max(n - 1, m - 1, 3)) for count in (n, m))
    wiring.line(*([(2, a), (7, b)] for a in inputs for b in outputs), width=1)
    wiring.line(*([(7, b), (8.2, b)] for b in outputs), tone="orange", width=1.5)
    wiring.marker(*((2, a) for a in inputs), *((7, b) for b in outputs), tone="ink")
    wiring.marker(*((8.2, b) for b in outputs), tone="orange", shape="diamond")
    wiring.text((2, 4.5), counted(n, "entrée"))
    wiring.text((7, 4.5), counted(m, "sortie"))
    return wiring


def as_matrices(n: int, m: int) -> Plot:
    """W has m rows and n columns; b has m rows."""
    table = Plot(
        (-6, 8), (-4, 5), title="Les mêmes paramètres, rangés dans W et b", height=170, half=True, axes=False
    )
    table.marker(*((a, b) for a in centred(n) for b in centred(m)), shape="square")
    table.marker(*((6, b) for b in centred(m)), tone="orange", shape="diamond")
    for middle, columns in ((0, n), (6, 1)):
        for side in (-1, 1):
            edge, tip = middle + side * (columns / 2 + 0.15), middle + side * (columns / 2 - 0.1)
            table.line([(tip, m / 2), (edge, m / 2), (edge, -m / 2), (tip, -m / 2)], tone="ink", width=1.2)
    table.text((0, m / 2 + 0.6), f"W : {m} × {n}", tone="blue", bold=True)
    table.text((6, m / 2 + 0.6), f"b : {m}", tone="orange", bold=True)
    return table


def centred(count: int, gap: float = 1) -> list[float]:
    return [gap * (index - (count - 1) / 2) for index in range(count)]
