from fractions import Fraction
from math import log

from lesson_core.kit import Maths, Plot, Slider, View, figure

A = Slider(Maths("$a$"), 0.5, 3, step=0.1, default=1)


@figure("gallery-lines", "Une tangente", {"a": A})
def lines(a: Fraction) -> View:
    plot = Plot((-1, 4), (-3, 2), Maths("$x$"), height=170)
    plot.area([(0, 0), (a, 0), (a, -3), (0, -3)], tone="yellow")
    plot.curve(log, label=Maths(r"$\ln x$"))
    ends = [(x, log(a) + x / a - 1) for x in (-1, 4)]
    plot.line(ends, tone="orange", stroke="dashed")
    return View("Le logarithme et sa tangente.", plot)
