"""The figures of this course, one a file or a folder, and the drawings that several of them share."""
