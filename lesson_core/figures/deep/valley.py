"""A narrow valley, L = ½(x² + 25y²), and three ways to go down it."""

from fractions import Fraction
from functools import cache, lru_cache, partial
from math import cos, hypot, sin, sqrt, tau

from ...experiments.optimisers import Memory, Optimiser, Values, adam, momentum, plain
from ...kit import Maths, Note, Player, Plot, Readout, Slider, Stroke, Tone, View, figure, french

STEEPNESS = 25
NEARER = 1000
"""A descent has arrived once it stays that many times nearer to the bottom than it started."""
MOST_STEPS, DRAWN_STEPS = 120, 30
Path = list[tuple[float, float]]

RUNNERS: dict[str, tuple[Optimiser, float]] = {
    "plain": (plain, 1 / 13),
    "momentum": (partial(momentum, kept=4 / 9), 1 / 9),
    "adam": (adam, 0.1),
}
"""Each with its rate. The first two have the settings that suit this valley best."""
LOOKS: dict[str, tuple[str, Tone, Stroke]] = {
    "plain": ("simple", "orange", "solid"),
    "momentum": ("avec élan", "green", "solid"),
    "adam": ("Adam", "purple", "dashed"),
}


def descent(optimiser: Optimiser, rate: float, start: tuple[float, float], steps: int) -> Path:
    at: Values = start
    memory: Memory = ()
    path = [start]
    for _ in range(steps):
        at, memory = optimiser(at, (at[0], STEEPNESS * at[1]), 1, rate, memory)
        path.append((at[0], at[1]))
    return path


@lru_cache(maxsize=12)
def race(name: str, x: float = 1.0, y: float = 1.0) -> Path:
    return descent(*RUNNERS[name], (x, y), MOST_STEPS)


def arrival(path: Path) -> int | None:
    """The step from which it stays near the bottom; None if it is not there at its end."""
    near = hypot(*path[0]) / NEARER
    last_far = max((step for step, at in enumerate(path) if hypot(*at) > near), default=-1)
    return last_far + 1 if last_far < len(path) - 1 else None


def valley_plot(drag: tuple[str | None, str | None] = (None, None)) -> Plot:
    ticks = (-1, 0, 1)
    return Plot(
        (-1.6, 1.6),
        (-1.6, 1.6),
        Maths("$x$"),
        Maths("$y$"),
        square=True,
        narrow=True,
        x_ticks=ticks,
        y_ticks=ticks,
        drag=drag,
    )


@cache
def level_lines() -> Plot:
    # Rounded, because the last digit of cos and sin depends on the machine.
    circle = [(round(cos(tau * k / 24), 6), round(sin(tau * k / 24), 6)) for k in range(25)]
    rings = [[(r * c, r * s / sqrt(STEEPNESS)) for c, s in circle] for r in (0.5, 1.25, 2.5, 4, 5.5, 7)]
    plot = valley_plot()
    for ring in rings:
        plot.area(ring, opacity=0.045, smooth=True)
    plot.line(*rings, width=0.6, smooth=True)
    plot.marker((0, 0), tone="ink", shape="cross")
    return plot


@figure(
    "valley",
    "Une vallée étroite",
    {"rate": Slider(Maths("Taux $η$"), "0.005", "0.09", step="0.001", default="0.07")},
    presets={"Prudent": {"rate": "0.02"}, "Le meilleur": {"rate": "0.077"}, "Trop grand": {"rate": "0.082"}},
)
def valley_figure(rate: Fraction) -> View:
    path, along, across = descent(plain, float(rate), (1.0, 1.0), DRAWN_STEPS), 1 - rate, 1 - STEEPNESS * rate
    plot = valley_plot()
    plot.overlay(level_lines())
    plot.line(path, tone="orange", width=1.5)
    plot.scatter(path, tone="orange", size=5, label=f"{DRAWN_STEPS} pas")
    if abs(across) > 1:
        verdict = "La descente diverge : chaque rebond est plus haut que le précédent."
    elif across == -1:
        verdict = "La descente rebondit sans fin, toujours à la même hauteur."
    elif across < 0:
        verdict = "La descente rebondit d’un versant à l’autre, et avance peu le long de la vallée."
    else:
        verdict = "La descente rejoint le fond, puis se traîne le long de la vallée."
    return View(
        f"Chaque pas multiplie x par {french(along)} et y par {french(across)}. {verdict}",
        plot,
        Readout("along", Maths("$x$ est multiplié par"), along),
        Readout("across", Maths("$y$ est multiplié par"), across),
        Note(verdict, warning=abs(across) >= 1),
    )


@figure(
    "race",
    "Trois descentes",
    {
        "step": Player("Pas", MOST_STEPS, speed=12, restarts=False),
        "x": Slider(Maths("Départ, $x$"), "-1.5", "1.5", step="0.1", default=1),
        "y": Slider(Maths("Départ, $y$"), "-1.5", "1.5", step="0.1", default=1),
    },
)
def race_figure(step: int, x: Fraction, y: Fraction) -> View:
    plot = valley_plot(drag=("x", "y"))
    plot.overlay(level_lines())
    distances = Plot(
        (0, MOST_STEPS), (1e-4, 10), "pas", "distance", y_log=True, narrow=True, x_ticks=(0, 60, 120)
    )
    results = {}
    for name, (label, tone, stroke) in LOOKS.items():
        path = race(name, float(x), float(y))
        plot.line(path[: step + 1], tone=tone, stroke=stroke, width=1.5, label=label)
        plot.marker(path[step], tone=tone)
        far = [max(hypot(*at), 1e-5) for at in path[: step + 1]]
        distances.line(enumerate(far), tone=tone, stroke=stroke, width=1.8)
        results[name] = f"plus de {MOST_STEPS}" if (steps := arrival(path)) is None else str(steps)
    plot.handle((x, y))
    return View(
        "Nombre de pas pour arriver mille fois plus près du minimum. "
        + " ; ".join(f"{LOOKS[name][0]} : {steps}" for name, steps in results.items()),
        plot,
        distances,
        Note("Pas nécessaires pour arriver mille fois plus près :"),
        *(Readout(name, LOOKS[name][0], steps) for name, steps in results.items()),
    )
