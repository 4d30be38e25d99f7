"""Lesson 5: a calculation as a graph, and the derivative's way back through it."""
