"""A small network learns a curve: its kinks move to where the data bends."""

from collections.abc import Callable
from functools import lru_cache

from ..kit import Choice, Maths, Note, Player, Plot, Point, Readout, Slider, View, counted, figure
from ..patterns import Piece
from ..slices import slice_pieces
from ..training import Training, dead_units, random_network
from .common import DIVERGENCE, OUTPUT_NAME, broken_line, listed, measured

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
        "rate": Choice(
            Maths("Taux $η$"), {"0.02": "0,02", "0.1": "0,1", "0.5": "0,5", "2": "2"}, default="0.1"
        ),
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

    plot = Plot((-2.1, 2.1), (-1.9, 1.5), Maths("$x$"), OUTPUT_NAME, height=310, y_ticks=(-1, 0, 1))
    plot.scatter([(x, CURVES[curve](x)) for x in XS], tone="orange", size=8, hollow=True, label="exemples")
    draw_network(plot, pieces)
    draw_dead_units(plot, dead)
    if reached < epoch:
        plot.text(
            (2.1, 1.5), f"Divergence après l’époque {reached}", tone="orange", anchor="end", dy=-12, bold=True
        )

    notes = [Note(DIVERGENCE.format(epoch=reached), warning=True)] if reached < epoch else []
    notes += remarks(plot, pieces, dead)
    return View(
        f"À l’époque {reached}, la perte vaut {loss}. Le réseau a {counted(len(pieces) - 1, 'coude')} et "
        f"{counted(len(dead), 'neurone mort', 'neurones morts')}. {' '.join(note.text for note in notes)}",
        plot,
        Readout("loss", "Perte moyenne", loss),
        Readout("kinks", "Coudes", len(pieces) - 1),
        Readout("dead", "Neurones morts", len(dead), numbered(dead)),
        *notes,
        last_step=reached + 1 if reached < epoch else 0,
    )


def numbered(units: list[int]) -> str:
    return "nº\u00a0" + listed([str(unit) for unit in units]) if units else ""


def remarks(plot: Plot, pieces: tuple[Piece, ...], dead: list[int]) -> list[Note]:
    """What the picture alone would leave unexplained."""
    notes = []
    with_a_kink = {unit + 1 for piece in pieces for _, unit in piece.switches}
    always_on = [unit for unit in range(1, UNITS + 1) if unit not in with_a_kink and unit not in dead]
    if always_on:
        who = "Le neurone {} reste actif" if len(always_on) == 1 else "Les neurones {} restent actifs"
        notes.append(Note(f"{who.format(numbered(always_on))} d’un bout à l’autre, donc sans coude visible."))
    if not all(map(plot.holds, broken_line(pieces))):
        farthest = max((y for _, y in broken_line(pieces)), key=lambda y: abs(float(y)))
        notes.append(Note(f"La ligne du réseau sort du cadre : elle atteint {measured(float(farthest), 1)}."))
    return notes


def draw_network(plot: Plot, pieces: tuple[Piece, ...]) -> None:
    """The broken line, with the number of the unit that switches at each kink."""
    corners = broken_line(pieces)
    kinks = corners[1:-1]
    plot.line(corners, label="réseau")
    plot.marker(*kinks, tone="purple", shape="diamond", label="coude")
    # Kinks that are too close for a label each share one.
    clusters: list[tuple[Point, list[int]]] = []
    for kink, piece in zip(kinks, pieces, strict=False):
        if not clusters or kink[0] - clusters[-1][0][0] > 0.3:
            clusters.append((kink, []))
        clusters[-1][1].extend(unit + 1 for _, unit in piece.switches)
    for rank, ((x, y), units) in enumerate(clusters):
        if -1.3 < y < 1.1:
            text, at = ", ".join(map(str, units)), (max(-1.95, min(1.95, x)), y)
            plot.text(at, text, tone="purple", dy=15 if rank % 2 else -15, bold=True)


def draw_dead_units(plot: Plot, dead: list[int]) -> None:
    plot.marker(tone="ink", shape="cross", label="neurone mort")
    for rank, unit in enumerate(dead):
        place = (-1.9 + 0.6 * rank, -1.7)
        plot.marker(place, tone="ink", shape="cross")
        plot.text(place, str(unit), dx=14, bold=True)
