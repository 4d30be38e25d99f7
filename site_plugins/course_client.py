"""The build's handle on the author's Python, which runs in a process of its own.

A new process for each change of the sources means that nothing is ever stale, and that an endless loop
or a crash in a figure costs one message, not the build.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .packages import Packages
from .problems import Problem
from .processes import LineProcess, NoAnswerError

PATIENCE = 20


class CourseError(Exception):
    """The author's code or request failed; the text says why, and how to mend it."""


class Course:
    def __init__(self, packages: Packages) -> None:
        self.packages = packages
        # The course runs in an empty folder, so that a relative path fails here as it would in the browser.
        self._folder = TemporaryDirectory(ignore_cleanup_errors=True)
        paths = {name: str(path) for name, path in packages.paths.items()}
        setup = {"paths": paths, "modules": packages.modules(), "folder": self._folder.name}
        server = Path(__file__).with_name("course") / "start.py"
        # -B: a __pycache__ written in a watched folder would set off a second rebuild.
        self._process = LineProcess([sys.executable, "-B", "-P", str(server), json.dumps(setup)])
        self._answers: dict[str, Any] = {}

    def ask(self, action: str, **arguments: object) -> Any:
        """Call a method of course.server.Server. They are pure, so answers are kept."""
        key = json.dumps([action, arguments])
        if key not in self._answers:
            try:
                self._answers[key] = self._process.ask([action, arguments], PATIENCE)
            except NoAnswerError:
                raise CourseError(
                    f"Python crashed or ran for {PATIENCE} s; look for an endless loop"
                ) from None
        if "error" in self._answers[key]:
            raise CourseError(self._answers[key]["error"])
        return self._answers[key]["result"]

    def problems(self) -> list[Problem]:
        """What went wrong when the packages were imported. Files are named as in the bundle."""
        try:
            return [Problem(*problem) for problem in self.ask("import_problems")]
        except CourseError as error:
            return [Problem(f"{list(self.packages.paths)[-1]}/__init__.py", 1, f"on import, {error}")]

    def close(self) -> None:
        self._process.close()
        self._folder.cleanup()
