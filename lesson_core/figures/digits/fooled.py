"""A few pixels, chosen by the gradient, change the network's answer."""

from functools import lru_cache
from typing import NamedTuple

from ...data.digits import SIDE, for_validation
from ...kit import ColourScale, Readout, Slider, View, counted, figure
from ...models import fooling
from ...models.digit_reader import Stages
from ..common import percent
from .images import INK, bare_plot
from .stages import probabilities_plot, reader

IMAGES, MOST_CHANGES = 20, 8


class Attempt(NamedTuple):
    """The `rival` is the digit that came second at the start."""

    image: fooling.Image
    changed: tuple[int, ...]
    stages: Stages
    rival: int
    gradient: list[float]


@lru_cache(maxsize=64)
def attempt(rank: int, changes: int) -> Attempt:
    digit = for_validation()[rank]
    if changes:
        last = attempt(rank, changes - 1)
        image, pixel = fooling.with_one_change(last.image, last.gradient, last.changed)
        changed, stages, rival = (*last.changed, pixel), reader()(image), last.rival
    else:
        image, changed, stages = digit.image, (), reader()(digit.image)
        rival = max((other for other in range(10) if other != digit.label), key=stages.scores.__getitem__)
    return Attempt(image, changed, stages, rival, fooling.towards(stages, rival, digit.label))


@figure(
    "fooled",
    "Tromper le réseau",
    {
        "changes": Slider("Pixels changés", 0, MOST_CHANGES, default=2),
        "rank": Slider("Image n°", 1, IMAGES, default=14),
    },
    sources=[fooling],
)
def fooled_figure(changes: int, rank: int) -> View:
    start, now, truth = attempt(rank - 1, 0), attempt(rank - 1, changes), for_validation()[rank - 1].label
    largest = max(map(abs, start.gradient))
    slopes = bare_plot(SIDE, SIDE, 200, f"Gradient, de {truth} vers {start.rival}", narrow=True)
    rows = [start.gradient[first : first + SIDE] for first in range(0, SIDE * SIDE, SIDE)]
    slopes.pictures({(0, 0): rows}, ColourScale(-largest, largest))
    picture = bare_plot(SIDE, SIDE, 200, "Image retouchée" if changes else "Image intacte", narrow=True)
    picture.pictures({(0, 0): now.image}, INK)
    for top, left in (divmod(pixel, SIDE) for pixel in now.changed):
        picture.line(
            [(left + dx, -top - dy) for dx, dy in ((0, 0), (1, 0), (1, 1), (0, 1), (0, 0))], tone="orange"
        )
    sureness = percent(now.stages.probabilities[now.stages.answer])
    return View(
        f"Avec {counted(changes, 'pixel changé', 'pixels changés')}, "
        f"ce {truth} est lu {now.stages.answer}, à {sureness}.",
        slopes,
        picture,
        probabilities_plot(now.stages),
        Readout("truth", "Vrai chiffre", truth),
        Readout("answer", "Réponse", now.stages.answer, sureness),
    )
