"""The layers again, for the trained models: in floats alone, with no guard, and several times as fast.

math.sumprod came with Python 3.12, and its last digit is not that of `dot`. So no training may use these.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter, mul
from typing import Any

from ..convolution import Conv2D
from ..network import Dense
from ..vectors import Matrix, Vector

sumprod: Callable[[Iterable[Any], Iterable[Any]], float] = getattr(
    math, "sumprod", lambda u, v: sum(map(mul, u, v))
)


def activated(layer: Dense | Conv2D, z: list[float]) -> Vector:
    """These models have no other activation than ReLU."""
    return tuple([x if x > 0 else 0.0 for x in z] if layer.activation == "relu" else z)


def quick_max_pool(maps: Sequence[Matrix], size: int) -> tuple[Matrix, ...]:
    """Keep each square's maximum, as `max_pool` does. They must fill the maps, and be at least 2 wide."""

    def pooled(rows: Matrix) -> Matrix:
        bands = [list(map(max, *rows[top : top + size])) for top in range(0, len(rows), size)]
        return tuple([tuple(map(max, *[band[left::size] for left in range(size)])) for band in bands])

    return tuple(map(pooled, maps))


class QuickDense(Dense):
    def __call__(self, x: Iterable[Any]) -> Vector:
        x = tuple(x)
        return activated(
            self, [sumprod(row, x) + bias for row, bias in zip(self.weights, self.biases, strict=True)]
        )


class QuickConv2D(Conv2D):
    def __call__(self, image: Any) -> tuple[Matrix, ...]:
        x = [pixel for channel in image for row in channel for pixel in row] + [0.0]
        pickers = self._pickers(len(image[0]), len(image[0][0]))
        patches, width, maps = [pick(x) for row in pickers for pick in row], len(pickers[0]), []
        for kernel, bias in zip(self.shared.weights, self.biases, strict=True):
            h = activated(self, [sumprod(kernel, patch) + bias for patch in patches])
            maps.append(tuple([h[start : start + width] for start in range(0, len(h), width)]))
        return tuple(maps)

    def _pickers(self, height: int, width: int) -> Sequence[Sequence[Callable[[list[float]], Any]]]:
        """For each output, what takes its inputs out of the flattened image. The padding is its last 0."""
        known: dict[tuple[int, int], list[list[Any]]] = vars(self).setdefault("pickers", {})
        if (height, width) not in known:
            known[height, width] = [
                [itemgetter(*(-1 if place is None else place for place in view)) for view in row]
                for row in self._views(height, width)
            ]
        return known[height, width]
