"""In a preview, the answers that an edit of the Python leaves standing.

What an answer depends on is read from import statements. That can miss something, such as a module that
patches another, so a real build never relies on it.
"""

from collections import OrderedDict
from collections.abc import Iterable
from typing import Any

from ..toolchain.cache import fingerprint
from ..toolchain.packages import FOR_CELLS, Packages

MOST_ANSWERS = 5000


def hash_of(packages: Packages, needed: Iterable[str]) -> str:
    """Hash the `needed` files, and those that no import shows: data, and the cells' code."""
    unseen = (name for name in packages.files if name.startswith(FOR_CELLS) or not name.endswith(".py"))
    names = sorted({*needed, *unseen})
    return fingerprint(repr(names).encode(), *(packages.files[name] for name in names))


class Reuse(OrderedDict[str, Any]):
    """The latest answers, each under its request and the hash of what it depends on."""

    def keep(self, key: str, answer: Any) -> None:
        self[key] = answer
        self.move_to_end(key)
        if len(self) > MOST_ANSWERS:
            self.popitem(last=False)
