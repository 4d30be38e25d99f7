"""Another name for workshop/own_points.py, which lessons may import."""

from .workshop.entries import PointsError
from .workshop.own_points import OwnPoints, read_points
from .workshop.table import MOST_POINTS

__all__ = ["MOST_POINTS", "OwnPoints", "PointsError", "read_points"]
