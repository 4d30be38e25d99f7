"""The workshop: train a two-input network, and watch its exact regions move.

The controls choose the points, the layers and the rate: together, one run of gradient descent.
The figure shows that run at one epoch. The network answers +1 or −1 by the sign of its output ŷ.
"""

from typing import Any

from ...kit import Choice, Export, Note, Player, Slider, TextArea, View, counted, figure
from ..common import DIVERGENCE
from .export import exported
from .own_points import PointsError
from .plots import decision_map, empty_plots, loss_curves
from .readouts import data_note, parameter_readout, region_readout, score_readouts, weight_tables
from .run import Run, current_run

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
        return View(str(error), *empty_plots(), Note(str(error), warning=True), halted=True)
    return view_of(run, epoch)


def view_of(run: Run, epoch: int) -> View:
    # Train up to that epoch. With too large a rate, the weights run away before it.
    reached = run.training.reach(epoch)
    diverged = reached < epoch
    network = run.network(reached)

    # Where does the network answer +1? And is it right, even on the points that it has never seen?
    plane, regions = decision_map(run, reached)
    scores = score_readouts(run, reached)

    warnings = [Note(DIVERGENCE.format(epoch=reached), warning=True)] if diverged else []
    summary = f"Époque {reached}. "
    for score in scores:
        summary += f"{score.lines()[0]}. "
    if regions:
        summary += f"Le plan compte {counted(regions, 'région')}. "
    for warning in warnings:
        summary += warning.text

    return View(
        summary,
        plane,
        loss_curves(run, reached),
        *warnings,
        *scores,
        region_readout(regions),
        parameter_readout(network),
        data_note(run),
        *weight_tables(network),
        halted=diverged,
    )
