"""What the network is asked: the points, and the kind of answer that they call for."""

from collections.abc import Sequence
from fractions import Fraction
from math import exp, fsum, log, log1p
from typing import NamedTuple

from ...datasets import A_THIRD, LABELS, REACH, SURFACES, Dataset, Sample, from_samples, generated
from ..common import X1_NAME, X2_NAME
from .entries import PointsError
from .reading import Loaded, load

LETTERS = "ABCDE"


class Score(NamedTuple):
    """The mean loss, and the share of points on the right side."""

    loss: float
    right: float


class Problem(NamedTuple):
    """With two `classes`, one output has the sign of the first. With more, each has its score.

    With none, the output is a value, which is trained as (value − `centre`) / `spread`.
    `looks` gives each class its colour and its shape, by their rank.
    """

    data: Dataset
    classes: tuple[str, ...]
    names: tuple[str, str, str] = (X1_NAME, X2_NAME, "y")
    centre: float = 0.0
    spread: float = 1.0
    looks: tuple[int, ...] = (0, 1, 2, 3, 4)

    @property
    def outputs(self) -> int:
        return len(self.classes) if len(self.classes) > 2 else 1

    def loss_for(self, wanted: str) -> str:
        """Only two classes leave a choice."""
        return wanted if len(self.classes) == 2 else "entropy" if self.classes else "square"

    def target(self, label: float, loss: str) -> tuple[float, ...]:
        if self.outputs > 1:
            return tuple([float(rank == label) for rank in range(self.outputs)])
        return (float(label > 0),) if loss == "entropy" else ((label - self.centre) / self.spread,)

    def rank(self, label: float) -> int:
        """Among the classes."""
        return int(label) if self.outputs > 1 else 0 if label > 0 else 1

    def verdicts(self, answers: Sequence[Sequence[float]]) -> list[int]:
        if self.outputs > 1:
            return [scores.index(max(scores)) for scores in answers]
        return [0 if answer > 0 else 1 for (answer,) in answers]

    def score(self, answers: Sequence[Sequence[float]], samples: Sequence[Sample], loss: str) -> Score:
        """The losses are those of `loss` and `cross_entropy`, with the machine's quick exp."""
        pairs = [(answer, sample[2]) for answer, sample in zip(answers, samples, strict=True)]
        if self.outputs > 1:
            losses = [max(z) - z[int(k)] + log(fsum([exp(s - max(z)) for s in z])) for z, k in pairs]
            right = sum(z.index(max(z)) == k for z, k in pairs)
        else:
            right = sum([(z > 0) == (y > 0) for (z,), y in pairs])
            if loss == "entropy":
                losses = [max(0, -z * y) + log1p(exp(-abs(z))) for (z,), y in pairs]
            else:
                losses = [(error := z - (y - self.centre) / self.spread) * error / 2 for (z,), y in pairs]
        return Score(fsum(losses) / len(samples), right / len(samples))


def posed(
    data: str, noise: Fraction, seed: int, share: str, points: str, reading: str, drawn: str
) -> Problem:
    test_share = A_THIRD if share == "third" else Fraction(int(share), 100)
    if data == "own":
        return from_a_table(load(points, reading), seed, test_share)
    if data == "drawn":
        return from_a_drawing(drawn, seed, test_share)
    classes = (
        () if data in SURFACES else tuple(LETTERS[: len(LABELS[data])]) if data in LABELS else ("+1", "−1")
    )
    return Problem(generated(data, float(noise), seed, test_share), classes)


def from_a_table(loaded: Loaded, seed: int, test_share: Fraction) -> Problem:
    if loaded.fault:
        raise PointsError(loaded.fault)
    problem = Problem(from_samples(loaded.samples, seed, test_share), loaded.classes, loaded.names)
    if loaded.classes:
        return problem
    values = [value for _, _, value in loaded.samples]
    return problem._replace(centre=(max(values) + min(values)) / 2, spread=(max(values) - min(values)) / 2)


def from_a_drawing(drawn: str, seed: int, test_share: Fraction) -> Problem:
    """Each dot is "x,y,pen;"."""
    dots = [[float(number) for number in dot.split(",")] for dot in drawn.split(";")[:-1]]
    if not dots:
        raise PointsError("Choisissez une classe, puis cliquez dans le plan pour y poser des points.")
    pens = sorted({int(pen) for _, _, pen in dots})
    if len(pens) == 1:  # A or B makes the second class.
        pens = [0, 1] if pens == [0] else [0, *pens]
    samples = [
        (x, y, pens.index(int(pen)) if len(pens) > 2 else 1 - 2 * pens.index(int(pen))) for x, y, pen in dots
    ]
    data = from_samples(samples, seed, test_share)._replace(xs=(-REACH, REACH), ys=(-REACH, REACH))
    return Problem(data, tuple(LETTERS[pen] for pen in pens), looks=tuple(pens))
