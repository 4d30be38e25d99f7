"""A noisy disc, learnt from a few points: the training loss goes on falling after the other has turned."""

from fractions import Fraction
from functools import lru_cache

from ...kit import Choice, Maths, Player, Plot, Point, Readout, Slider, View, figure
from ..common import X1_NAME, X2_NAME, measured
from ..workshop.plots import SCALED, mesh_of, shade_output
from ..workshop.readouts import success
from ..workshop.run import Run

EPOCHS, EVERY, SEED = 200, 8, 4
SHARES = {"30": "90", "60": "80", "150": "50"}
"""By the number of training points, the percentage of the 300 that is left for validation."""


@lru_cache(maxsize=4)
def overfitting_run(width: int, noise: Fraction, count: str, penalty: str) -> Run:
    method = {"loss": "entropy", "optimiser": "adam", "batch": 30, "penalty": "l2", "strength": penalty}
    return Run("circle", "relu", "0.05", width, 0, 0, noise, SEED, "", share=SHARES[count], **method)


@figure(
    "overfitting",
    "Apprendre, puis apprendre par cœur",
    {
        "epoch": Player("Époque", EPOCHS, speed=25),
        "width": Slider("Neurones", 1, 12, default=12),
        "noise": Slider("Bruit", 0, "0.5", step="0.05", default="0.35"),
        "count": Choice("Exemples", {count: count for count in SHARES}),
        "penalty": Choice(Maths("Pénalité $λ$"), {"0": "0", "0.01": "0,01", "0.03": "0,03", "0.3": "0,3"}),
    },
)
def overfitting_figure(epoch: int, width: int, noise: Fraction, count: str, penalty: str) -> View:
    run = overfitting_run(width, noise, count, penalty)
    seen, unseen = run.score(epoch, "train"), run.score(epoch, "test")
    best = min(range(epoch + 1), key=lambda e: run.score(e, "test").loss)
    epochs = sorted({*range(0, epoch, EVERY), best, epoch})

    plane = Plot(
        SCALED,
        SCALED,
        X1_NAME,
        X2_NAME,
        title="La frontière",
        narrow=True,
        square=True,
        x_ticks=(-2, 0, 2),
        y_ticks=(-2, 0, 2),
    )
    shade_output(plane, run, mesh_of(run, epoch).sheets[-1])
    plane.scatter([(x, y) for x, y, label in run.data.train if label > 0], size=7)
    plane.scatter(
        [(x, y) for x, y, label in run.data.train if label < 0], tone="orange", shape="square", size=6.5
    )

    def curve(part: str) -> list[Point]:
        return [(e, min(run.score(e, part).loss, 9)) for e in epochs]

    losses = Plot(
        (0, EPOCHS),
        (0, 2),
        "époque",
        "perte",
        title="Les deux pertes",
        narrow=True,
        height=270,
        x_ticks=(0, 100, 200),
    )
    losses.line(curve("train"), tone="ink", width=2, label="entraînement")
    losses.line(curve("test"), tone="purple", stroke="dashed", width=2, label="validation")
    losses.marker((best, run.score(best, "test").loss), tone="purple", shape="diamond")

    return View(
        f"À l’époque {epoch}, la perte vaut {measured(seen.loss, 2)} sur l’entraînement, et "
        f"{measured(unseen.loss, 2)} sur la validation. Celle-ci était au plus bas à l’époque {best}.",
        plane,
        losses,
        Readout("train", "Entraînement", measured(seen.loss, 3), success(seen)),
        Readout("validation", "Validation", measured(unseen.loss, 3), success(unseen)),
        Readout("best", "Meilleure époque", best, "le losange"),
    )
