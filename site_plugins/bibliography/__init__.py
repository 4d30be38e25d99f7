"""The course's BibTeX file, and the works that its pages cite."""
