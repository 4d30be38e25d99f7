"""With the same number of parameters, depth doubles the pieces where width only adds to them."""

from functools import cache

from ..examples import folded_tent, zigzag
from ..kit import Maths, Note, Plot, Point, Slider, Table, Tone, View, counted, figure
from ..network import Network, parameter_count
from ..slices import slice_pieces
from .common import OUTPUT_NAME, broken_line

SAME_SHAPE = (
    "Avec un seul pli, les deux réseaux ont la même architecture : seuls les poids diffèrent. "
    "La tente place l’un de ses deux coudes en 0, au bord du dessin."
)


@figure("depth", "En profondeur ou en largeur ?", {"k": Slider(Maths("Plis $k$"), 1, 6, default=4)})
def depth_figure(k: int) -> View:
    deep, wide = folded_tent(k), zigzag(2 * k)
    deep_pieces, wide_pieces = len(corners(deep)) - 1, len(corners(wide)) - 1
    deep_name = f"{counted(k, 'couche cachée', 'couches cachées')} de 2 neurones"
    wide_name = f"1 couche cachée de {2 * k} neurones"
    return View(
        f"Avec {parameter_count(deep.sizes)} paramètres, {deep_name} : {deep_pieces} morceaux. "
        f"Avec {parameter_count(wide.sizes)} paramètres, {wide_name} : {wide_pieces} morceaux au plus.",
        panel(deep_name, deep, "blue"),
        panel(wide_name, wide, "orange"),
        Table(
            "À nombre de neurones égal",
            ["Réseau", "Paramètres", "Morceaux"],
            [
                ["Profond", parameter_count(deep.sizes), deep_pieces],
                ["Large", parameter_count(wide.sizes), wide_pieces],
            ],
        ),
        *([Note(SAME_SHAPE)] if k == 1 else []),
    )


@cache
def corners(network: Network) -> list[Point]:
    # Floats for speed: halves and quarters are exact in them.
    return broken_line(slice_pieces(network, [0.0], [1.0]))


def panel(title: str, network: Network, tone: Tone) -> Plot:
    ticks = (0, 0.5, 1)
    plot = Plot(
        (0, 1),
        (-0.05, 1.05),
        Maths("$x$"),
        OUTPUT_NAME,
        title=title,
        height=200,
        narrow=True,
        x_ticks=ticks,
        y_ticks=ticks,
    )
    plot.area([*corners(network), (1, 0)], tone=tone, opacity=0.1)
    plot.line(corners(network), tone=tone, width=1.5)
    return plot
