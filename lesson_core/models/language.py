"""What one does with any language model: judge it on real names, and have it invent some."""

from collections.abc import Callable, Iterable, Sequence
from math import fsum, log
from random import Random

from ..data.communes import END, LONGEST, SIGNS

Model = Callable[[str], Sequence[float]]
"""From the start of a name, the probability of each of the SIGNS that may follow."""


def surprises(model: Model, name: str) -> list[float]:
    """−ln p of each sign of the name, and then of its end."""
    return [-log(model(name[:rank])[SIGNS.index(sign)]) for rank, sign in enumerate(name + END)]


def mean_loss(model: Model, names: Iterable[str]) -> float:
    """The mean surprise per sign."""
    every = [surprise for name in names for surprise in surprises(model, name)]
    return fsum(every) / len(every)


def heated(probabilities: Sequence[float], temperature: float) -> list[float]:
    """Raise them to the power 1/T, and bring their sum back to 1. That divides the scores by T."""
    powers = [p ** (1 / temperature) for p in probabilities]
    total = fsum(powers)
    return [power / total for power in powers]


def drawn(probabilities: Sequence[float], random: Random) -> int:
    """Lay the probabilities end to end along [0, 1], and give the rank of the one that chance hits."""
    point = random.random()
    for rank, p in enumerate(probabilities):
        point -= p
        if point < 0:
            return rank
    return len(probabilities) - 1  # Their sum was rounded to just under 1.


def invented(model: Model, random: Random, start: str = "", temperature: float = 1) -> str:
    """Draw one sign after another, until the end is drawn or there is no more room."""
    name = start
    while len(name) < LONGEST:
        sign = SIGNS[drawn(heated(model(name), temperature), random)]
        if sign == END:
            break
        name += sign
    return name
