"""Another name for workshop/run.py, which lessons may import."""

from .workshop.run import Run, Score

__all__ = ["Run", "Score"]
