"""Lesson 6: what it takes to train a deep network."""
