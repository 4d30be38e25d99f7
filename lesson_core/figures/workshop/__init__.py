"""The workshop. Start with figure.py, then run.py."""

from .controls import CONTROLS
from .export import exported
from .figure import workshop_figure
from .run import Run, current_run

__all__ = ["CONTROLS", "Run", "current_run", "exported", "workshop_figure"]
