"""Points of the plane in two classes, +1 and −1, for a network to tell apart.

A network learns from the training points. The test points, which it has never seen, tell whether
it has found the shape or only remembered the points.
"""

from collections.abc import Callable, Sequence
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from .network import Dense, Network
from .training import Example, shuffled

Sample = tuple[float, float, int]
"""A point's two coordinates, and its class."""
Range = tuple[float, float]

REACH = 2.0
"""Networks are trained on coordinates between −REACH and REACH."""
TRAINING_POINTS, TEST_POINTS = 200, 100
FEWEST_TO_SPLIT = 15


class Dataset(NamedTuple):
    """The training points, the test points, and a window that holds them all."""

    train: tuple[Sample, ...]
    test: tuple[Sample, ...]
    xs: Range = (-REACH, REACH)
    ys: Range = (-REACH, REACH)

    def scaling(self) -> Dense:
        """The affine map from this window to the one that networks are trained on."""
        (left, right), (bottom, top) = self.xs, self.ys
        x_zoom, y_zoom = 2 * REACH / (right - left), 2 * REACH / (top - bottom)
        return Dense([[x_zoom, 0.0], [0.0, y_zoom]], [-REACH - x_zoom * left, -REACH - y_zoom * bottom])

    def examples(self, samples: Sequence[Sample]) -> list[Example]:
        """Scaled inputs with their targets."""
        scaling = self.scaling()
        return [(scaling((x, y)), (label,)) for x, y, label in samples]

    def unscaled(self, network: Network) -> Network:
        """The trained network, taking the data's own coordinates: the scaling merges into layer one."""
        first, *rest = network.layers
        return Network([first.after(self.scaling()), *rest])


def xor(label: int, random: Random) -> tuple[float, float]:
    """In class +1, x and y have the same sign; in class −1, opposite signs."""
    x_sign = 1 if random.random() < 0.5 else -1
    y_sign = x_sign * label
    return x_sign * uniform(random, 0.15, width=1.6), y_sign * uniform(random, 0.15, width=1.6)


def circle(label: int, random: Random) -> tuple[float, float]:
    """Class +1 is a disc, and class −1 a ring around it."""
    radius = uniform(random, 0, width=0.85) if label > 0 else uniform(random, 1.25, width=0.5)
    return polar(radius, turns=random.random())


def clusters(label: int, random: Random) -> tuple[float, float]:
    """Two clouds on the diagonal, which a straight line can separate."""
    centre, spread = 0.85 * label, 0.33
    return centre + spread * bell(random), centre + spread * bell(random)


def spiral(label: int, random: Random) -> tuple[float, float]:
    """Two arms of a turn and a half, each opposite the other."""
    along = random.random()
    radius = 0.15 + 1.65 * along
    return polar(label * radius, turns=1.5 * along)


SHAPES: dict[str, Callable[[int, Random], tuple[float, float]]] = {
    "xor": xor,
    "circle": circle,
    "clusters": clusters,
    "spiral": spiral,
}


def generated(shape: str, noise: float, seed: int) -> Dataset:
    """Points of each class in turn, each moved at random by about `noise`."""
    random = Random(seed)
    samples: list[Sample] = []
    label = 1
    while len(samples) < TRAINING_POINTS + TEST_POINTS:
        x, y = SHAPES[shape](label, random)
        x, y = x + noise * bell(random), y + noise * bell(random)
        x, y = round(x, 3), round(y, 3)  # The last digit of cos and sin depends on the machine.
        if abs(x) < REACH and abs(y) < REACH:
            samples.append((x, y, label))
            label = -label
    return Dataset(train=tuple(samples[:TRAINING_POINTS]), test=tuple(samples[TRAINING_POINTS:]))


def from_samples(samples: Sequence[Sample], seed: int) -> Dataset:
    """A third of the points is kept for testing, unless there are too few to spare any."""
    order = shuffled(samples, Random(seed))
    spared = len(samples) // 3 if len(samples) >= FEWEST_TO_SPLIT else 0
    return Dataset(
        train=tuple(order[spared:]),
        test=tuple(order[:spared]),
        xs=range_around([x for x, _, _ in samples]),
        ys=range_around([y for _, y, _ in samples]),
    )


def range_around(values: list[float]) -> Range:
    """A little wider than the values, and never empty."""
    low, high = min(values), max(values)
    margin = (high - low) / 16
    if margin == 0:
        margin = 1.0
    return low - margin, high + margin


def uniform(random: Random, low: float, width: float) -> float:
    return low + width * random.random()


def bell(random: Random) -> float:
    """Close to a normal law of standard deviation 1, from uniform draws alone."""
    return 2 * (random.random() + random.random() + random.random() - 1.5)


def polar(radius: float, turns: float) -> tuple[float, float]:
    angle = 2 * pi * turns
    return radius * cos(angle), radius * sin(angle)
