"""Lesson 7: handwritten digits, and three networks that read them."""
