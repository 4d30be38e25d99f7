"""Two convolutions in a row, and the single longer kernel that they reduce to without σ."""

from ...activations import relu as rectified
from ...examples import BOTH_AT_ONCE, DIFFERENCE, SIGNAL, SMOOTHING
from ...kit import Checkbox, Plot, Readout, Slider, View, figure, point
from .common import frame, row


@figure(
    "stacked",
    "Deux noyaux, ou un seul ?",
    {"place": Slider("Sortie", 1, 2), "relu": Checkbox("ReLU entre les deux")},
)
def stacked_figure(place: int, relu: bool) -> View:
    (z,) = DIFFERENCE([SIGNAL])
    middle = [rectified(value) for value in z] if relu else z
    (deep,), (single,) = SMOOTHING([middle]), BOTH_AT_ONCE([SIGNAL])
    first = place - 1

    two = panel("Deux noyaux de 3", first)
    row(two, middle, 1, 3.2)
    frame(two, 1 + first, 3.2, 3)
    for unit in range(first, first + 3):
        two.line(*([(i + 0.5, 4.3), (unit + 1.5, 3.2)] for i in range(unit, unit + 3)), tone="grey", width=1)
        two.line([(unit + 1.5, 2.2), (first + 2.5, 1.1)], tone="grey", width=1)
    row(two, deep, 2, 1.1)

    one = panel("Un noyau de 5", first)
    one.line(*([(i + 0.5, 4.3), (first + 2.5, 1.1)] for i in range(first, first + 5)), tone="grey", width=1)
    row(one, single, 2, 1.1)
    for plot in (two, one):
        frame(plot, 2 + first, 1.1, 1)

    verdict = "identiques" if deep == single else "différentes"
    return View(
        f"Les deux noyaux donnent {point(*deep)}, et le noyau unique {point(*single)} : "
        f"les sorties sont {verdict}.",
        two,
        one,
        Readout("deep", "Deux noyaux", point(*deep)),
        Readout("single", "Un seul", point(*single)),
        Readout("verdict", "Les sorties sont", verdict),
    )


def panel(title: str, first: int) -> Plot:
    """The signal, with a frame around the five inputs that one output depends on."""
    plot = Plot((-0.1, 6.1), (0, 5.4), title=title, height=220, aspect=6.2 / 5.4, axes=False, narrow=True)
    row(plot, SIGNAL, 0, 5.3)
    frame(plot, first, 5.3, 5)
    return plot
