"""A pen writes three digits, and lesson 7's network reads them as they come."""

from itertools import accumulate

from ...data.digits import FULL
from ...kit import Pad, Player, Readout, Strokes, View, figure
from ...models.handwriting import normalised
from ..common import percent
from ..digits.stages import input_plot, network_plots, reader
from ..digits.strokes import DIGITS

WRITTEN = (3, 8, 7)
SHARES = (0.3, 0.45, 0.6, 0.75, 0.88, 1, 1, 1)
"""How much of a digit each frame shows. The pen rests on the last."""


def start_of(strokes: Strokes, share: float) -> Strokes:
    points = max(2, round(share * sum(map(len, strokes))))
    firsts = accumulate(map(len, strokes), initial=0)
    return tuple(
        stroke[: points - first] for stroke, first in zip(strokes, firsts, strict=False) if first < points
    )


@figure(
    "reading",
    "Un réseau lit un chiffre pendant qu’on l’écrit",
    {"step": Player("Instant", len(WRITTEN) * len(SHARES) - 1, speed=3)},
    mode="film",
)
def reading_figure(step: int) -> View:
    digit, frame = divmod(step, len(SHARES))
    strokes = start_of(Pad("").read(DIGITS[WRITTEN[digit]]), SHARES[frame])
    image = [[pixel / FULL for pixel in row] for row in normalised(strokes)]
    stages = reader()(image)
    sureness = percent(stages.probabilities[stages.answer])
    return View(
        f"On écrit un {WRITTEN[digit]}. Le réseau lit un {stages.answer}, à {sureness}.",
        input_plot(strokes, image, "Le tracé, ramené à 8 × 8"),
        *network_plots(stages),
        Readout("answer", "Réponse", stages.answer),
        Readout("probability", "Probabilité", sureness),
    )
