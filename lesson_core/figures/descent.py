"""Gradient descent on two of the worked network's parameters, seen from above the loss surface."""

from fractions import Fraction
from functools import cache
from itertools import pairwise
from math import cos, fsum, sin, sqrt, tau

from ..examples import TWO_EXAMPLES, WORKED_NETWORK
from ..kit import Maths, Note, Plot, Point, Readout, Slider, View, figure, french, point, scientific
from ..numerics import unrolled

STEPS = 20
ARRIVED = 0.001
"""Under this loss, the point lies on the cross that marks the minimum."""
LEVELS = (0.005, 0.02, 0.05, 0.1, 0.2, 0.35, 0.55, 0.8, 1.1, 1.5, 2)

# Only W⁽²⁾₂ and b⁽²⁾ move. To them, the rest of the network is an input (h₂) and a shift of the target.
FROZEN, MOVING = WORKED_NETWORK.layers[1].weights[0]
HIDDEN = [WORKED_NETWORK.layers[0](x) for x, _ in TWO_EXAMPLES]
XS = [[float(h[1])] for h in HIDDEN]
YS = [[float(y[0] - FROZEN * h[0])] for h, (_, y) in zip(HIDDEN, TWO_EXAMPLES, strict=True)]
START = (float(MOVING), float(WORKED_NETWORK.layers[1].biases[0]))


def loss(w: float, b: float) -> float:
    """The mean of ½ (ŷ − y)² on the two examples."""
    errors = [w * x + b - y for (x,), (y,) in zip(XS, YS, strict=True)]
    return fsum([error * error for error in errors]) / (2 * len(errors))


def path(rate: float) -> list[tuple[float, float]]:
    """At each step, (w, b) moves against the gradient of the loss, by `rate` times its length."""
    summed_gradient = unrolled.gradient(unrolled.Shape((1, 1), ("identity",)), "square")
    examples = [(*x, *y) for x, y in zip(XS, YS, strict=True)]
    points, scale = [START], rate / len(examples)
    for _ in range(STEPS):
        w, b = points[-1]
        d_w, d_b = summed_gradient((w, b), examples)
        points.append((w - scale * d_w, b - scale * d_b))
    return points


def minimum() -> tuple[float, float]:
    """The loss is 0 when the line y = wx + b goes through both examples."""
    ((x1,), (x2,)), ((y1,), (y2,)) = XS, YS
    w = (y1 - y2) / (x1 - x2)
    return w, y1 - w * x1


@figure(
    "descent",
    "Descendre la pente",
    {"rate": Slider(Maths("Taux $η$"), "0.01", "1.8", step="0.01", default="0.1")},
    presets={
        "Bien réglé": {"rate": "0.7"},
        "Trop grand": {"rate": "1.5"},
        "Beaucoup trop grand": {"rate": "1.6"},
    },
)
def descent_figure(rate: Fraction) -> View:
    points = path(float(rate))
    losses = [loss(*at) for at in points]
    surface = path_from_above(points)
    last = french(losses[-1], 4) if 0.001 < losses[-1] < 1000 else scientific(losses[-1])
    words = verdict(points, losses)
    return View(
        f"Au taux {french(rate)}, la perte passe de {french(losses[0], 4)} à {last} en {STEPS} pas. {words}",
        surface,
        loss_curve(losses),
        Readout("first", "Perte au départ", french(losses[0], 4)),
        Readout("last", f"Après {STEPS} pas", last),
        Readout(
            "position",
            "Point atteint",
            point(*points[-1], digits=2) if surface.holds(points[-1]) else "hors du cadre",
        ),
        Note(words, warning=losses[-1] > losses[-2]),
    )


def verdict(points: list[tuple[float, float]], losses: list[float]) -> str:
    """What the path looks like, in a sentence."""
    if losses == sorted(losses):
        return "La descente diverge : chaque pas saute par-dessus la vallée et retombe plus haut."
    if losses[-1] > losses[-2]:
        return (
            "La descente diverge : la perte a d’abord baissé, mais les rebonds grandissent et elle remonte."
        )
    turns = about_turns(points)
    if turns >= STEPS / 4 and losses[-1] > ARRIVED:
        return "La descente oscille : elle passe d’un versant à l’autre, et la perte ne baisse que lentement."
    if turns >= STEPS / 4:
        return "La descente converge en zigzag : ses rebonds s’amortissent, et elle atteint le minimum."
    if losses[-1] > losses[0] / 20:
        return "La descente se traîne : les pas vont dans le bon sens, mais ils sont trop courts."
    if turns:
        return (
            "La descente converge : elle dépasse d’abord le fond de la vallée, puis le suit vers le minimum."
        )
    return "La descente converge : elle rejoint le fond de la vallée, puis le suit vers le minimum."


def about_turns(points: list[tuple[float, float]]) -> int:
    """How many steps go back against the one before."""
    steps = [(w1 - w0, b1 - b0) for (w0, b0), (w1, b1) in pairwise(points)]
    return sum(first[0] * then[0] + first[1] * then[1] < 0 for first, then in pairwise(steps))


def path_from_above(points: list[tuple[float, float]]) -> Plot:
    surface = surface_plot()
    surface.overlay(bowl())
    surface.line(points, tone="orange", width=1.8)
    surface.scatter(points, tone="orange", label="pas")
    surface.marker(START, tone="ink")
    surface.text(START, "départ", dy=16)
    return surface


def loss_curve(losses: list[float]) -> Plot:
    curve = Plot(
        (0, STEPS),
        (0, 0.8),
        "pas",
        "perte",
        title="La perte, pas après pas",
        narrow=True,
        height=260,
        x_ticks=(0, 10, 20),
    )
    history = list(enumerate(min(value, 10) for value in losses))
    curve.line(history, tone="orange", width=1.8)
    curve.scatter(history, tone="orange")
    return curve


def level_line(level: float) -> list[Point]:
    """Where the loss equals `level`. From the minimum, it grows as the distance squared."""
    w, b = minimum()
    ring: list[Point] = []
    for dx, dy, steepness in rays():
        distance = sqrt(level / steepness)
        ring.append((w + dx * distance, b + dy * distance))
    return ring


@cache
def rays() -> list[tuple[float, float, float]]:
    """Directions all around the minimum, each with the loss at a distance of 1."""
    w, b = minimum()
    # Rounded, because the last digit of cos and sin depends on the machine.
    directions = [(round(cos(tau * k / 48), 6), round(sin(tau * k / 48), 6)) for k in range(49)]
    return [(dx, dy, loss(w + dx, b + dy)) for dx, dy in directions]


@cache
def bowl() -> Plot:
    """The level lines and the minimum, which the rate does not move."""
    rings = [level_line(level) for level in LEVELS]
    plot = surface_plot()
    for ring in rings:
        plot.area(ring, opacity=0.035, smooth=True)
    plot.line(*rings, width=0.6, label="même perte", smooth=True)
    plot.marker(minimum(), tone="ink", shape="cross", label="minimum")
    return plot


def surface_plot() -> Plot:
    title = "La perte, vue de dessus"
    return Plot(
        (-1, 1.5),
        (-1.25, 1.25),
        Maths("$W^{(2)}_2$"),
        Maths("$b^{(2)}$"),
        title=title,
        x_ticks=(-1, 0, 1),
        y_ticks=(-1, 0, 1),
        narrow=True,
        square=True,
    )
