from lesson_core.kit import (
    Pad,
    Plot,
    Strokes,
    TextLine,
    View,
    figure,
)

CONTROLS = {
    "ink": Pad("Dessinez", "3010153055603090"),
    "name": TextLine("Titre", "Un vase", limit=20),
}


@figure("gallery-pad", "Un miroir", CONTROLS)
def pad(ink: Strokes, name: str) -> View:
    plot = Plot(
        (-99, 99),
        (-99, 0),
        title=name,
        axes=False,
        aspect=2,
        height=120,
    )
    for side in (1, -1):
        plot.line(
            *([(side * x, -y) for x, y in line] for line in ink)
        )
    return View("Le dessin et son reflet.", plot)
