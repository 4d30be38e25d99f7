"""While a Player runs or the reader types, the details of a view may wait. The page draws it again after."""

from collections.abc import Callable, Hashable
from time import monotonic
from typing import Generic, TypeVar

T = TypeVar("T")

PATIENCE = 7
"""A detail is made again once this many times its own cost has gone by."""

is_playing = [False]


def in_a_hurry() -> bool:
    """Whether another view is about to replace this one, which may then leave out what is slow."""
    return is_playing[0]


class Lagging(Generic[T]):
    """`lagging(key, step, make)` is `make()`, kept; during play, it may be that of an earlier step."""

    def __init__(self) -> None:
        self._last: tuple[Hashable, int, float, T] | None = None

    def __call__(self, key: Hashable, step: int, make: Callable[[], T]) -> T:
        start = monotonic()
        if self._last:
            last_key, last_step, due, made = self._last
            if last_key == key and (last_step == step or (is_playing[0] and start < due)):
                return made
        made = make()
        self._last = (key, step, monotonic() + min(1, PATIENCE * (monotonic() - start)), made)
        return made
