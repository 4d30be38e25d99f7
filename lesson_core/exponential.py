"""An exponential that gives the same last digit on every machine."""

from math import ldexp

LN2 = 0.6931471805599453


def exp_minus(x: float) -> float:
    """e⁻ˣ for x ≥ 0, from + − × ÷ alone.

    The last digit of math.exp depends on the machine, and training amplifies last digits:
    with it, a seed would not replay the same run in the browser.
    """
    if x > 745.0:  # Smaller than the smallest float.
        return 0.0
    halvings = int(x / LN2 + 0.5)
    r = halvings * LN2 - x  # e⁻ˣ = eʳ / 2^halvings, with r small enough for a Padé approximant.
    square = r * r
    even = 30240.0 + square * (3360.0 + square * 30.0)
    odd = r * (15120.0 + square * (420.0 + square))
    return ldexp((even + odd) / (even - odd), -halvings)
