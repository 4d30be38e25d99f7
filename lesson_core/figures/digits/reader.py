"""The reader draws a digit, and the convolutional network reads it."""

from collections.abc import Sequence
from functools import lru_cache

from ...data.digits import FULL, SIDE, for_validation
from ...kit import (
    Button,
    Cells,
    Folded,
    Hidden,
    Lines,
    Matrices,
    Pad,
    Readout,
    Rows,
    Strokes,
    Toolbar,
    View,
    factor,
    figure,
    french,
)
from ...models import digit_reader, handwriting
from ...numerics.quick import quick_max_pool
from ...tensors import flat
from ...vectors import dot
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
    stages = reader()(image, quick_max_pool)
    sureness = percent(stages.probabilities[stages.answer])
    is_blank = not any(map(any, image))
    return View(
        f"Le réseau lit un {stages.answer}, à {sureness}{', dans une image vide' if is_blank else ''}.",
        input_plot(ink, image, title, paints="flips"),
        *network_plots(stages),
        Readout("answer", "Réponse", stages.answer, "image vide" if is_blank else ""),
        Readout("probability", "Probabilité", sureness),
        Toolbar("Une vraie image", *(next_sample(label, int(sample or -1)) for label in range(10))),
        strongest_square(image, stages.first_maps),
    )


def strongest_square(image: Rows, maps: Sequence[Rows]) -> Folded:
    """Write out how the first convolution gets the largest value of its maps."""
    values = flat(maps)
    rank, place = divmod(values.index(max(values)), SIDE * SIDE)
    row, column = divmod(place, SIDE)
    padded = [[0, *pixels, 0] for pixels in ([0] * SIDE, *image, [0] * SIDE)]
    window = [pixels[column : column + 3] for pixels in padded[row : row + 3]]
    (kernel,), bias = reader().first.kernels[rank], reader().first.biases[rank]
    total = sum(map(dot, window, kernel))
    return Folded(
        "Voir le calcul d’une case",
        Matrices(
            f"La case la plus forte est dans la carte\u00a0{rank + 1}, "
            f"ligne\u00a0{row + 1}, colonne\u00a0{column + 1}",
            {"pixels": rounded(window), "noyau": rounded(kernel)},
        ),
        Lines(
            [
                f"La somme des neuf produits vaut environ {french(total, 2)}, et le biais {french(bias, 2)}.",
                f"ReLU({french(total, 2)} + {factor(bias, 2)}) ≈ {french(maps[rank][row][column], 2)}",
            ]
        ),
    )


def rounded(rows: Rows) -> list[list[str]]:
    return [[french(value, 2) for value in row] for row in rows]


@lru_cache(maxsize=10)
def next_sample(label: int, after: int) -> Button:
    """The button that shows the next image of that digit."""
    digits = for_validation()
    ranks = (rank % len(digits) for rank in range(after + 1, after + 1 + len(digits)))
    rank = next(rank for rank in ranks if digits[rank].label == label)
    return Button(str(label), {"sample": rank, "ink": "", "flips": UNTOUCHED})
