"""Another name for workshop/run.py, which lessons may import."""

from .workshop.problem import Score
from .workshop.run import Run

__all__ = ["Run", "Score"]
