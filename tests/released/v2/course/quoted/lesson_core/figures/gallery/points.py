from lesson_core.kit import Checkbox, Plot, View, figure

MARKS = [(1, 8), (2, 11), (3, 10), (4, 15), (5, 16)]


@figure(
    "gallery-points", "Des notes", {"on": Checkbox("Moyenne", True)}
)
def points(on: bool) -> View:
    plot = Plot((0, 6), (0, 20), "heures", "note", height=170)
    plot.scatter(MARKS, size=9, hollow=True)
    if on:
        plot.marker((3, 12), tone="orange", shape="diamond")
        plot.text((3, 12), "moyenne", tone="orange", dy=-16)
    return View("Cinq notes et leur moyenne.", plot)
