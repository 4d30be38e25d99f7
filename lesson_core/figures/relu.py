"""ReLU beside its derivative, with the sigmoid for contrast."""

from fractions import Fraction
from functools import cache

from ..activations import ACTIVATIONS, relu, sigmoid
from ..kit import Maths, Plot, Point, Readout, Slider, View, figure, french
from .common import on_or_off

REACH = 4
Z = Maths("$z$")


@figure("relu", "ReLU et sa dérivée", {"z": Slider(Z, -REACH, REACH, step="0.1", default=2)})
def relu_figure(z: Fraction) -> View:
    h, s = relu(z), sigmoid(z)
    h_slope, s_slope = ACTIVATIONS["relu"].slope(h), ACTIVATIONS["sigmoid"].slope(s)
    s_values, s_slopes = sigmoid_graphs()

    values = panel("La fonction", REACH, (0, 1, 2, 3, 4))
    values.line([(x, relu(x)) for x in (-REACH, 0, REACH)], width=3, label="ReLU")
    values.line(s_values, tone="orange", stroke="dashed", width=2, label="sigmoïde")
    values.marker((z, s), tone="orange", shape="ring")
    values.handle((z, h))

    slopes = panel("Sa dérivée", 1, (0, 0.5, 1))
    slopes.line([(-REACH, 0), (0, 0)], [(0, 1), (REACH, 1)], width=3, label="ReLU")
    slopes.line(s_slopes, tone="orange", stroke="dashed", width=2, label="sigmoïde")
    slopes.scatter([(0, 0)], size=8)
    slopes.scatter([(0, 1)], size=8, hollow=True)
    slopes.marker((z, s_slope), tone="orange", shape="ring")
    slopes.handle((z, h_slope))

    return View(
        f"En z = {french(z)}, ReLU vaut {french(h)} et sa dérivée {french(h_slope)} ; "
        f"la sigmoïde vaut environ {french(s, 3)} et sa dérivée {french(s_slope, 3)}.",
        values,
        slopes,
        Readout("relu", "ReLU", h, f"neurone {on_or_off(z)}"),
        Readout("relu_slope", "Sa dérivée", h_slope, "par convention" if z == 0 else ""),
        Readout("sigmoid", "Sigmoïde", french(s, 3, pad=True)),
        Readout("sigmoid_slope", "Sa dérivée", french(s_slope, 3, pad=True)),
    )


@cache
def sigmoid_graphs() -> tuple[list[Point], list[Point]]:
    values: list[Point] = [(step / 5, sigmoid(step / 5)) for step in range(-5 * REACH, 5 * REACH + 1)]
    return values, [(z, ACTIVATIONS["sigmoid"].slope(h)) for z, h in values]


def panel(title: str, top: float, ticks: tuple[float, ...]) -> Plot:
    bounds = (-top / 10, top * 1.1)
    return Plot(
        (-REACH, REACH),
        bounds,
        Z,
        title=title,
        height=200,
        narrow=True,
        x_ticks=(-4, -2, 0, 2, 4),
        y_ticks=ticks,
        drag=("z", None),
    )
