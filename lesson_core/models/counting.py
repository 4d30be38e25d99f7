"""The simplest language model: count what has followed the same few signs."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

from ..data.communes import END, SIGNS, for_training


class Counts:
    """How often each sign has followed each context of that `length`. With 1, it counts pairs."""

    def __init__(self, names: Iterable[str], length: int = 1, extra: float = 1) -> None:
        self.length, self.extra = length, extra
        padded = (END * length + name + END for name in names)
        self.seen = Counter(text[i : i + length + 1] for text in padded for i in range(len(text) - length))

    def context(self, start: str) -> str:
        """The last `length` signs of the start of a name. ENDs make up for those that it lacks."""
        return (END * self.length + start)[len(start) :]

    def __call__(self, start: str) -> list[float]:
        """Give the probability of each sign that may follow. Counts get an `extra`, so that none is 0."""
        context = self.context(start)
        counts = [self.seen[context + sign] + self.extra for sign in SIGNS]
        total = sum(counts)
        return [count / total for count in counts]


@cache
def pairs() -> Counts:
    return Counts(for_training())
