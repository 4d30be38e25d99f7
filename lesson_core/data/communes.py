"""The 32,735 distinct names of French communes (INSEE; Licence Ouverte)."""

from functools import cache
from random import Random

from ..training import shuffled
from . import text_of

END = "."
"""It closes a name, and also stands before its first letter."""
SIGNS = END + " '()-abcdefghijklmnopqrstuvwxyzàâçèéêëîïôûüÿœ"
LONGEST = 31
TEST, VALIDATION = 3000, 1500


@cache
def all_names() -> list[str]:
    """As INSEE writes them."""
    return text_of("communes.txt").splitlines()


@cache
def usable_names() -> list[str]:
    """In lower case, without the few that are too long, and shuffled once and for all."""
    distinct = dict.fromkeys(name.lower() for name in all_names() if len(name) <= LONGEST)
    return shuffled(distinct, Random(0))


def for_test() -> list[str]:
    return usable_names()[:TEST]


def for_validation() -> list[str]:
    return usable_names()[TEST : TEST + VALIDATION]


def for_training() -> list[str]:
    return usable_names()[TEST + VALIDATION :]
