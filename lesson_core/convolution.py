"""A convolution is one small dense layer, applied to every window of its input.

As in deep-learning libraries, the kernel is not flipped.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from numbers import Integral
from typing import Any

from .network import Dense, SharedWeights
from .tensors import flat, tensor
from .vectors import Matrix, Number, Vector, transpose


def windows(length: int, size: int, stride: int, padding: int) -> list[range]:
    """The positions that each output looks at. Those before 0 or past the end are the padding's zeros."""
    require_room(length, size, padding)
    return [range(start, start + size) for start in range(-padding, length + padding - size + 1, stride)]


@dataclass(frozen=True, init=False)
class Conv1D(SharedWeights):
    """kernels[out][in][k] slides along signal[channel][position]."""

    kernels: tuple[Matrix, ...]
    shared: Dense
    stride: int
    padding: int

    def __init__(
        self,
        kernels: Iterable[Iterable[Iterable[Number]]],
        biases: Iterable[Number],
        activation: str = "identity",
        stride: int = 1,
        padding: int = 0,
    ) -> None:
        checked, _ = tensor(kernels, "kernels", ("out", "in", "k"))
        set_up(self, checked, Dense(map(flat, checked), biases, activation), stride, padding)

    def __call__(self, signal: Iterable[Iterable[Number]]) -> Matrix:
        channels, (_, length) = tensor(signal, "signal", ("channel", "position"), len(self.kernels[0]))
        x = flat(channels)
        return transpose(tuple(self.shared(picked(x, view)) for view in self._views(length)))

    def _views(self, length: int) -> list[list[int | None]]:
        """For each output position, where its inputs are in the flattened signal."""
        channels, size = range(len(self.kernels[0])), len(self.kernels[0][0])
        return [
            [channel * length + i if 0 <= i < length else None for channel, i in product(channels, window)]
            for window in windows(length, size, self.stride, self.padding)
        ]

    def as_dense(self, length: int) -> Dense:
        """The layer that does the same on the flattened signal, channel after channel."""
        return spread_out(self.shared, self._views(length), len(self.kernels[0]) * length)


@dataclass(frozen=True, init=False)
class Conv2D(SharedWeights):
    """kernels[out][in][row][column] slides over image[channel][row][column]."""

    kernels: tuple[tuple[Matrix, ...], ...]
    shared: Dense
    stride: int
    padding: int

    def __init__(
        self,
        kernels: Iterable[Iterable[Iterable[Iterable[Number]]]],
        biases: Iterable[Number],
        activation: str = "identity",
        stride: int = 1,
        padding: int = 0,
    ) -> None:
        checked, _ = tensor(kernels, "kernels", ("out", "in", "row", "column"))
        set_up(self, checked, Dense(map(flat, checked), biases, activation), stride, padding)

    def __call__(self, image: Iterable[Iterable[Iterable[Number]]]) -> tuple[Matrix, ...]:
        channels, (_, height, width) = tensor(
            image, "image", ("channel", "row", "column"), len(self.kernels[0])
        )
        x = flat(channels)
        by_row = [
            transpose(tuple(self.shared(picked(x, view)) for view in row))
            for row in self._views(height, width)
        ]
        return tuple(zip(*by_row, strict=True))

    def _views(self, height: int, width: int) -> list[list[list[int | None]]]:
        """For each row and column of the output, where its inputs are in the flattened image."""
        channels, kernel = range(len(self.kernels[0])), self.kernels[0][0]

        def place(channel: int, i: int, j: int) -> int | None:
            return (channel * height + i) * width + j if 0 <= i < height and 0 <= j < width else None

        down = windows(height, len(kernel), self.stride, self.padding)
        across = windows(width, len(kernel[0]), self.stride, self.padding)
        return [
            [[place(*at) for at in product(channels, rows, columns)] for columns in across] for rows in down
        ]

    def as_dense(self, height: int, width: int) -> Dense:
        """The layer that does the same on the flattened image: channel after channel, row after row."""
        views = [view for row in self._views(height, width) for view in row]
        return spread_out(self.shared, views, len(self.kernels[0]) * height * width)


def picked(x: Vector, view: Sequence[int | None]) -> list[Number]:
    return [0 if place is None else x[place] for place in view]


def spread_out(shared: Dense, views: Sequence[Sequence[int | None]], inputs: int) -> Dense:
    """One row for each output: the same weights every time, at the places that it looks at, among zeros."""
    require_few_weights(shared.outputs * len(views) * inputs)
    rows, biases = [], []
    for kernel, bias in zip(shared.weights, shared.biases, strict=True):
        for view in views:
            weight_at = dict(zip(view, kernel, strict=True))
            rows.append([weight_at.get(place, 0) for place in range(inputs)])
            biases.append(bias)
    return Dense(rows, biases, shared.activation)


# That was the idea. What follows refuses wrong arguments.

MOST_WEIGHTS = 1_000_000


def set_up(layer: Conv1D | Conv2D, kernels: Any, shared: Dense, stride: int, padding: int) -> None:
    require_whole("stride", stride, least=1)
    require_whole("padding", padding, least=0)
    vars(layer).update(kernels=kernels, shared=shared, stride=stride, padding=padding)


def require_whole(what: str, value: int, least: int) -> None:
    if not isinstance(value, Integral) or not least <= value <= MOST_WEIGHTS:
        raise ValueError(f"{what}: expected a whole number from {least} to {MOST_WEIGHTS}, got {value!r}")


def require_room(length: int, size: int, padding: int) -> None:
    require_whole("length", length, least=1)
    if length + 2 * padding < size:
        raise ValueError(
            f"length: expected at least {size - 2 * padding}, for a kernel of {size}, got {length}"
        )


def require_few_weights(count: int) -> None:
    if count > MOST_WEIGHTS:
        raise ValueError(
            f"as_dense: expected at most {MOST_WEIGHTS} weights, got {count}; use parameter_count"
        )
