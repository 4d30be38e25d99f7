"""The interpreters of one course, and what becomes of a build when Python loops or crashes."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from ..problems import SetupError
from ..toolchain.interpreter import LostError
from ..toolchain.packages import Packages
from ..toolchain.published import Published, Visit
from ..toolchain.wheels import Wheel
from .session import Call, Scope, Session, Sessions

PATIENCE = 20
"""Seconds, for the imports and for a figure, which the reader's browser would stop much sooner."""
LONG_PATIENCE = 45
"""For a check, a cell or a setup."""
NOTEBOOK_PATIENCE = 90
RUN_APART = ("cell", "proof", "notebook")
MOST_RUNNING = 3
"""Each holds a few hundred megabytes."""
MOST_LAST_WORDS = 200
"""Characters of a crash's last line that a message quotes."""

CodeLine = tuple[str, int, str]
"""A file of the packages, a line, and the function that it is in."""
FIRST_IMPORT: CodeLine = ("lesson_core/__init__.py", 1, "<module>")
"""Takes the blame for a crash on import, when no other line is suspected."""


class Interpreters:
    """Linking a wheel cannot be undone, so there is an interpreter for each set of wheels that pages import.

    All have the wheels that the packages import. One is "lost" when it loops or crashes. The function at
    fault is then "barred": later requests that reach it fail at once, with no message of their own.
    """

    def __init__(
        self, packages: Packages, language: str, sessions: Sessions, common: Callable[[], Sequence[Wheel]]
    ) -> None:
        self._packages, self._language, self._sessions, self._common = packages, language, sessions, common
        self._running: dict[tuple[Wheel, ...], Session] = {}
        self.lost_on_import: dict[CodeLine, str] = {}
        self.lost: dict[CodeLine, str] = {}

    def compute(
        self, action: str, arguments: Mapping[str, object], scope: Scope | None, published: Published
    ) -> dict[str, Any]:
        """The answer holds a "result" or an "error", or is "barred" or "lost". It has what was "seen"."""
        is_apart = action in RUN_APART
        wheels = tuple(w for w in scope.wheels if w not in self._common()) if scope and not is_apart else ()
        session = self._session(wheels, loaded=action != "imports")
        if action == "load":
            return dict(session.loaded or {})
        barred = [*self.lost_on_import, *self.lost]
        call = under_way = Call(action, arguments, barred, patience_for(action))
        visit = Visit(published, scope.folder if scope else "")
        try:
            if not scope:
                return session.ask(call)
            if is_apart:
                answer = session.ask_apart(call, scope, visit)
            else:
                setup = {"module": scope.module, "source": scope.setup}
                under_way = Call("setup", setup, barred, LONG_PATIENCE)
                answer = session.open(under_way, scope, visit)
                if action != "setup":
                    under_way = call
                    answer = session.ask(call, visit)
        except LostError as error:
            self._running.pop(wheels).close()
            answer = {"lost": explain(error, under_way.patience), "code_line": code_line_of(error)}
        return answer | {"seen": dict(visit.seen)}

    def _session(self, wheels: tuple[Wheel, ...], *, loaded: bool) -> Session:
        """Return the session that has these wheels, starting one if need be.

        A module that loops or crashes on import is barred, and a new interpreter imports the others.
        """
        to_install = [*self._common(), *wheels] if loaded else []
        patience = LONG_PATIENCE if to_install else PATIENCE
        while True:
            barred = list(self.lost_on_import)
            try:
                if wheels not in self._running:
                    self._make_room()
                    self._running[wheels] = self._sessions.take()
                    self._running[wheels].start(self._packages, self._language, barred, patience)
                if loaded and self._running[wheels].loaded is None:
                    self._running[wheels].load(self._packages, to_install, barred, patience)
                return self._running[wheels]
            except LostError as error:
                self._running.pop(wheels).close()
                code_line = code_line_of(error) or FIRST_IMPORT
                if code_line in self.lost_on_import:
                    raise SetupError(f"Pyodide could not import the packages: {error}") from None
                self.lost_on_import[code_line] = f"on import, {explain(error, patience)}"

    def _make_room(self) -> None:
        """Close the oldest of those that only some pages need."""
        if len(self._running) >= MOST_RUNNING:
            self._running.pop(next(filter(None, self._running))).close()

    def close(self) -> None:
        while self._running:
            self._running.popitem()[1].close()


def patience_for(action: str) -> float:
    if action == "notebook":
        return NOTEBOOK_PATIENCE
    return LONG_PATIENCE if action in ("cell", "proof", "evaluate", "check", "answer") else PATIENCE


def code_line_of(error: LostError) -> CodeLine | None:
    """Return the line that the guest last named as its suspect, if it named one."""
    return tuple(json.loads(error.suspect)) if error.suspect else None


def explain(error: LostError, patience: float) -> str:
    """Tell the author why the interpreter was lost, and what to do."""
    if error.late:
        return f"Python was still running after {patience:g} s; look for an endless loop"
    last_words = str(error).strip().rpartition("\n")[2][:MOST_LAST_WORDS]
    return f"Python crashed ({last_words}), as it would in the browser; mend the code"
