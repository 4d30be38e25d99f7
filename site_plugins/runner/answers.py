"""Answers kept from one build to the next, under the hash of all that they depend on."""

import json
from typing import Any

from ..toolchain.cache import keep, recall

MOST_UNUSED = 3000
"""Answers kept though the last build did not use them, for an edit that is undone or another course with the
same Python. Our nine lessons have a thousand."""


class Answers:
    """The answers in one file of the cache. Its `name` stands for one version of the Python."""

    def __init__(self, name: str) -> None:
        self._name = f"answers-{name}"
        self._earlier = self._on_disk()
        self._used: dict[str, Any] = {}
        self._passing: dict[str, Any] = {}

    def _on_disk(self) -> dict[str, Any]:
        return dict(json.loads(recall(self._name) or "{}"))

    def get(self, request: str) -> Any:
        """Return the answer to a request, or None. One from an earlier build now counts as used."""
        if request in self._earlier:
            self._used.setdefault(request, self._earlier[request])
        return self._passing.get(request) or self._used.get(request)

    def add(self, request: str, answer: object, *, lasting: bool = True) -> None:
        """Remember an answer. One that may be due to a busy machine is not `lasting`: it is never saved."""
        self._passing.pop(request, None)
        (self._used if lasting else self._passing)[request] = answer

    def save(self) -> None:
        """End a build. If it added or changed answers, write all that it used, and the latest of the rest."""
        if any(self._earlier.get(request) is not answer for request, answer in self._used.items()):
            known = self._earlier | self._on_disk()  # Another build may have saved since this one began.
            unused = [item for item in known.items() if item[0] not in self._used]
            self._earlier = dict(unused[-MOST_UNUSED:]) | self._used
            keep(self._name, json.dumps(self._earlier).encode())
        self._used = {}
