"""One set-up of the workshop: its data, its training, and what is measured on it, each computed once."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from ...experiments import Experiment, Method, Plan
from ...kit import Change
from ...network import Dense, Network
from ...numerics import unrolled
from ...training import random_network
from .controls import ABOUT_THE_VIEW, CONTROLS, LAYERS
from .entries import PointsError
from .features import COORDINATES, FEATURES, inputs_at
from .problem import Score, posed

STARTS = {"usual": 1, "zero": 0, "small": 0.05, "large": 4}


class Run:
    """A network that learns from the training points alone. `others` are the remaining controls."""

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
        **others: Any,
    ) -> None:
        setup = {name: control.default for name, control in CONTROLS.items()} | others
        self.problem = posed(data, noise, seed, setup["share"], points, setup["reading"], setup["drawn"])
        self.data, self.classes = self.problem.data, self.problem.classes
        self.features = tuple(name for name in FEATURES if setup[name])
        if not self.features:
            raise PointsError("Le réseau n’a plus d’entrée : cochez-en au moins une.")

        # The network never sees the data's own units: they are scaled to a window that is always the same.
        self.samples, scaling = {"train": self.data.train, "test": self.data.test}, self.data.scaling()
        self.inputs = {
            part: inputs_at([[float(v) for v in scaling((x, y))] for x, y, _ in samples], self.features)
            for part, samples in self.samples.items()
        }

        self.hidden = [
            size for size in (layer1, layer2, layer3, *(setup[name] for name in LAYERS[3:])) if size
        ]
        sizes = [len(self.features), *self.hidden, self.problem.outputs]
        first = random_network(sizes, "identity" if activation == "none" else activation, seed)
        self.loss = self.problem.loss_for(setup["loss"])
        targets = [self.problem.target(label, self.loss) for _, _, label in self.data.train]
        method = Method(
            self.loss, setup["optimiser"], setup["batch"], setup["penalty"], float(setup["strength"])
        )
        examples = zip(self.inputs["train"], targets, strict=True)
        self.plan = Plan(float(rate))
        self.training = Experiment(times(first, STARTS[setup["start"]]), examples, method, self.plan, seed)
        self.shape = self.training.shape
        self._scores: dict[tuple[int, str], Score] = {}

    def follow(self, rate: str, changes: Sequence[Change]) -> None:
        """A change is of the rate, or of a parameter such as w1.0.1: its layer, unit and input."""
        ranks = {name_of(place): rank for rank, place in enumerate(self.shape.places())} if changes else {}
        rates = tuple((step, float(value)) for step, name, value in changes if name == "rate" and value > 0)
        edits = tuple((step, ranks[name], float(value)) for step, name, value in changes if name in ranks)
        if len(rates) + len(edits) < len(changes) or any(abs(change.value) > 1000 for change in changes):
            raise PointsError(
                "Ce lien contient une modification qui ne convient pas à ce réseau : appuyez sur « Début »."
            )
        if (plan := Plan(float(rate), rates, edits)) != self.plan:
            self.plan, changed = plan, self.training.follow(plan)
            self._scores = {key: score for key, score in self._scores.items() if key[0] < changed}

    def network(self, epoch: int) -> Network:
        """If its inputs are the two coordinates, it takes them in the data's own units."""
        network = self.training.network(epoch)
        return self.data.unscaled(network) if self.features == COORDINATES else network

    def answers(self, epoch: int, part: str) -> list[Sequence[float]]:
        return unrolled.values(self.shape)(self.training.parameters(epoch), self.inputs[part])

    def score(self, epoch: int, part: str) -> Score:
        """On the "train" or the "test" points."""
        if (epoch, part) not in self._scores:
            self._scores[epoch, part] = self.problem.score(
                self.answers(epoch, part), self.samples[part], self.loss
            )
        return self._scores[epoch, part]


def name_of(place: tuple[int, int, int]) -> str:
    return "w{}.{}.{}".format(*place)


def times(network: Network, factor: float) -> Network:
    return Network(
        Dense(
            [[factor * w for w in row] for row in layer.weights],
            [factor * b for b in layer.biases],
            layer.activation,
        )
        for layer in network.layers
    )


kept_run = lru_cache(maxsize=1)(Run)


def current_run(rate: str, changes: Sequence[Change] = (), **setup: Any) -> Run:
    """The run for these controls. It is kept until one of them restarts it, so each epoch is trained once."""
    run = kept_run(rate="1", **{name: value for name, value in setup.items() if name not in ABOUT_THE_VIEW})
    run.follow(rate, changes)
    return run
