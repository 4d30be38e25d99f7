"""A tensor is a table with several indices: here, tuples inside tuples."""

from collections.abc import Iterable, Sequence
from typing import Any

from .vectors import Vector, vector


def flat(values: Sequence[Any]) -> Vector:
    """All its numbers in one row. The last index runs fastest."""
    if isinstance(values[0], tuple):
        return tuple([number for inner in values for number in flat(inner)])
    return tuple(values)


def tensor(
    values: object, what: str, axes: Sequence[str], first: int | None = None
) -> tuple[Any, tuple[int, ...]]:
    """The values as tuples, and their shape: one size for each of the `axes`. The `first` may be imposed."""
    layout = what + "".join(f"[{axis}]" for axis in axes)

    def read(part: object, depth: int) -> tuple[Any, tuple[int, ...]]:
        if isinstance(part, str) or not hasattr(part, "__iter__"):
            raise ValueError(f"{what}: expected {len(axes)} indices, as in {layout}, got {depth}")
        items = list(part)
        if not items:
            raise ValueError(f"{what}: expected at least one {axes[depth]} in {layout}, got none")
        if depth == len(axes) - 1:
            try:
                return vector(items, what), (len(items),)
            except TypeError:
                if any(isinstance(item, Iterable) and not isinstance(item, str) for item in items):
                    raise ValueError(
                        f"{what}: expected {len(axes)} indices, as in {layout}, got more"
                    ) from None
                raise
        inner, shapes = zip(*[read(item, depth + 1) for item in items], strict=True)
        if len(set(shapes)) > 1:
            other = next(shape for shape in shapes if shape != shapes[0])
            raise ValueError(
                f"{what}: expected each {axes[depth]} to have the shape {shapes[0]}, got {other}"
            )
        return inner, (len(items), *shapes[0])

    checked, shape = read(values, 0)
    if first is not None and shape[0] != first:
        raise ValueError(f"{what}: expected {first} {axes[0]}(s), got {shape[0]}")
    return checked, shape
