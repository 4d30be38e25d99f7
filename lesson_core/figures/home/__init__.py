"""The home page: a network that learns, and a picture for each lesson."""
