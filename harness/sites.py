"""Build and serve sites as an author does, from the command line."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from signal import SIG_DFL, SIGINT, signal
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).parents[1]
MKDOCS = [sys.executable, "-m", "mkdocs"]
QUIET = {"NO_MKDOCS_2_WARNING": "1", "NO_COLOR": "1"}
OPTIMISING = {"DENO_V8_FLAGS": "--wasm-tier-up"}
"""For the tests' long builds: see tests/conftest.py."""


def write_files(folder: Path, files: Mapping[str, str | bytes]) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def copy_course(folder: Path) -> Path:
    """This course, with a lesson_core of its own to edit."""
    for name in ("docs", "lesson_core"):
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "mkdocs.yml", folder)
    return folder


def try_build(folder: Path, *options: str, **environment: str) -> subprocess.CompletedProcess[str]:
    command, env = [*MKDOCS, "build", "--strict", *options], os.environ | QUIET | environment
    return subprocess.run(command, cwd=folder, env=env, capture_output=True, encoding="utf-8")


def build(folder: Path, site: Path | None = None, **environment: str) -> Path:
    site = site or folder / "site"
    result = try_build(folder, "--site-dir", str(site), **environment)
    if result.returncode:
        raise RuntimeError(result.stderr)
    return site


def fetch(url: str) -> bytes:
    with build_opener(ProxyHandler({})).open(url, timeout=60) as response:
        return bytes(response.read())


def page_once_it_holds(url: str, text: str, patience: float = 90) -> str:
    deadline = time.monotonic() + patience
    while time.monotonic() < deadline:
        with suppress(OSError):
            if text in (page := fetch(url).decode()):
                return page
        time.sleep(0.02)
    raise TimeoutError(f"{url} never held {text!r}")


@contextmanager
def serving(folder: Path) -> Iterator[str]:
    """`mkdocs serve`, whose messages go to serve.log. Yields its address."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with (folder / "serve.log").open("w") as log:
        command = [*MKDOCS, "serve", "--dev-addr", address]
        # A job in the background ignores Ctrl+C, and so would the server.
        obey = partial(signal, SIGINT, SIG_DFL)
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | QUIET, stdout=log, stderr=log, preexec_fn=obey
        )
        try:
            page_once_it_holds(f"http://{address}/", "</html>")
            yield f"http://{address}/"
        finally:
            process.send_signal(SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(10)
            process.kill()
