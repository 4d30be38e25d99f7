"""Send a gradient all the way back to the pixels, and change those that most mislead the network."""

from collections.abc import Sequence
from functools import cache
from itertools import product

from ..data.digits import SIDE
from ..numerics.quick import sumprod
from ..vectors import Matrix, Number, transpose
from .digit_reader import Maps, Stages, trained_reader

Image = Sequence[Sequence[float]]


@cache
def transposed_convolutions() -> tuple[Matrix, Matrix]:
    """A convolution is a dense layer, so the gradient goes back through its transposed matrix."""
    first, second, _ = trained_reader()
    return transpose(first.as_dense(SIDE, SIDE).weights), transpose(
        second.as_dense(SIDE // 2, SIDE // 2).weights
    )


def before_pooling(gradient: Sequence[Number], maps: Maps) -> list[Number]:
    """In each square, only the maximum gets the derivative; and only if ReLU had let it through."""
    side, received, spread = len(maps[0]), iter(gradient), list[Number]()
    for rows in maps:
        of_this_map: list[list[Number]] = [[0.0] * side for _ in range(side)]
        for top, left in product(range(0, side, 2), repeat=2):
            square = {(i, j): rows[i][j] for i in (top, top + 1) for j in (left, left + 1)}
            i, j = max(square, key=square.__getitem__)
            derivative = next(received)
            of_this_map[i][j] = derivative if rows[i][j] > 0 else 0.0
        spread += [slope for row in of_this_map for slope in row]  # The maps lie end to end, row after row.
    return spread


def towards(stages: Stages, rival: int, truth: int) -> list[float]:
    """Give the gradient of (the rival's score − the true digit's score) with respect to the pixels."""
    weights, (first, second) = trained_reader().last.weights, transposed_convolutions()
    gradient = before_pooling(
        [a - b for a, b in zip(weights[rival], weights[truth], strict=True)], stages.second_maps
    )
    gradient = before_pooling([sumprod(column, gradient) for column in second], stages.first_maps)
    return [sumprod(column, gradient) for column in first]


def with_one_change(image: Image, gradient: Sequence[float], spared: Sequence[int]) -> tuple[Image, int]:
    """Fill or empty the pixel from which the gradient promises the most. Give the new image, and its rank."""
    pixels = [pixel for row in image for pixel in row]
    wanted = [float(slope > 0) for slope in gradient]
    free = (rank for rank in range(len(pixels)) if rank not in spared)
    best = max(free, key=lambda rank: gradient[rank] * (wanted[rank] - pixels[rank]))
    pixels[best] = wanted[best]
    return [pixels[start : start + SIDE] for start in range(0, len(pixels), SIDE)], best
