"""One set-up of the workshop: its data, its training, and what is measured on it, each computed once."""

from fractions import Fraction
from math import fsum
from typing import NamedTuple

from ..batches import outputs
from ..datasets import Dataset, from_samples, generated
from ..kit import Plot, counted
from ..network import Network
from ..training import Training, random_network
from .own_points import read_points


class Score(NamedTuple):
    """The mean loss, and the share of points on the right side."""

    loss: float
    right: float


class Run:
    def __init__(
        self,
        data: str,
        activation: str,
        rate: str,
        layer1: int,
        layer2: int,
        layer3: int,
        noise: Fraction,
        seed: int,
        points: str,
    ) -> None:
        own = read_points(points) if data == "own" else None
        self.data = from_samples(own.samples, seed) if own else generated(data, float(noise), seed)
        self.points = drawn_points(self.data, own.classes if own else ("+1", "−1"))
        self.description = (
            f"{counted(len(self.data.train), 'point')} d’entraînement, {len(self.data.test)} de test."
        )
        if own:
            self.description += (
                f" Cible +1 : « {own.classes[0][:30]} » ; cible −1 : « {own.classes[1][:30]} »."
            )
            if noise:
                self.description += " Le bruit ne s’applique pas à vos points."
            if own.skipped:
                self.description += f" Titre ou en-tête : {counted(own.skipped, 'ligne')}."

        sizes = [2, *(size for size in (layer1, layer2, layer3) if size), 1]
        first = random_network(sizes, "identity" if activation == "none" else activation, seed)
        self.training = Training(first, self.data.examples(self.data.train), float(rate), seed)
        self._scores: dict[tuple[int, str], Score] = {}

    def network(self, epoch: int) -> Network:
        """The network at that epoch, in the data's own coordinates."""
        return self.data.unscaled(self.training.network(epoch))

    def score(self, epoch: int, part: str) -> Score:
        """On the "train" or the "test" points."""
        if (epoch, part) not in self._scores:
            network = self.network(epoch)
            for name, samples in (("train", self.data.train), ("test", self.data.test)):
                if samples:
                    answers = outputs(network, [sample[:2] for sample in samples])
                    pairs = [
                        (answer, label) for (answer,), (_, _, label) in zip(answers, samples, strict=True)
                    ]
                    loss = fsum([(answer - label) * (answer - label) for answer, label in pairs]) / 2
                    right = sum((answer > 0) == (label > 0) for answer, label in pairs)
                    self._scores[epoch, name] = Score(loss / len(pairs), right / len(pairs))
        return self._scores[epoch, part]


def drawn_points(data: Dataset, classes: tuple[str, str]) -> Plot:
    """The points do not move during training, so they are drawn once."""
    plot = Plot(data.xs, data.ys, square=True)
    for samples, hollow in ((data.test, True), (data.train, False)):
        positive, negative = ([(x, y) for x, y, label in samples if label == sign] for sign in (1, -1))
        names = ["", ""] if hollow else [f"classe {name[:20]}" for name in classes]
        plot.scatter(positive, size=6, hollow=hollow, label=names[0])
        plot.scatter(negative, tone="orange", shape="square", size=5.5, hollow=hollow, label=names[1])
    if data.test:
        plot.scatter([], tone="grey", size=7, hollow=True, label="points de test")
    return plot
