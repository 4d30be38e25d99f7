"""Lesson 9: attention, and the transformer that is made of it."""
