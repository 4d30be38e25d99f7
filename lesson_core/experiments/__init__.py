"""Training with every option, for the workshop. Start with optimisers.py, then experiment.py."""

from .experiment import Experiment, Method, Plan

__all__ = ["Experiment", "Method", "Plan"]
