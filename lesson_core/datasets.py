"""Points of the plane in two classes, +1 and −1, for a network to tell apart."""

from collections.abc import Callable, Sequence
from math import cos, pi, sin
from random import Random
from typing import NamedTuple

from .network import Dense, Network
from .training import Example, shuffled

Sample = tuple[float, float, int]
Range = tuple[float, float]

REACH = 2.0
"""Networks are trained on coordinates between −REACH and REACH."""


class Dataset(NamedTuple):
    train: tuple[Sample, ...]
    test: tuple[Sample, ...]
    xs: Range = (-REACH, REACH)
    ys: Range = (-REACH, REACH)

    def scaling(self) -> Dense:
        """The affine map from this window to the one that networks are trained on."""
        (a, left), (b, bottom) = ((2 * REACH / (high - low), low) for low, high in (self.xs, self.ys))
        return Dense([[a, 0.0], [0.0, b]], [-REACH - a * left, -REACH - b * bottom])

    def examples(self, samples: Sequence[Sample]) -> list[Example]:
        """Scaled inputs with their targets."""
        scaling = self.scaling()
        return [(scaling((x, y)), (label,)) for x, y, label in samples]

    def unscaled(self, network: Network) -> Network:
        """The trained network, taking the data's own coordinates: the scaling merges into layer one."""
        first, *rest = network.layers
        return Network([first.after(self.scaling()), *rest])


def polar(radius: float, turns: float) -> tuple[float, float]:
    return radius * cos(2 * pi * turns), radius * sin(2 * pi * turns)


def bell(random: Random) -> float:
    """Close to a normal law of standard deviation 1, from uniform draws alone."""
    return 2 * (random.random() + random.random() + random.random() - 1.5)


def xor(label: int, random: Random) -> tuple[float, float]:
    side = 1 if random.random() < 0.5 else -1
    return side * (0.15 + 1.6 * random.random()), side * label * (0.15 + 1.6 * random.random())


def circle(label: int, random: Random) -> tuple[float, float]:
    return polar(0.85 * random.random() if label > 0 else 1.25 + 0.5 * random.random(), random.random())


def clusters(label: int, random: Random) -> tuple[float, float]:
    return 0.85 * label + 0.33 * bell(random), 0.85 * label + 0.33 * bell(random)


def spiral(label: int, random: Random) -> tuple[float, float]:
    along = random.random()
    return polar(label * (0.15 + 1.65 * along), 1.5 * along)


SHAPES: dict[str, Callable[[int, Random], tuple[float, float]]] = {
    "xor": xor,
    "circle": circle,
    "clusters": clusters,
    "spiral": spiral,
}


def generated(shape: str, noise: float, seed: int) -> Dataset:
    """200 points to train on and 100 to test, each moved at random by about `noise`."""
    random = Random(seed)
    samples: list[Sample] = []
    while len(samples) < 300:
        label = (-1) ** len(samples)
        # Rounded, because the last digit of cos and sin depends on the machine.
        x, y = (round(value + noise * bell(random), 3) for value in SHAPES[shape](label, random))
        if abs(x) < REACH and abs(y) < REACH:
            samples.append((x, y, label))
    return Dataset(tuple(samples[:200]), tuple(samples[200:]))


def from_samples(samples: Sequence[Sample], seed: int) -> Dataset:
    """A third of the points is kept for testing, unless there are too few to spare any."""

    def window(values: list[float]) -> Range:
        margin = (max(values) - min(values)) / 16 or 1.0
        return min(values) - margin, max(values) + margin

    order, spared = shuffled(samples, Random(seed)), len(samples) // 3 if len(samples) >= 15 else 0
    xs, ys = window([x for x, _, _ in samples]), window([y for _, y, _ in samples])
    return Dataset(tuple(order[spared:]), tuple(order[:spared]), xs, ys)
