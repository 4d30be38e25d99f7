from lesson_core.kit import Plot, Slider, View, figure

START = {"a": 3, "b": 1, "c": 1, "d": 2}
SLIDERS = {k: Slider(k, 0, 3, 1, v) for k, v in START.items()}


@figure("gallery-arrows", "Une somme", SLIDERS)
def arrows(a: int, b: int, c: int, d: int) -> View:
    plot = Plot((-0.5, 6.5), (-0.5, 6.5), height=200, aspect=1)
    plot.arrow((0, 0), (a, b), gap=6)
    plot.arrow((0, 0), (c, d), tone="green", gap=6)
    plot.arrow((0, 0), (a + c, b + d), tone="orange")
    plot.handle((a, b), drag=("a", "b"))
    plot.handle((c, d), drag=("c", "d"))
    return View("Deux vecteurs et leur somme.", plot)
