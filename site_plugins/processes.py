"""A helper program that stays up between rebuilds and answers one line of JSON with another."""

import json
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from threading import Timer
from typing import Any


class NoAnswerError(Exception):
    """The helper stopped, or was stopped for taking too long. The next question starts a new one."""


class LineProcess:
    def __init__(self, command: Sequence[str], env: Mapping[str, str] | None = None) -> None:
        self._command, self._env = command, env
        self._process: subprocess.Popen[bytes] | None = None

    def ask(self, question: object, patience: float) -> Any:
        if self._process is None:
            pipe = subprocess.PIPE
            self._process = subprocess.Popen(self._command, stdin=pipe, stdout=pipe, env=self._env)
        process = self._process
        assert process.stdin and process.stdout
        timer = Timer(patience, process.kill)
        timer.start()
        try:
            with suppress(OSError):
                process.stdin.write(json.dumps(question).encode() + b"\n")
                process.stdin.flush()
            line = process.stdout.readline()
        finally:
            timer.cancel()
        if not line:
            self.close()
            raise NoAnswerError
        return json.loads(line)

    def close(self) -> None:
        if self._process:
            self._process.kill()
            with suppress(OSError):
                self._process.communicate()
            self._process = None
