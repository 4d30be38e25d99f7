"""A small network learns a curve: its kinks move to where the data bends."""

from collections.abc import Callable
from functools import lru_cache

from ..kit import Choice, Note, Player, Plot, Readout, Slider, View, counted, figure
from ..slices import Piece, slice_pieces
from ..training import Training, dead_units, random_network
from .common import DIVERGENCE, broken_line, listed, measured

UNITS, EPOCHS, REACH = 6, 200, 2.0
XS = [step / 5 for step in range(-10, 11)]
CURVES: dict[str, Callable[[float], float]] = {
    "wave": lambda x: x * (3 - x * x) / 2 * 0.6,
    "parabola": lambda x: x * x / 2 - 1,
    "bump": lambda x: 2 / (1 + 3 * x * x) - 1,
}


@lru_cache(maxsize=4)
def training(curve: str, rate: str, seed: int) -> Training:
    examples = [([x], [CURVES[curve](x)]) for x in XS]
    return Training(random_network([1, UNITS, 1], seed=seed), examples, float(rate), seed, batch_size=7)


@figure(
    "fit",
    "Apprendre une courbe",
    {
        "epoch": Player("Époque", EPOCHS, speed=20),
        "curve": Choice("Courbe", {"wave": "vague", "parabola": "parabole", "bump": "bosse"}),
        "rate": Choice("Taux η", {"0.02": "0,02", "0.1": "0,1", "0.5": "0,5", "2": "2"}, default="0.1"),
        "seed": Slider("Graine", 1, 20),
    },
    presets={"Des neurones meurent": {"rate": "0.5", "seed": "4", "epoch": "20"}},
)
def fit_figure(epoch: int, curve: str, rate: str, seed: int) -> View:
    run = training(curve, rate, seed)
    reached = run.reach(epoch)
    network, loss = run.network(reached), measured(run.loss(reached), 4)
    pieces = slice_pieces(network, [-REACH], [REACH])
    dead = [unit + 1 for _, unit in dead_units(network, [[x] for x in XS])]

    plot = Plot((-2.1, 2.1), (-1.9, 1.5), "x", "ŷ", height=260, y_ticks=(-1, 0, 1))
    plot.scatter([(x, CURVES[curve](x)) for x in XS], tone="orange", size=8, hollow=True, label="exemples")
    draw_network(plot, pieces)
    draw_dead_units(plot, dead)
    if reached < epoch:
        plot.text((0, 1.3), f"Divergence après l’époque {reached}", tone="orange", bold=True)

    names = "nº\u00a0" + listed([str(unit) for unit in dead]) if dead else ""
    notes = [Note(DIVERGENCE.format(epoch=reached), warning=True)] if reached < epoch else []
    return View(
        f"À l’époque {reached}, la perte vaut {loss}. Le réseau a {counted(len(pieces) - 1, 'coude')} et "
        f"{counted(len(dead), 'neurone mort', 'neurones morts')}. {' '.join(note.text for note in notes)}",
        plot,
        Readout("loss", "Perte moyenne", loss),
        Readout("kinks", "Coudes", len(pieces) - 1),
        Readout("dead", "Neurones morts", len(dead), names),
        *notes,
        halted=reached < epoch,
    )


def draw_network(plot: Plot, pieces: tuple[Piece, ...]) -> None:
    """The broken line, with the number of the unit that switches at each kink."""
    corners = broken_line(pieces)
    kinks = corners[1:-1]
    plot.line(corners, label="réseau")
    plot.marker(*kinks, tone="purple", shape="diamond", label="coude")
    for rank, (x, y) in enumerate(kinks):
        units = ", ".join(str(unit + 1) for _, unit in pieces[rank].switches)
        neighbours = [before for before, _ in kinks[:rank] if x - before < 0.25]
        dy = (-14, 14, -28, 28)[len(neighbours) % 4]  # Close labels take turns above and below.
        if -1.5 < y < 1.3:
            plot.text((x, y), units, tone="purple", dy=dy, bold=True)


def draw_dead_units(plot: Plot, dead: list[int]) -> None:
    plot.marker(tone="ink", shape="cross", label="neurone mort")
    for rank, unit in enumerate(dead):
        place = (-1.9 + 0.6 * rank, -1.7)
        plot.marker(place, tone="ink", shape="cross")
        plot.text(place, str(unit), dx=14, bold=True)
