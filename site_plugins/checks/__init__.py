"""Hold the numbers that a page shows to what Python computes."""
