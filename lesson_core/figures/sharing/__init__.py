"""The figures of lesson 4: layers whose weights are shared."""
