"""A helper program that stays up between rebuilds and answers one line of JSON with another."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Timer
from typing import Any

from ..problems import SetupError

LONGEST_QUOTE = 500


class NoAnswerError(Exception):
    """The helper stopped, or was stopped for taking too long."""


class LineProcess:
    def __init__(self, command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> None:
        pipe, self._name = subprocess.PIPE, Path(command[-1]).name
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, cwd=folder, env=environment)

    def tell(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # It has stopped, which the next answer will show.
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def ask(self, question: object, patience: float) -> Any:
        assert self._process.stdout
        timer = Timer(patience, self._process.kill)
        timer.start()
        try:
            self.tell(question)
            line = self._process.stdout.readline()
        finally:
            timer.cancel()
        if not line.endswith(b"\n"):
            raise NoAnswerError
        try:
            return json.loads(line)
        except ValueError:
            self.close()
            said = line.decode(errors="replace").strip()[:LONGEST_QUOTE]
            raise SetupError(
                f"The build's helper {self._name} gave no answer that can be read. It said: {said}\n"
                "Delete the cache folder and build again; if it says the same, report it with these lines."
            ) from None

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError, ValueError):  # It may have been closed already.
            self._process.communicate()
