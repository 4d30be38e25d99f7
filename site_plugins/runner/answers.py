"""Answers kept from one build to the next, under the hash of all that they depend on."""

import json
from typing import Any

from ..bundle.cache import keep, recall

MOST_UNUSED = 1000


class Answers:
    """Each `name` is one file of the cache, for one version of the Python."""

    def __init__(self, name: str) -> None:
        self._name = f"answers-{name}"
        self._earlier: dict[str, Any] = json.loads(recall(self._name) or "{}")
        self._used: dict[str, Any] = {}
        self._passing: dict[str, Any] = {}

    def get(self, request: str) -> Any:
        if request in self._earlier:
            return self._used.setdefault(request, self._earlier[request])
        return self._used.get(request) or self._passing.get(request)

    def add(self, request: str, answer: object, *, lasting: bool = True) -> None:
        """What may be due to a busy machine is not `lasting`: it goes with this process."""
        (self._used if lasting else self._passing)[request] = answer

    def save(self) -> None:
        """At the end of a build: all that it used, and the latest of the rest."""
        if self._used.keys() - self._earlier.keys():
            unused = [item for item in self._earlier.items() if item[0] not in self._used]
            self._earlier = dict(unused[-MOST_UNUSED:]) | self._used
            keep(self._name, json.dumps(self._earlier).encode())
        self._used = {}
