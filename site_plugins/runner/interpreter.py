"""The pinned Pyodide, in a process that can reach neither the network nor the disk."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from typing import Literal

from ..bundle.processes import NoAnswerError
from ..bundle.toolchain import deno_process
from ..problems import SetupError

ENVIRONMENT = {"PYTHONHASHSEED": "0"}
"""The reader's Python gets it too, so that a set of words has one order everywhere."""

LONGEST_START = 300

Action = Literal["keep", "snapshot", "rewind", "apart"]
"""What becomes of the changes that some code makes.

keep: they stay. snapshot: they stay, and `apart` will start from them. rewind: Python's memory is put back
as it was, in a few milliseconds. apart: the code gets an interpreter, and files, of its own.
"""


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
        self._process = deno_process(Path(__file__).with_name("supervisor.js"))
        setup = {
            "library": library and b64encode(library).decode(),
            "sandbox": Path(__file__).with_name("sandbox.js").read_text(encoding="utf-8"),
            "env": {**ENVIRONMENT, **environment},
            "forks": forks,
        }
        self._process.tell(setup)

    def begin(self, code: str, patience: float, files: Mapping[str, bytes]) -> None:
        """Run code whose changes stay, without waiting for it. A failure shows at the next `run`."""
        self._process.tell(order("keep", code, patience, files) | {"silent": True})

    def run(self, action: Action, code: str, patience: float, files: Mapping[str, bytes] = {}) -> str:
        """Write the files, then give the value of the code's last line, which must be text."""
        try:
            answer = self._process.ask(order(action, code, patience, files), LONGEST_START + patience)
        except NoAnswerError:
            raise LostError("Deno stopped") from None
        if "broken" in answer:
            raise SetupError(f"Pyodide could not start: {answer['broken']}")
        if "lost" in answer:
            raise LostError(answer["lost"], answer["suspect"])
        return str(answer["text"])

    def close(self) -> None:
        self._process.close()


def order(action: Action, code: str, patience: float, files: Mapping[str, bytes]) -> dict[str, object]:
    encoded = {path: b64encode(content).decode() for path, content in files.items()}
    return {"action": action, "code": code, "patience": patience, "files": encoded}
