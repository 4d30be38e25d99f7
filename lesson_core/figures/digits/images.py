"""An image is 64 numbers."""

from ...data.digits import FULL, SIDE, for_training
from ...kit import ColourScale, Plot, Readout, Slider, View, figure

SHOWN = 60
INK = ColourScale(0, 1, tone="ink")


def bare_plot(width: float, height: float, pixels: int, title: str = "", *, narrow: bool = False) -> Plot:
    """A plot whose squares stay square, and whose y go from 0 at the top down to −height."""
    return Plot(
        (0, width), (-height, 0), title=title, axes=False, aspect=width / height, height=pixels, narrow=narrow
    )


@figure("digit", "Une image, 64 nombres", {"rank": Slider("Image n°", 1, SHOWN, default=4)})
def digit_figure(rank: int) -> View:
    digit = for_training()[rank - 1]
    numbers = bare_plot(SIDE, SIDE, 250, "Ses pixels, de 0 à 16")
    numbers.cells([[pixel * FULL for pixel in row] for row in digit.image], ColourScale(0, FULL), digits=0)
    others = [other for other in for_training() if other.label == digit.label][::8][:10]
    gallery = bare_plot(5 * 9 - 1, 2 * 9 - 1, 120, f"Dix autres {digit.label}")
    gallery.pictures({(9 * (k % 5), -9 * (k // 5)): other.image for k, other in enumerate(others)}, INK)
    numbers.half = gallery.half = True
    return View(
        f"L’image numéro {rank} est un {digit.label}, avec {digit.pixels.count(0)} pixels sans encre.",
        numbers,
        gallery,
        Readout("label", "Bonne réponse", digit.label),
        Readout("blank", "Pixels sans encre", digit.pixels.count(0)),
    )
