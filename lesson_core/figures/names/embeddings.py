"""The ten numbers that the network has learnt for each sign, seen in a plane."""

import json
from functools import cache
from math import dist, hypot

from ...data import text_of
from ...data.communes import SIGNS
from ...kit import Choice, Plot, Readout, View, figure
from ...models import window
from ...vectors import dot
from ..common import listed
from .spelling import visible

VOWELS = "aeiouyéè"
CROWDED = 0.09
"""A sign with another this near, to its right, has its name on its left."""


@cache
def places() -> dict[str, tuple[float, float]]:
    return {sign: (x, y) for sign, (x, y) in json.loads(text_of("plane.json")).items()}


def nearest(sign: str) -> list[str]:
    """The two whose vectors point most nearly its way, with all ten coordinates."""
    vectors = dict(zip(SIGNS, window.trained_window().embeddings, strict=True))
    others = (other for other in places() if other != sign)
    return sorted(others, key=lambda other: -dot(vectors[sign], vectors[other]) / hypot(*vectors[other]))[:2]


@figure(
    "embeddings",
    "Les signes, vus par le réseau",
    {"sign": Choice("Voisins de", {sign: sign for sign in "èasn-"})},
    sources=[window],
)
def embeddings_figure(sign: str) -> View:
    at, neighbours = places(), nearest(sign)
    xs, ys = zip(*at.values(), strict=True)
    plot = Plot(
        (min(xs) - 0.1, max(xs) + 0.1), (min(ys) - 0.1, max(ys) + 0.1), axes=False, aspect=1.15, height=380
    )
    plot.line(*([at[sign], at[other]] for other in neighbours), tone="grey", width=1.2)
    plot.scatter([at[s] for s in VOWELS], tone="orange", label="voyelles")
    plot.scatter([at[s] for s in at if s.isalpha() and s not in VOWELS], shape="square", label="consonnes")
    plot.scatter([at[s] for s in at if not s.isalpha()], tone="green", shape="diamond", label="autres")
    for named, here in at.items():
        is_crowded = any(there > here and dist(here, there) < CROWDED for there in at.values())
        plot.text(here, visible(named), dx=-11 if is_crowded else 11, bold=named in (sign, *neighbours))
    closest = listed([f"« {visible(other)} »" for other in neighbours])
    return View(
        f"Les plus proches de « {sign} » sont {closest}.",
        plot,
        Readout("nearest", "Les plus proches", closest),
    )
