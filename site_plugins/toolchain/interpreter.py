"""The pinned Pyodide, in a process that can reach neither the network nor the disk."""

import json
from base64 import b64encode
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ..problems import SetupError
from .cache import fingerprint
from .deno import deno_process, version
from .processes import NoAnswerError
from .published import Visit
from .sources import text_bytes
from .wheels import Wheel

ENVIRONMENT = {"PYTHONHASHSEED": "0", "MPLBACKEND": "module://lesson_core.cells.pyplot"}
"""The reader's Python gets it too: a set of words has one order everywhere, and plots go to the page."""

HERE = Path(__file__).parent
SUPERVISOR = HERE / "supervisor.js"
SCRIPTS = (HERE / "sandbox.js", *(HERE.parent / f"browser/shared/{name}.js" for name in ("engine", "mount")))
LONGEST_START = 300

Action = Literal["keep", "snapshot", "open", "rewind", "apart"]
"""What becomes of the changes that some code makes.

keep: they stay. snapshot: they stay, and `apart` will start from them. open: they stay for the orders that
have a visit, until the next `open`. rewind: Python's memory is put back as it was, in a few milliseconds.
apart: the code gets an interpreter, and files, of its own.
"""


def identity() -> bytes:
    """A hash of all that makes the interpreter. What it computes is cached under this hash."""
    scripts = map(text_bytes, (SUPERVISOR, *SCRIPTS))
    return fingerprint(version().encode(), json.dumps(ENVIRONMENT).encode(), *scripts).encode()


class Order(NamedTuple):
    """Write the `files`, install the `wheels`, then run the `code`, in the folder of the `visit`."""

    action: Action
    code: str
    patience: float
    files: Mapping[str, bytes] = {}
    wheels: Sequence[Wheel] = ()
    visit: Visit | None = None

    def as_message(self) -> dict[str, object]:
        return {
            "action": self.action,
            "code": self.code,
            "patience": self.patience,
            "files": {path: b64encode(content).decode() for path, content in self.files.items()},
            "wheels": [
                wheel.placing | {"content": b64encode(wheel.content).decode()} for wheel in self.wheels
            ],
            "folder": self.visit and self.visit.folder,
        }


class LostError(Exception):
    """Python ran out of time, or crashed. `suspect` is the last line that it wrote to /dev/suspect."""

    def __init__(self, cause: str, suspect: str = "") -> None:
        super().__init__(cause)
        self.late, self.suspect = cause == "late", suspect


class Interpreter:
    """It starts in the background. Without a `library`, it has Pyodide's own."""

    def __init__(
        self, library: bytes | None = None, environment: Mapping[str, str] = {}, *, forks: bool = False
    ) -> None:
        self._process = deno_process(SUPERVISOR)
        setup = {
            "library": library and b64encode(library).decode(),
            "scripts": [path.read_text(encoding="utf-8") for path in SCRIPTS],
            "env": {**ENVIRONMENT, **environment},
            "forks": forks,
        }
        self._process.tell(setup)

    def begin(self, order: Order) -> None:
        """Run an order without waiting for it. A failure shows at the next `run`."""
        self._process.tell(order.as_message() | {"silent": True})

    def run(self, order: Order) -> str:
        """Give the value of the code's last line, which must be text."""
        try:
            answer = self._process.ask(order.as_message(), LONGEST_START + order.patience)
            while "asks" in answer:
                reply = order.visit.reply(*answer["asks"]) if order.visit else {}
                answer = self._process.ask(reply, LONGEST_START + order.patience)
        except NoAnswerError:
            raise LostError("Deno stopped") from None
        if "broken" in answer:
            raise SetupError(f"Pyodide could not start: {answer['broken']}")
        if "lost" in answer:
            raise LostError(answer["lost"], answer["suspect"])
        return str(answer["text"])

    def close(self) -> None:
        self._process.close()
