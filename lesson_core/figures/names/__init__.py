"""Lesson 8: models that predict the next letter of a commune's name."""
