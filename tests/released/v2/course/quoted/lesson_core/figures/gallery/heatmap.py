from lesson_core.kit import ColourScale, Plot, Slider, View, figure

COLOURS = ColourScale(-4, 4, "altitude")


@figure(
    "gallery-heatmap",
    "Col ou cuvette",
    {"k": Slider("k", -2, 2, 1, -1)},
)
def heatmap(k: int) -> View:
    def height(x: float, y: float) -> float:
        return x * x + k * y * y

    plot = Plot((-2, 2), (-2, 2), height=220, aspect=1)
    plot.heatmap(height, COLOURS)
    plot.contours(height, [-3, -1, 1, 3], tone="ink")
    return View("Une surface vue de dessus.", plot)
