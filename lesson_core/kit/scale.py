"""An axis: where a value falls along it, and which values get a tick."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from math import ceil, floor, isfinite

from .french import Number
from .language import numeral

Ticks = Sequence[Number] | Mapping[Number, str]
MOST_INTERVALS = 6  # What fits on a phone.


class Scale:
    def __init__(self, bounds: tuple[Number, Number], ticks: Ticks | None = None) -> None:
        self.low, self.high = map(float, bounds)
        self.span = self.high - self.low
        if not (isfinite(self.span) and self.span > 0):
            raise ValueError(f"axis: expected finite bounds (low, high) with low < high, got {bounds}")
        self._ticks = ticks

    def share(self, value: Number) -> float:
        """0 at the low end, 1 at the high end."""
        share = (float(value) - self.low) / self.span
        if not isfinite(share):
            raise ValueError(f"coordinate: expected a finite number, got {value}")
        return share

    @cached_property
    def ticks(self) -> dict[Number, str]:
        if isinstance(self._ticks, Mapping):
            return dict(self._ticks)
        values = self._round_values() if self._ticks is None else self._ticks
        return {value: numeral(value) for value in values}

    def _round_values(self) -> list[float]:
        """The multiples of 1, 2 or 5 times a power of ten."""
        exponent = int(f"{self.span / MOST_INTERVALS:e}".split("e")[1])
        steps = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10))
        step = next(step for step in steps if self.span / step <= MOST_INTERVALS + 1e-9)
        return [k * step for k in range(ceil(self.low / step - 1e-9), floor(self.high / step + 1e-9) + 1)]
