"""One interpreter with the course loaded in it."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..toolchain.cache import digest
from ..toolchain.compiler import bytecode_of
from ..toolchain.interpreter import Action, Interpreter, Order
from ..toolchain.libraries import whole_library
from ..toolchain.packages import CORE, FOR_CELLS, Packages
from ..toolchain.published import Visit
from ..toolchain.sources import text_bytes
from ..toolchain.wheels import Wheel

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


class Scope(NamedTuple):
    """What a page's request sees besides the packages: its folder in docs/, its setup, and some wheels."""

    folder: str = ""
    setup: str = ""
    wheels: tuple[Wheel, ...] = ()

    @property
    def module(self) -> str:
        """The name under which the setup runs."""
        return f"setup_{digest(self.setup.encode(errors='replace'))}" if self.setup else ""

    @property
    def key(self) -> list[str]:
        return [self.folder, self.module, *(wheel.file for wheel in self.wheels)]


class Call(NamedTuple):
    """A call to a method of guest.server.Server. The functions that are `barred` fail at once."""

    action: str
    arguments: Mapping[str, object]
    barred: Sequence[object]
    patience: float

    def order(self, how: Action) -> Order:
        code = f"server.handle({json.dumps([self.action, self.arguments, self.barred])!r})"
        return Order(how, code, self.patience)


class OpenPage(NamedTuple):
    """The key of its scope, what it has `seen` of the published files, and what its setup gave."""

    key: list[str]
    seen: dict[str, str]
    answer: dict[str, Any]


class Session:
    """It starts in the background, before it is told which course it is for.

    `loaded` is what went wrong as it imported the packages; it is None until then.
    """

    def __init__(self) -> None:
        self._interpreter = Interpreter(whole_library(), forks=True)
        self._interpreter.begin(Order("keep", PRELUDE, PRELUDE_PATIENCE, guest_files()))
        self.loaded: dict[str, Any] | None = None
        self._open: OpenPage | None = None

    def start(self, packages: Packages, language: str, barred: Sequence[object], patience: float) -> None:
        """Give it the packages. Cells start from here."""
        # An installed lesson_core does not change from one build to the next, so its bytecode is at hand.
        compiled = {} if packages.owns_core else bytecode_of(CORE, packages.files, whole_library)
        cached = {name: content for name, content in compiled.items() if "/__pycache__/" in name}
        files = {f"/course/{name}": content for name, content in (packages.files | cached).items()}
        order = Call("start", {"language": language}, barred, patience).order("snapshot")
        self._interpreter.run(order._replace(files=files))

    def load(
        self, packages: Packages, wheels: Sequence[Wheel], barred: Sequence[object], patience: float
    ) -> None:
        """Install the wheels, then import the packages. All but cells start from here."""
        modules = {name: file for name, file in packages.modules().items() if not file.startswith(FOR_CELLS)}
        arguments = {"modules": modules, "owns_core": packages.owns_core}
        self.loaded = self._run(
            Call("load", arguments, barred, patience).order("keep")._replace(wheels=wheels)
        )

    def ask(self, call: Call, visit: Visit | None = None) -> dict[str, Any]:
        """Ask about the packages alone or, with a `visit`, about the page that is open."""
        return self._run(call.order("rewind")._replace(visit=visit))

    def ask_apart(self, call: Call, scope: Scope, visit: Visit) -> dict[str, Any]:
        """Ask in a new interpreter, which has the scope's folder and wheels."""
        return self._run(call.order("apart")._replace(wheels=scope.wheels, visit=visit))

    def open(self, call: Call, scope: Scope, visit: Visit) -> dict[str, Any]:
        """Open a page by the `call` that runs its setup, unless it is open and its files have not changed.

        Python keeps the files that it has read, so the visit inherits all that was seen since the opening.
        """
        if not (self._open and self._open.key == scope.key and visit.published.still_holds(self._open.seen)):
            self._open = OpenPage(scope.key, visit.seen, self._run(call.order("open")._replace(visit=visit)))
        visit.seen = self._open.seen
        return self._open.answer

    def _run(self, order: Order) -> dict[str, Any]:
        return dict(json.loads(self._interpreter.run(order)))

    def close(self) -> None:
        self._interpreter.close()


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
