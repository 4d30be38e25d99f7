"""Deno, and the pinned npm packages (Pyodide, MathJax) that it fetches once into the user's cache."""

import hashlib
import json
import logging
import os
import shutil
import subprocess
from pathlib import Path

from deno import find_deno_bin
from platformdirs import user_cache_path

from .problems import SetupError

TOOLS = Path(__file__).with_name("tools")
log = logging.getLogger("mkdocs.plugins.lesson")


def cache_folder() -> Path:
    return Path(os.environ.get("LESSON_CACHE") or user_cache_path("mkdocs-lesson")).resolve()


def digest(*contents: bytes) -> str:
    """A short name that changes whenever the contents do."""
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()[:12]


def deno_environment() -> dict[str, str]:
    # The system's certificates too: school networks often sign traffic with their own.
    defaults = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    return defaults | dict(os.environ) | {"DENO_DIR": str(cache_folder() / "deno")}


def installed(project: Path = TOOLS) -> Path:
    """A cached copy of a Deno project's folder, with the packages of its lock file in node_modules."""
    files = sorted(path for path in project.iterdir() if path.is_file())
    folder = cache_folder() / f"tools-{digest(*(path.read_bytes() for path in files))}"
    if (folder / "complete").exists():
        return folder
    needed = ", ".join(json.loads((project / "deno.json").read_bytes())["imports"].values())
    log.info("Fetching %s into %s (once)", needed, cache_folder())
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for path in files:
            shutil.copyfile(path, folder / path.name)
    except OSError as error:
        raise SetupError(f"Cannot write the cache: {error}. Set LESSON_CACHE to a writable folder.") from None
    command = [find_deno_bin(), "install", "--frozen", "--quiet", "--node-modules-dir=auto"]
    result = subprocess.run(
        command, cwd=folder, env=deno_environment(), capture_output=True, encoding="utf-8"
    )
    if result.returncode:
        raise SetupError(
            f"The first build needs {needed}, and could not fetch them:\n{result.stderr.strip()}\n"
            "Connect to the network once, or set NPM_CONFIG_REGISTRY to an npm mirror, or copy the cache "
            f"folder of a machine that has built the site to {cache_folder()} (LESSON_CACHE moves it)."
        )
    (folder / "complete").touch()
    return folder


def deno_run(script: str, *arguments: str, writes: Path | None = None) -> list[str]:
    """The command that runs one of tools/*.js, with no access to the network."""
    folder = installed()
    options = ["--quiet", "--cached-only", "--no-lock", "--node-modules-dir=manual", "--no-prompt"]
    options += [
        "--allow-read",
        "--allow-env",
        "--allow-sys",
        *([f"--allow-write={writes}"] if writes else []),
    ]
    return [
        find_deno_bin(),
        "run",
        *options,
        f"--config={folder / 'deno.json'}",
        str(folder / script),
        *arguments,
    ]
