"""The weights and the biases of one dense layer, drawn and counted apart."""

from ..kit import ColourScale, Maths, Plot, Readout, Slider, View, counted, figure
from ..network import Dense, Network, parameter_count
from .diagram import Diagram, blank

MOST = 8


@figure(
    "parameters",
    "Compter les paramètres",
    {
        "n": Slider(Maths("Entrées $n$"), 1, MOST, default=4),
        "m": Slider(Maths("Sorties $m$"), 1, MOST, default=3),
    },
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
    wiring = blank(210, title="Un poids par lien, un biais par sortie", narrow=True)
    diagram = Diagram([n, m], wiring, across=(24, 70), gap=78 / max(n - 1, m - 1, 3), middle=44)
    inputs, outputs = diagram.columns
    biases = [(x + 18, y) for x, y in outputs]
    layer = Network([Dense([[1] * n] * m, [0] * m)])
    wiring.line(*((link.start, link.end) for link in diagram.links(layer)), width=1)
    wiring.line(*zip(outputs, biases, strict=True), tone="orange", width=1.5)
    for at in inputs + outputs:
        wiring.node(at, radius=8)
    wiring.marker(*biases, tone="orange", shape="diamond")
    wiring.text((24, 96), counted(n, "entrée"))
    wiring.text((74, 96), counted(m, "sortie"))
    return wiring


def as_matrices(n: int, m: int) -> Plot:
    """W has m rows and n columns; b has m rows."""
    table = Plot(
        (-6, 6),
        (-4.5, 6),
        title="Les mêmes, rangés en tableaux",
        height=210,
        narrow=True,
        axes=False,
        aspect=12 / 10.5,
    )
    left, top = -(n + 2.5) / 2, m / 2
    table.cells([[1] * n] * m, ColourScale(0, 1), at=(left, top), digits=None)
    table.cells([[1]] * m, ColourScale(0, 1, tone="orange"), at=(left + n + 1.5, top), digits=None)
    table.text((left + n / 2, top), Maths("$W$"), tone="blue", dy=-13)
    table.text((left + n + 2, top), Maths(r"$\mathbf{b}$"), tone="orange", dy=-13)
    return table
