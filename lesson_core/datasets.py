"""Points of the plane, each with a class for a network to tell, or a value for it to guess.

A network learns from the training points. The test points, which it has never seen, tell whether
it has found the shape or only remembered the points.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from math import cos, fsum, pi, sin
from random import Random
from typing import NamedTuple

from .network import Dense, Network
from .training import Example, shuffled

Sample = tuple[float, float, float]
"""A point's two coordinates, and its target: +1 or −1, a rank among three classes or more, or a value."""
Range = tuple[float, float]

REACH = 2.0
"""Networks are trained on coordinates between −REACH and REACH."""
TRAINING_POINTS, TEST_POINTS = 200, 100
FEWEST_TO_SPLIT, A_THIRD = 15, Fraction(1, 3)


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


def three_arms(label: int, random: Random) -> tuple[float, float]:
    """A pinwheel."""
    along = random.random()
    return polar(0.25 + 1.5 * along, turns=label / 3 + 0.4 * along + 0.025 * bell(random))


def five_clouds(label: int, random: Random) -> tuple[float, float]:
    """Four clouds around a fifth."""
    x, y = polar(1.3 if label else 0, turns=label / 4 + 0.05)
    return x + 0.22 * bell(random), y + 0.22 * bell(random)


def plane(x: float, y: float) -> float:
    return (x + y) / (2 * REACH)


def bumps(x: float, y: float) -> float:
    """Three hills and three hollows, as on a draughtboard."""
    centres = [(1.3 * i, j, -j * (1 if i else -1)) for i in (-1, 0, 1) for j in (-1, 1)]
    return fsum([sign * max(0, 1 - ((x - a) * (x - a) + (y - b) * (y - b)) / 0.6) for a, b, sign in centres])


SHAPES: dict[str, Callable[[int, Random], tuple[float, float]]] = {
    "xor": xor,
    "circle": circle,
    "clusters": clusters,
    "spiral": spiral,
    "three": three_arms,
    "five": five_clouds,
}
LABELS = {"three": (0, 1, 2), "five": (0, 1, 2, 3, 4)}
SURFACES = {"plane": plane, "bumps": bumps}


def generated(shape: str, noise: float, seed: int, test_share: Fraction = A_THIRD) -> Dataset:
    """Points of each class in turn, or spread over a surface, each moved at random by about `noise`."""
    random, labels, count = Random(seed), LABELS.get(shape, (1, -1)), TRAINING_POINTS + TEST_POINTS
    samples: list[Sample] = []
    while len(samples) < count:
        target: float
        if shape in SURFACES:
            x, y = (uniform(random, -REACH, width=2 * REACH) for _ in "xy")
            target = round(SURFACES[shape](x, y), 3)
        else:
            x, y = SHAPES[shape](target := labels[len(samples) % len(labels)], random)
        x, y = x + noise * bell(random), y + noise * bell(random)
        x, y = round(x, 3), round(y, 3)  # The last digit of cos and sin depends on the machine.
        if abs(x) < REACH and abs(y) < REACH:
            samples.append((x, y, target))
    trained = count - int(count * test_share)
    return Dataset(train=tuple(samples[:trained]), test=tuple(samples[trained:]))


def from_samples(samples: Sequence[Sample], seed: int, test_share: Fraction = A_THIRD) -> Dataset:
    """Some of the points are kept for testing, unless there are too few to spare any."""
    order = shuffled(samples, Random(seed))
    spared = int(len(samples) * test_share) if len(samples) >= FEWEST_TO_SPLIT else 0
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
