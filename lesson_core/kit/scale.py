"""An axis: where a value falls along it, and which values get a tick."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from math import ceil, floor, isfinite, log10

from ..words import spoken
from .french import Number, scientific
from .language import numeral, with_decimal_mark
from .markup import width_of
from .maths import Maths

Ticks = Sequence[Number] | Mapping[Number, str]
MOST_INTERVALS, PHONE_PIXELS = 6, 250


class Scale:
    """A `log` scale gives the same room to each power of ten. A `crowded` one has its ticks side by side."""

    def __init__(
        self,
        bounds: tuple[Number, Number],
        ticks: Ticks | None = None,
        *,
        log: bool = False,
        crowded: bool = False,
    ) -> None:
        self.low, self.high = map(float, bounds)
        self.span, self.log = self.high - self.low, log
        if not (isfinite(self.span) and self.span > 0):
            raise ValueError(f"axis: expected finite bounds (low, high) with low < high, got {bounds}")
        if log and self.low <= 0:
            raise ValueError(f"logarithmic axis: expected bounds above 0, got {bounds}")
        self._ticks, self._crowded = ticks, crowded

    def share(self, value: Number) -> float:
        """0 at the low end, 1 at the high end. On a log scale, 0 and what is under it are far below."""
        if not self.log:
            share = (float(value) - self.low) / self.span
        elif value <= 0:
            return -1000
        else:
            share = (log10(value) - log10(self.low)) / (log10(self.high) - log10(self.low))
        if not isfinite(share):
            raise ValueError(f"coordinate: expected a finite number, got {value}")
        return share

    def value(self, share: float) -> float:
        """The inverse of `share`."""
        return float(self.low ** (1 - share) * self.high**share) if self.log else self.low + self.span * share

    @cached_property
    def ticks(self) -> dict[Number, str]:
        if isinstance(self._ticks, Mapping):
            return dict(self._ticks)
        if self._ticks is not None:
            return labelled(self._ticks)
        return dict(round_ticks(self.low, self.high, self.log, self._crowded, spoken[-1]))


@lru_cache(maxsize=64)
def round_ticks(low: float, high: float, log: bool, crowded: bool, _language: str) -> dict[Number, str]:
    """As many as fit on a phone."""
    for intervals in range(MOST_INTERVALS, 1, -1):
        ticks = (log and powers_of_ten(low, high, intervals)) or labelled(multiples(low, high, intervals))
        widest = max(map(width_of, ticks.values()), default=0)
        if not crowded or (widest + 6) * (len(ticks) - 1) <= PHONE_PIXELS:
            break
    return ticks


def multiples(low: float, high: float, intervals: int) -> list[float]:
    """Those of 1, 2 or 5 times a power of ten."""
    exponent = int(f"{(high - low) / intervals:e}".split("e")[1])
    steps = (float(f"{digit}e{exponent}") for digit in (1, 2, 5, 10))
    step = next(step for step in steps if (high - low) / step <= intervals + 1e-9)
    return [k * step for k in range(ceil(low / step - 1e-9), floor(high / step + 1e-9) + 1)]


def powers_of_ten(low: float, high: float, intervals: int) -> dict[Number, str]:
    """None, if the axis is too short to hold two."""
    first, last = ceil(log10(low) - 1e-9), floor(log10(high) + 1e-9)
    if last <= first:
        return {}
    stride = ceil((last - first) / intervals)
    exponents = [exponent for exponent in range(first, last + 1) if exponent % stride == 0]
    if max(-first, last) <= 3:
        return labelled([10.0**exponent for exponent in exponents])
    return {10.0**exponent: Maths(f"$10^{{{exponent}}}$") if exponent else "1" for exponent in exponents}


def labelled(values: Sequence[Number]) -> dict[Number, str]:
    """In decimals, unless they would be mostly zeros."""
    largest = max((abs(float(value)) for value in values), default=0.0)
    if largest and not 1e-4 <= largest < 1e7:
        return {
            value: with_decimal_mark(scientific(value, 12)).removeprefix("1\u00a0×\u00a0") for value in values
        }
    is_fine = len({round(value, 7) for value in values}) < len(set(values))
    texts = [numeral(Fraction(f"{float(value):.14g}"), 14) if is_fine else numeral(value) for value in values]
    if largest < 10_000:  # Four digits need no space, and a year takes none.
        texts = ["".join(text.split()) for text in texts]
    return dict(zip(values, texts, strict=True))
