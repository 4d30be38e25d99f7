"""Another name for workshop/own_points.py, which lessons may import."""

from .workshop.own_points import MOST_POINTS, OwnPoints, PointsError, read_points

__all__ = ["MOST_POINTS", "OwnPoints", "PointsError", "read_points"]
