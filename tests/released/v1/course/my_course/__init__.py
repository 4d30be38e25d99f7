from fractions import Fraction

from lesson_core.kit import Plot, Readout, Slider, View, figure, french


def height(a: Fraction, x: Fraction | float) -> Fraction | float:
    return a * x**2


@figure("parabola", "Une parabole", {"a": Slider("a", -2, 2, step="0.1", default=1)})
def parabola(a: Fraction) -> View:
    plot = Plot((-3, 3), (-8, 8), "x", "y")
    plot.curve(lambda x: height(a, x), label="y = a x²")
    plot.marker((2, height(a, 2)), tone="orange")
    return View(f"La courbe y = {french(a)} x².", plot, Readout("y", "En x = 2, y vaut", height(a, 2)))
