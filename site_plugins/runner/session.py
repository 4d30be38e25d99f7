"""One interpreter with the course loaded in it."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ..bundle.archives import quick_library
from ..bundle.packages import Packages
from ..bundle.sources import text_bytes
from .interpreter import Action, Interpreter

PLUGIN = Path(__file__).parents[1]
PRELUDE = """
import sys
sys.path.append("/runner")
from site_plugins.runner.guest.server import Server
sys.path.remove("/runner")
server = Server()
"""
PRELUDE_PATIENCE = 120


def guest_files() -> dict[str, bytes]:
    paths = [PLUGIN / "problems.py", *sorted(PLUGIN.glob("runner/guest/*.py"))]
    return {f"/runner/site_plugins/{path.relative_to(PLUGIN).as_posix()}": text_bytes(path) for path in paths}


class Session:
    """It starts in the background, before it is told which course it is for."""

    def __init__(self) -> None:
        self._interpreter = Interpreter(quick_library(), forks=True)
        self._interpreter.begin(PRELUDE, PRELUDE_PATIENCE, guest_files())

    def load(self, packages: Packages, language: str, barred: Sequence[object], patience: float) -> Any:
        files = {f"/course/{name}": content for name, content in packages.files.items()}
        self._interpreter.run("snapshot", call("start", {"language": language}, barred), patience, files)
        return self.ask("keep", "load", {"modules": packages.modules()}, barred, patience)

    def ask(
        self,
        how: Action,
        action: str,
        arguments: object,
        barred: Sequence[object],
        patience: float,
        files: Mapping[str, bytes] = {},
    ) -> Any:
        return json.loads(self._interpreter.run(how, call(action, arguments, barred), patience, files))

    def close(self) -> None:
        self._interpreter.close()


def call(action: str, arguments: object, barred: Sequence[object]) -> str:
    return f"server.handle({json.dumps([action, arguments, barred])!r})"


class Sessions:
    """With `spare`, one is kept started, so that an edit of the Python does not wait for Pyodide."""

    def __init__(self, *, spare: bool = False) -> None:
        self._keeps_spare = spare
        self._spare: Session | None = None

    def take(self) -> Session:
        session, self._spare = self._spare or Session(), None
        return session

    def prepare(self) -> None:
        if self._keeps_spare:
            self._spare = self._spare or Session()

    def close(self) -> None:
        if self._spare:
            self.take().close()
