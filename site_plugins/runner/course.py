"""The build's handle on the author's Python.

Every request starts from the state in which the packages were just imported, or, for a cell, not yet
imported. So an answer depends on the request and the sources alone, and can be kept under their hash.
"""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..bundle.cache import fingerprint
from ..bundle.packages import Packages
from ..bundle.sources import text_bytes
from ..bundle.toolchain import version
from ..problems import Place, Problem, Problems, SetupError
from .answers import Answers
from .interpreter import Action, LostError
from .session import Session, Sessions, guest_files

PATIENCE = 20
"""Seconds, for the imports and for a figure, which the reader's browser would stop much sooner."""
LONG_PATIENCE = 45
"""For a check or a cell."""

Spot = tuple[str, int, str]
"""A file of the packages, a line, and the function that it is in."""


class CourseError(Exception):
    """The author's code or request failed. The text says why; there is none if that was already said."""


@contextmanager
def reporting(place: Place, problems: Problems) -> Iterator[None]:
    try:
        yield
    except CourseError as error:
        if str(error):
            problems.report(place, str(error))


class Course:
    def __init__(self, packages: Packages, language: str, sessions: Sessions) -> None:
        self.packages, self.language, self._sessions = packages, language, sessions
        self._session: Session | None = None
        runner = [text_bytes(path) for path in sorted(Path(__file__).parent.glob("*.*"))]
        names = json.dumps([version(), language, list(packages.paths), list(packages.files)]).encode()
        self._answers = Answers(
            fingerprint(names, *runner, *guest_files().values(), *packages.files.values())
        )
        self._lost_on_import: dict[Spot, str] = {}
        self._lost: dict[Spot, str] = {}
        self.was_asked = False

    def ask(self, action: str, files: Mapping[str, bytes] = {}, **arguments: object) -> Any:
        """Call a method of guest.server.Server. The arguments must name any `files` by their hash."""
        self.was_asked = True
        request = json.dumps([action, arguments])
        if not (answer := self._answers.get(request)):
            answer = self._compute(action, arguments, files)
            if "barred" not in answer:
                is_sound = not (self._lost or self._lost_on_import or "lost" in answer)
                self._answers.add(request, answer, lasting=is_sound)
        if "result" in answer:
            return answer["result"]
        if spot := answer.get("spot"):
            self._lost.setdefault(spot, answer["lost"])
        raise CourseError("" if spot else answer.get("error") or answer.get("lost", ""))

    def attempt(self, action: str, **arguments: object) -> Any:
        """The same for what the site can do without: any failure gives None, and is no problem."""
        request = json.dumps([action, arguments])
        if not (answer := self._answers.get(request)):
            self._answers.add(request, answer := {"result": self._compute(action, arguments).get("result")})
        return answer["result"]

    def save(self) -> None:
        self._answers.save()

    def _compute(self, action: str, arguments: object, files: Mapping[str, bytes] = {}) -> dict[str, Any]:
        session = self._loaded()
        if action == "load":
            return self._outcome_of_loading
        how: Action = "apart" if action == "cell" else "rewind"
        patience = LONG_PATIENCE if action in ("cell", "evaluate", "answer") else PATIENCE
        try:
            barred = [*self._lost_on_import, *self._lost]
            return dict(session.ask(how, action, arguments, barred, patience, files))
        except LostError as error:
            self.close()
            return {"lost": explain(error, patience), "spot": spot_of(error)}

    def _loaded(self) -> Session:
        """A module that loops or crashes on import is barred, and a new interpreter imports the others."""
        while not self._session:
            self._session = self._sessions.take()
            try:
                barred = list(self._lost_on_import)
                self._outcome_of_loading = dict(
                    self._session.load(self.packages, self.language, barred, PATIENCE)
                )
            except LostError as error:
                self.close()
                spot = spot_of(error) or ("lesson_core/__init__.py", 1, "<module>")
                if spot in self._lost_on_import:
                    raise SetupError(f"Pyodide could not import the packages: {error}") from None
                self._lost_on_import[spot] = f"on import, {explain(error, PATIENCE)}"
        return self._session

    def finish(self) -> list[Problem]:
        """End a build, and give the problems of the Python itself. Files are named as in the bundle."""
        problems = [Problem(Place(file, line), message) for file, line, message in self.ask("load")]
        lost = self._lost_on_import | self._lost
        problems += [Problem(Place(file, line), message) for (file, line, _), message in lost.items()]
        self._lost, self.was_asked = {}, False
        return problems

    def close(self) -> None:
        if self._session:
            self._session.close()
            self._session = None


def spot_of(error: LostError) -> Spot | None:
    return tuple(json.loads(error.suspect)) if error.suspect else None


def explain(error: LostError, patience: float) -> str:
    if error.late:
        return f"Python was still running after {patience:g} s; look for an endless loop"
    last_words = str(error).strip().rpartition("\n")[2][:200]
    return f"Python crashed ({last_words}), as it would in the browser; mend the code"
