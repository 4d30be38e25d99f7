"""Pooling shrinks an image: each small square of it gives way to its largest value."""

from collections.abc import Iterable

from .convolution import require_room, require_whole
from .tensors import tensor
from .vectors import Matrix, Number


def max_pool(image: Iterable[Iterable[Iterable[Number]]], size: int) -> tuple[Matrix, ...]:
    """Cut each channel of image[channel][row][column] into squares of that size, and keep their maxima.

    As in PyTorch, the last rows and columns are dropped if they do not fill a square.
    """
    channels, (_, height, width) = tensor(image, "image", ("channel", "row", "column"))
    require_whole("size", size, least=1)
    require_room(min(height, width), size, padding=0)
    tops, lefts = range(0, height - size + 1, size), range(0, width - size + 1, size)

    def pooled(rows: Matrix) -> Matrix:
        bands = [list(map(max, zip(*rows[top : top + size], strict=True))) for top in tops]
        return tuple([tuple([max(band[left : left + size]) for left in lefts]) for band in bands])

    return tuple(map(pooled, channels))
