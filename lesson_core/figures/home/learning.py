"""Eight neurons learn to ring a disc, by moving their eight boundaries."""

from functools import cache

from ...datasets import REACH, generated
from ...decision import exact_decision
from ...kit import Player, Plot, Readout, View, counted, figure
from ...regions import plane_regions
from ...training import Training, random_network
from ..common import percent
from ..diagram import Diagram

WINDOW = (-REACH, REACH)
EPOCHS, SEED = 60, 3
DATA = generated("circle", noise=0.05, seed=SEED)
POINTS = DATA.train[:120]


@cache
def training() -> Training:
    return Training(random_network([2, 8, 1], seed=SEED), DATA.examples(POINTS), rate=0.03, seed=SEED)


@figure(
    "learning",
    "Huit neurones apprennent à séparer deux familles de points",
    {"epoch": Player("Époque", EPOCHS, speed=9)},
    mode="film",
)
def learning_figure(epoch: int) -> View:
    network = training().network(epoch)
    regions = plane_regions(network, WINDOW, WINDOW)
    decision = exact_decision(regions)
    right = sum((network([x, y])[0] > 0) == (label > 0) for x, y, label in POINTS)

    plane = Plot(
        WINDOW, WINDOW, title="Sa réponse dans le plan", height=300, aspect=1, axes=False, narrow=True
    )
    plane.area(*decision.positive, opacity=0.22)
    plane.area(*decision.negative, tone="orange", opacity=0.12)
    plane.line(*((*region.vertices, region.vertices[0]) for region in regions), tone="grey", width=0.5)
    plane.line(*decision.frontier, tone="ink", width=2.5)
    plane.scatter([(x, y) for x, y, label in POINTS if label > 0])
    plane.scatter([(x, y) for x, y, label in POINTS if label < 0], tone="orange", shape="square", size=5.5)

    wiring = Plot(
        (0, 100), (0, 100), title="Le réseau et ses poids", height=300, aspect=1, axes=False, narrow=True
    )
    diagram = Diagram(network.sizes, wiring, across=(8, 92), gap=12.5)
    diagram.columns[0] = [(8, 70), (8, 30)]
    diagram.draw_weights(network)
    for column in diagram.columns:
        for at in column:
            wiring.node(at, radius=8)

    return View(
        f"À l’époque {epoch}, le réseau découpe le plan en {counted(len(regions), 'région')}, "
        f"et place du bon côté {right} points sur {len(POINTS)}.",
        wiring,
        plane,
        Readout("right", "Points bien classés", percent(right / len(POINTS))),
        Readout("regions", "Régions", len(regions)),
    )
