"""The transformer, from its signs at the top to its probabilities at the bottom."""

from ...kit import Plot, Tone, View, figure

STAGES: list[tuple[str, Tone]] = [
    ("plongement + position", "ink"),
    ("normalisation", "grey"),
    ("attention, 4 têtes", "orange"),
    ("+", "ink"),
    ("normalisation", "grey"),
    ("dense, ReLU, dense", "blue"),
    ("+", "ink"),
    ("normalisation", "grey"),
    ("dense, puis softmax", "ink"),
]
SHORTCUTS = ((0.5, 3), (3.5, 6))
"""Where each residual connection leaves the line, and the sum that it joins."""


@figure("blueprint", "Le plan du transformeur", mode="still")
def blueprint_figure() -> View:
    plot = Plot((-1, 1), (0.5 - len(STAGES), 0.5), axes=False, aspect=0.85, height=380)
    plot.area([(-0.75, -0.42), (0.95, -0.42), (0.95, -6.45), (-0.75, -6.45)], tone="grey", opacity=0.1)
    plot.text((-0.72, -6.2), "2 blocs", anchor="start", bold=True)
    for leaves, joins in SHORTCUTS:
        plot.line([(0, -leaves - 0.03), (0.75, -leaves - 0.03), (0.75, -joins)], tone="green", width=2)
        plot.arrow((0.75, -joins), (0, -joins), tone="green", gap=15)
    for rank in range(1, len(STAGES)):
        plot.arrow((0, 1 - rank), (0, -rank), tone="grey", width=1, gap=13)
    for rank, (text, tone) in enumerate(STAGES):
        plot.node((0, -rank), text, tone=tone, radius=12, filled=tone in ("orange", "blue"))
    return View(
        "Le plongement et la position traversent deux blocs. Chacun leur ajoute le résultat d’une attention, "
        "puis celui d’un réseau dense. Une dernière couche et la softmax donnent les probabilités.",
        plot,
    )
