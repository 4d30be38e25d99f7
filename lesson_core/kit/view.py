"""What a figure returns: plots above the controls, written parts below them."""

import sys

from .language import unbreakable, word
from .markup import prose
from .parts import Part
from .plot import Plot


class View:
    """`summary` says what is drawn, for screen readers. `halted` stops a playing Player."""

    def __init__(self, summary: str, *parts: Plot | Part, halted: bool = False) -> None:
        if not isinstance(summary, str):
            raise TypeError(f"View: expected a sentence first, got {summary!r}")
        for part in parts:
            if not isinstance(part, Plot | Part):
                raise TypeError(f"View: expected a Plot, a Readout or another part, got {part!r}")
        self.summary, self.halted = summary, halted
        self.plots = [part for part in parts if isinstance(part, Plot)]
        self.parts = [part for part in parts if isinstance(part, Part)]

    def render(self, settings: str) -> dict[str, str | bool]:
        """The view as the page needs it. The first plot is described by the summary, the others by name."""
        drawing = "".join(
            plot.html(plot.title or word("plot", y=plot.y_label, x=plot.x_label) if index else self.summary)
            for index, plot in enumerate(self.plots)
        )
        parts = "".join(part.html() for part in self.parts)
        return {
            "drawing": drawing,
            "readouts": f'<p class="lesson-settings">{prose(settings)}</p>{parts}',
            "summary": unbreakable(self.summary),
            "halted": self.halted,
        }


def show(plot: Plot, description: str = "") -> None:
    """In a cell, draw a plot among what is printed. Anywhere else, print its description."""
    if not isinstance(plot, Plot):
        raise TypeError(f"show: expected a Plot, got {plot!r}")
    description = description or plot.title or word("plot", y=plot.y_label or "y", x=plot.x_label or "x")
    if draw := getattr(sys.stdout, "draw", None):
        draw(plot.html(description))
    else:
        print(description)
