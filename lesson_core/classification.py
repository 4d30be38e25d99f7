"""From scores to probabilities, and the loss that judges probabilities."""

from collections.abc import Iterable
from math import fsum, log1p
from numbers import Integral

from .exponential import exp_minus
from .vectors import Number, Vector, vector


def softmax(scores: Iterable[Number]) -> tuple[float, ...]:
    """pₖ = exp(zₖ) / Σ exp(z).

    Adding one constant to all the scores changes nothing, so we take the highest away: no exp can overflow.
    """
    scores = checked_scores(scores)
    highest = max(scores)
    exponentials = [exp_minus(float(highest - score)) for score in scores]
    total = fsum(exponentials)
    return tuple([exponential / total for exponential in exponentials])


def cross_entropy(scores: Iterable[Number], right: int) -> float:
    """−ln p of the class whose index is `right`. Its gradient on the scores is p − y.

    That is ln Σ exp(z) − z[right], which stays finite even when p is too small for a float.
    """
    scores = checked_scores(scores)
    if not isinstance(right, Integral) or not 0 <= right < len(scores):
        raise ValueError(f"class: expected an index from 0 to {len(scores) - 1}, got {right!r}")
    *others, highest = sorted(scores)
    return float(highest - scores[right]) + log1p(
        fsum([exp_minus(float(highest - score)) for score in others])
    )


def checked_scores(scores: Iterable[Number]) -> Vector:
    if not (checked := vector(scores, "scores")):
        raise ValueError("scores: expected at least one number, got none")
    return checked
