"""The course that `mkdocs-lesson new` writes."""
