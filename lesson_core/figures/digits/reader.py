"""The reader draws a digit, and the convolutional network reads it."""

from functools import lru_cache

from ...data.digits import FULL, SIDE, for_validation
from ...kit import Button, Cells, Hidden, Pad, Readout, Rows, Strokes, Toolbar, View, figure
from ...models import digit_reader, handwriting
from ..common import percent
from .stages import input_plot, network_plots, reader
from .strokes import DIGITS, HOUSE, SCRIBBLE

UNTOUCHED = "0" * SIDE * SIDE


@figure(
    "reader",
    "Un réseau convolutif lit votre chiffre",
    {
        "ink": Pad("Dessinez un chiffre", DIGITS[7], sets={"sample": "", "flips": UNTOUCHED}),
        "flips": Cells("Pixels inversés", [[0] * SIDE] * SIDE),
        "sample": Hidden(r"[12]?\d?\d"),
    },
    presets={"Un 1": {"ink": DIGITS[1]}, "Une maison": {"ink": HOUSE}, "Un gribouillis": {"ink": SCRIBBLE}},
    sources=[digit_reader, handwriting],
)
def reader_figure(ink: Strokes, flips: Rows, sample: str) -> View:
    if sample:
        digit = for_validation()[int(sample)]
        image, ink, title = digit.image, (), f"Un vrai {digit.label}, jamais appris"
    else:
        image = [[pixel / FULL for pixel in row] for row in handwriting.normalised(ink)]
        title = "Le tracé, ramené à 8 × 8"
    image = [
        [float(pixel < 0.5) if is_flipped else pixel for pixel, is_flipped in zip(*rows, strict=True)]
        for rows in zip(image, flips, strict=True)
    ]
    stages = reader()(image)
    sureness = percent(stages.probabilities[stages.answer])
    is_blank = not any(map(any, image))
    return View(
        f"Le réseau lit un {stages.answer}, à {sureness}{', dans une image vide' if is_blank else ''}.",
        input_plot(ink, image, title, paints="flips"),
        *network_plots(stages),
        Readout("answer", "Réponse", stages.answer, "image vide" if is_blank else ""),
        Readout("probability", "Probabilité", sureness),
        Toolbar("Une vraie image", *(next_sample(label, int(sample or -1)) for label in range(10))),
    )


@lru_cache(maxsize=10)
def next_sample(label: int, after: int) -> Button:
    """The button that shows the next image of that digit."""
    digits = for_validation()
    ranks = (rank % len(digits) for rank in range(after + 1, after + 1 + len(digits)))
    rank = next(rank for rank in ranks if digits[rank].label == label)
    return Button(str(label), {"sample": rank, "ink": "", "flips": UNTOUCHED})
