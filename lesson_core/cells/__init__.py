"""What runs the reader's own Python. Only cells load it, and they have the whole standard library."""
