"""Guards against rounding, and fast paths. A student may skip this folder."""
