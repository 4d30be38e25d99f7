"""`make bench`: the figures of docs/manual/performance.md."""
