"""A batch's gradient is an estimate of the true one. Four times the examples halve its error."""

from functools import cache
from itertools import accumulate
from math import fsum, sqrt
from random import Random

from ...kit import Maths, Plot, Readout, Slider, View, figure, french

EXAMPLES, ESTIMATES, LARGEST = 1000, 80, 64
Gradient = tuple[float, float]


@cache
def gradients() -> list[Gradient]:
    """Each example's, for the line ŷ = wx + b at w = b = 0. The points lie around y = −x − 1."""
    random = Random(1)
    xs = [4 * random.random() - 2 for _ in range(EXAMPLES)]
    errors = [x + 1 + 3 * (random.random() - 0.5) for x in xs]
    return [(error * x, error) for error, x in zip(errors, xs, strict=True)]


@cache
def true_gradient() -> Gradient:
    return fsum(g[0] for g in gradients()) / EXAMPLES, fsum(g[1] for g in gradients()) / EXAMPLES


@cache
def running_sums() -> list[list[Gradient]]:
    """For each estimate, the sum over its first example, its first two, and so on. So a batch only grows."""
    random = Random(2)
    draws = ([gradients()[int(EXAMPLES * random.random())] for _ in range(LARGEST)] for _ in range(ESTIMATES))
    return [list(accumulate(batch, lambda total, g: (total[0] + g[0], total[1] + g[1]))) for batch in draws]


def estimates(size: int) -> list[Gradient]:
    return [(sums[size - 1][0] / size, sums[size - 1][1] / size) for sums in running_sums()]


def spread(points: list[Gradient]) -> float:
    """The root of their mean squared distance to the true gradient."""
    w, b = true_gradient()
    return sqrt(fsum([(x - w) * (x - w) + (y - b) * (y - b) for x, y in points]) / len(points))


@cache
def spread_of_one() -> float:
    return spread(gradients())


@figure("batches", "Le gradient d’un lot", {"size": Slider(Maths("Taille $B$"), 1, LARGEST, default=4)})
def batches_figure(size: int) -> View:
    points, expected = estimates(size), spread_of_one() / sqrt(size)
    plane = Plot((-2, 6), (-3, 5), Maths("$∂L/∂w$"), Maths("$∂L/∂b$"), square=True, narrow=True)
    plane.scatter(points, tone="orange", size=5, label="un lot")
    plane.arrow((0, 0), true_gradient(), label="tous les exemples")
    curve = Plot(
        (0, LARGEST),
        (0, 2.5),
        Maths("$B$"),
        "écart",
        narrow=True,
        x_ticks=(1, 16, 32, 64),
        drag=("size", None),
    )
    curve.line([(b, spread_of_one() / sqrt(b)) for b in range(1, LARGEST + 1)], label="prévu")
    curve.marker((size, spread(points)), tone="orange", label="mesuré")
    return View(
        f"Avec des lots de {size}, les {ESTIMATES} estimations s’écartent du vrai gradient "
        f"de {french(spread(points), 2)}.",
        plane,
        curve,
        Readout("spread", "Écart mesuré", french(spread(points), 2, pad=True)),
        Readout(
            "expected",
            Maths(f"Prévu, ${french(spread_of_one(), 2)}/\\sqrt{{B}}$"),
            french(expected, 2, pad=True),
        ),
    )
