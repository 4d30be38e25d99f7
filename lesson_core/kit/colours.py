"""The kit's colours, which follow the page's theme, and the scale that gives one to each number."""

from collections.abc import Sequence
from math import isfinite
from typing import Literal, NamedTuple, get_args

from .french import Number
from .markup import prose, width_of
from .scale import labelled

Tone = Literal["blue", "orange", "green", "purple", "yellow", "ink", "grey"]

STEPS, DARKEST = 12, 0.85


def one_of(choices: object, word: str) -> str:
    """The word, as a CSS class: one that the style sheet lacks would silently draw in black."""
    if word not in get_args(choices):
        raise ValueError(f"expected one of {', '.join(get_args(choices))}, got {word!r}")
    return word


class ColourScale(NamedTuple):
    """From paper to `tone`. If 0 is inside the range, it is paper, and what is under it takes `negative`."""

    low: Number
    high: Number
    label: str = ""
    tone: Tone = "blue"
    negative: Tone = "orange"

    @property
    def all_steps(self) -> range:
        return range(-STEPS if self.low < 0 < self.high else 0, STEPS + 1)

    def step(self, value: Number) -> int:
        return self.steps([value])[0]

    def steps(self, values: Sequence[Number]) -> list[int]:
        """Each from −STEPS to STEPS. A value beyond the range has the colour of its end."""
        low, high = self.low, self.high
        if not (all(map(isfinite, values)) and low < high):
            value = next((value for value in values if not isfinite(value)), values[0])
            raise ValueError(
                f"colour scale: expected low < high and a finite value, got {self[:2]} and {value}"
            )
        zero, span = (0, max(high, -low)) if low < 0 < high else (low, high - low)
        return [round(STEPS * ((low if v < low else high if v > high else v) - zero) / span) for v in values]

    def paint(self, step: int, darkest: float) -> str:
        tone = one_of(Tone, self.negative if step < 0 else self.tone)
        return f'class="area crisp {tone}" fill-opacity="{darkest * abs(step) / STEPS:.3g}"'

    def swatch(self, darkest: float) -> str:
        """The ramp, between its two ends."""
        ends = labelled([self.low, self.high])
        low, high, start = ends[self.low], ends[self.high], width_of(ends[self.low]) + 4
        values = (self.low + (self.high - self.low) * rank / 12 for rank in range(13))
        ramp = "".join(
            f'<path {self.paint(self.step(value), darkest)} d="M{start + 6 * rank} 2h6v12h-6z"/>'
            for rank, value in enumerate(values)
        )
        return (
            f'<g data-width="{start + 82 + width_of(high)}">{ramp}'
            f'<path class="grid zero" d="M{start} 2h78v12h-78z"/>'
            f'<text class="grey" x="{start - 4}" y="13" text-anchor="end">{prose(low)}</text>'
            f'<text class="grey" x="{start + 82}" y="13">{prose(high)}</text></g>'
        )
