"""A batch of vectors, of sequences or of images, and its shape in two libraries."""

from ...kit import Choice, ColourScale, Plot, Readout, Slider, Tone, View, counted, figure

KINDS = {"vectors": "vecteurs", "sequences": "séquences", "images": "images"}
RGB: tuple[Tone, ...] = ("orange", "green", "blue")
VALUES, STEPS, HEIGHT, WIDTH = 3, 5, 4, 5


@figure(
    "tensors",
    "Un lot d’exemples, et ses axes",
    {"kind": Choice("Données", KINDS, "images"), "n": Slider("Exemples", 1, 4, default=2)},
)
def tensors_figure(kind: str, n: int) -> View:
    plot = Plot((0, 32), (0, 9), height=170, aspect=32 / 9, axes=False)
    for example in range(n):
        left = 16 - 4 * n + 8 * example + 1.5
        # One colour for each channel.
        for channel, tone in enumerate(RGB):
            if kind == "vectors":
                block(plot, 1, 1, (left + 1 + channel, 5.5), tone)
            elif kind == "sequences":
                block(plot, 1, STEPS, (left, 6.5 - channel), tone)
            else:
                block(plot, HEIGHT, WIDTH, (left + 0.7 * channel - 0.7, 8.5 - 0.8 * channel), tone)
        plot.text((left + 2.5, 1.2), f"nº {example + 1}", tone="grey")

    places = {"vectors": (), "sequences": (STEPS,), "images": (HEIGHT, WIDTH)}[kind]
    first, last = shape(n, VALUES, *places), shape(n, *places, VALUES)
    each = {
        "vectors": "3 valeurs",
        "sequences": "5 instants de 3 valeurs",
        "images": "4 × 5 pixels, 3 couleurs",
    }[kind]
    return View(
        f"Un lot de {counted(n, 'exemple')}, chacun fait de {each}. Sa forme est {first} ou {last}.",
        plot,
        Readout("each", "Chacun", each),
        Readout("axes", "Nombre d’axes", 2 + len(places)),
        Readout("first", "Canaux en premier", first),
        Readout("last", "Canaux en dernier", last),
    )


def block(plot: Plot, rows: int, columns: int, at: tuple[float, float], tone: Tone) -> None:
    plot.cells([[1] * columns] * rows, ColourScale(0, 1, tone=tone), at=at, digits=None)


def shape(*sizes: int) -> str:
    return " × ".join(map(str, sizes))
