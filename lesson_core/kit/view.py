"""What a figure returns: plots, and written parts."""

import sys
from collections.abc import Mapping

from ..words import unbreakable, word
from .maths import rich
from .parts import Note, Part
from .plot import Plot
from .widgets import setting


class View:
    """`summary` says what is drawn, for screen readers. `halted` stops a playing Player.

    A Player that is past the `last_step` goes back to it. `pins` gives controls the text that a link to this
    view must carry, in place of what the figure guessed.
    """

    def __init__(
        self,
        summary: str,
        *parts: Plot | Part,
        halted: bool = False,
        last_step: int = 0,
        pins: Mapping[str, object] = {},
    ) -> None:
        if not isinstance(summary, str):
            raise TypeError(f"View: expected a sentence first, got {summary!r}")
        for part in parts:
            if not isinstance(part, Plot | Part):
                raise TypeError(f"View: expected a Plot, a Readout or another part, got {part!r}")
        self.summary, self.halted, self.last_step = summary, halted or bool(last_step), last_step
        self.pins = pins
        self.plots = [part for part in parts if isinstance(part, Plot)]
        self.parts = [part for part in parts if isinstance(part, Part)]

    def render(self, settings: str) -> dict[str, str | int]:
        """The view as the page needs it. The first plot is described by the summary, the others by name."""
        shared_margin = max((plot.margin for plot in self.plots if not plot.half), default=0)
        drawing = ""
        for rank, plot in enumerate(self.plots):
            name = plot.title or word("plot", y=plot.y_label, x=plot.x_label)
            drawing += plot.html(name if rank else self.summary, 0 if plot.half else shared_margin)
        pins = setting(self.pins)
        return {
            "drawing": drawing,
            "readouts": f'<p class="lesson-settings"{pins}>{rich(settings)}</p>{self._written()}',
            "summary": unbreakable(self.summary),
            "halted": self.last_step or self.halted,
        }

    def _written(self) -> str:
        """In two groups, the narrow and the wide. A note stays with the part that it introduces."""
        groups: dict[bool, str] = {}
        for rank, part in enumerate(self.parts):
            is_wide = next(
                (later.is_wide for later in self.parts[rank:] if not isinstance(later, Note)), False
            )
            groups[is_wide] = groups.get(is_wide, "") + part.html()
        return "".join(
            f'<div class="lesson-{"working" if wide else "values"}">{html}</div>'
            for wide, html in groups.items()
        )


def show(plot: Plot, description: str = "") -> None:
    """In a cell, draw a plot among what is printed. Anywhere else, print its description."""
    if not isinstance(plot, Plot):
        raise TypeError(f"show: expected a Plot, got {plot!r}")
    description = description or plot.title or word("plot", y=plot.y_label or "y", x=plot.x_label or "x")
    if add_to_output := getattr(sys.stdout, "show", None):
        add_to_output({"plot": plot.html(description)})
    else:
        print(description)
