"""The workshop: train a two-input network, and watch its exact regions move."""

from functools import lru_cache
from typing import Any

from ..decision import exact_decision, sampled_decision
from ..kit import (
    Choice,
    Export,
    Note,
    Player,
    Plot,
    Readout,
    Slider,
    Table,
    TextArea,
    View,
    counted,
    figure,
    french,
    subscript,
)
from ..network import Network, parameter_count
from ..regions import plane_regions
from .common import DIVERGENCE, measured
from .own_points import PointsError
from .workshop_run import Run

RATES = ("0.003", "0.01", "0.03", "0.1", "0.3", "1")
DATA = {"xor": "XOR", "circle": "cercle", "clusters": "deux amas", "spiral": "spirale", "own": "mes points"}
CONTROLS = {
    "epoch": Player("Époque", 2000, speed=40, seekable=False),
    "data": Choice("Données", DATA),
    "activation": Choice(
        "Activation",
        {"none": "aucune", "relu": "ReLU", "tanh": "tanh", "sigmoid": "sigmoïde"},
        default="relu",
    ),
    "rate": Choice("Taux η", {rate: rate.replace(".", ",") for rate in RATES}, default="0.03"),
    "layer1": Slider("Couche 1", 0, 8, default=8),
    "layer2": Slider("Couche 2", 0, 8, default=4),
    "layer3": Slider("Couche 3", 0, 8, default=0),
    "noise": Slider("Bruit", 0, "0.5", step="0.05"),
    "seed": Slider("Graine", 1, 99),
    "points": TextArea(
        "Mes points", limit=200_000, example="x1;x2;classe\n1,5;2;chat\n-0,5;1;chien", selects={"data": "own"}
    ),
}

current_run = lru_cache(maxsize=1)(Run)


def exported(epoch: int, **setup: Any) -> str:
    """The network as a Python program. repr writes a float so that it reads back to the last digit."""
    run = current_run(**setup)
    reached = run.training.reach(epoch)
    layers = "".join(
        "    Dense(\n        [\n"
        + "".join(f"            {list(row)!r},\n" for row in layer.weights)
        + f'        ],\n        {list(layer.biases)!r},\n        "{layer.activation}",\n    ),\n'
        for layer in run.network(reached).layers
    )
    return (
        f"# Réseau entraîné dans l’atelier, à l’époque {reached}.\n"
        "# network([x1, x2]) renvoie (ŷ,) ; le signe de ŷ donne la classe.\n"
        f"from lesson_core import Dense, Network\n\nnetwork = Network([\n{layers}])\n"
    )


def headline(plot: Plot, text: str) -> None:
    """Above the plot, because on a phone the readouts are a screen further down."""
    plot.text((plot.x.high, plot.y.high), text, anchor="end", dy=-12, bold=True)


def decision_map(run: Run, network: Network) -> tuple[Plot, int | None]:
    """The plane as the network divides it, and the number of its regions if it has any."""
    data = run.data
    plot = Plot(data.xs, data.ys, "x₁", "x₂", half=True, square=True)
    smooth = network.layers[0].activation in ("tanh", "sigmoid")
    regions = () if smooth else plane_regions(network, data.xs, data.ys)
    decision = sampled_decision(network, data.xs, data.ys) if smooth else exact_decision(regions)
    plot.area(*decision.positive, opacity=0.2, label="ŷ > 0")
    plot.area(*decision.negative, tone="orange", opacity=0.13, label="ŷ < 0")
    if regions:
        outlines = ((*region.vertices, region.vertices[0]) for region in regions)
        plot.line(*outlines, tone="grey", width=0.5, label="régions")
        headline(plot, counted(len(regions), "région"))
    plot.line(*decision.frontier, tone="ink", width=2, label="ŷ = 0")
    plot.overlay(run.points)
    return plot, None if smooth else len(regions)


def loss_curves(run: Run, epoch: int) -> Plot:
    """At most 25 epochs are measured, evenly spread over an axis that doubles when it is full."""
    span = 50
    while span < epoch:
        span *= 2
    epochs = [*range(0, epoch, span // 25), epoch]
    top = min(2, max(0.6, run.score(0, "train").loss * 1.1))
    plot = Plot((0, span), (0, top), "époque", "perte", half=True, height=90)

    def curve(part: str) -> list[tuple[int, float]]:
        return [(e, min(run.score(e, part).loss, 10 * top)) for e in epochs]

    plot.line(curve("train"), tone="ink", width=2, label="entraînement")
    plot.marker(curve("train")[-1], tone="ink")
    headline(plot, f"{french(100 * run.score(epoch, 'train').right, 0)} % de réussite")
    if run.data.test:
        plot.line(curve("test"), tone="purple", stroke="dashed", width=2, label="test")
    return plot


def weight_tables(network: Network) -> list[Table]:
    return [
        Table(
            "Couche de sortie" if rank == len(network.layers) else f"Couche cachée {rank}",
            [
                "Neurone",
                *(("h" if rank > 1 else "x") + subscript(i + 1) for i in range(layer.inputs)),
                "biais",
            ],
            (
                [str(unit + 1), *(french(value, 3, pad=True) for value in (*row, layer.biases[unit]))]
                for unit, row in enumerate(layer.weights)
            ),
        )
        for rank, layer in enumerate(network.layers, start=1)
    ]


@figure(
    "workshop",
    "Entraîner un réseau",
    CONTROLS,
    exports=(Export("Exporter en Python", "reseau.py", exported),),
)
def workshop_figure(epoch: int, **setup: Any) -> View:
    try:
        run = current_run(**setup)
    except PointsError as error:
        # Empty plots keep their place, or the page would jump at each line that the reader types.
        plane = Plot((-2, 2), (-2, 2), "x₁", "x₂", half=True, square=True)
        headline(plane, "Aucun point à afficher")
        losses = Plot((0, 50), (0, 1), "époque", "perte", half=True, height=90)
        return View(str(error), plane, losses, Note(str(error), warning=True), halted=True)
    reached = run.training.reach(epoch)
    network = run.network(reached)
    plane, regions = decision_map(run, network)

    def readout(part: str, label: str) -> Readout:
        loss, right = run.score(reached, part)
        return Readout(part, label, measured(loss, 3), f"{french(100 * right, 0)} % de réussite")

    scores = [readout("train", "Perte d’entraînement")]
    scores += [readout("test", "Perte de test")] if run.data.test else []
    notes = [Note(DIVERGENCE.format(epoch=reached), warning=True)] if reached < epoch else []
    return View(
        f"Époque {reached}. {' '.join(score.lines()[0] + '.' for score in scores)} "
        + (f"Le plan compte {counted(regions, 'région')}. " if regions else "")
        + " ".join(note.text for note in notes),
        plane,
        loss_curves(run, reached),
        *notes,
        *scores,
        Readout("regions", "Régions", regions or "aucune", "" if regions else "activation lisse"),
        Readout(
            "parameters", "Paramètres", parameter_count(network.sizes), "-".join(map(str, network.sizes))
        ),
        Note(run.description),
        *weight_tables(network),
        halted=reached < epoch,
    )
