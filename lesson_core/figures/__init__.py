"""The figures of this course, one a file, and the drawings that several of them share."""
