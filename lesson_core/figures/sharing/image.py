"""The reader's own drawing, through her own kernel."""

from ...convolution import Conv2D
from ...kit import Button, Cells, ColourScale, Plot, Readout, Rows, Toolbar, View, figure, french
from .common import WEIGHTS

DRAWING = ("0000000", "0111110", "0111110", "0001100", "0001100", "0001100", "0000000")
KERNELS = {
    "Bords verticaux": [[-1, 0, 1], [-1, 0, 1], [-1, 0, 1]],
    "Bords horizontaux": [[-1, -1, -1], [0, 0, 0], [1, 1, 1]],
    "Flou": [[1, 1, 1], [1, 1, 1], [1, 1, 1]],
    "Copie": [[0, 0, 0], [0, 1, 0], [0, 0, 0]],
}
IMAGE = Cells("Image", [[int(pixel) for pixel in line] for line in DRAWING])
KERNEL = Cells("Noyau", KERNELS["Bords verticaux"], values=(0, 1, 2, -2, -1))


@figure("image", "Un noyau sur une image", {"image": IMAGE, "kernel": KERNEL})
def image_figure(image: Rows, kernel: Rows) -> View:
    (output,) = Conv2D([[kernel]], [0])([image])
    lowest, highest = min(map(min, output)), max(map(max, output))
    reach = max(highest, -lowest, 1)

    picture = Plot(
        (0, 7), (0, 7), title="L’image", hint="dessinez", height=224, aspect=1, axes=False, half=True
    )
    picture.cells(image, ColourScale(0, 1, tone="ink"), digits=None, paints="image")
    weights = Plot(
        (0, 3), (0, 3), title="Le noyau", hint="cliquez", height=120, aspect=1, axes=False, narrow=True
    )
    weights.cells(kernel, WEIGHTS, paints="kernel")
    result = Plot((0, 5), (0, 5), title="La sortie", height=170, aspect=1, axes=False, narrow=True)
    result.cells(output, ColourScale(-reach, reach, tone="green", negative="purple"))

    # Buttons of the view, since a preset would also wipe her drawing.
    chosen = KERNEL.write(kernel)
    buttons = [
        Button(name, {"kernel": (text := KERNEL.write(rows))}, pressed=text == chosen)
        for name, rows in KERNELS.items()
    ]
    return View(
        "La sortie, ligne par ligne : " + " ; ".join(", ".join(map(french, line)) for line in output) + ".",
        picture,
        weights,
        result,
        Toolbar("", *buttons, Button("Effacer l’image", {"image": "0" * 49})),
        Readout("highest", "Plus forte réponse", highest),
        Readout("lowest", "Plus faible", lowest),
    )
