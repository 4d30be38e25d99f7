"""Deno, and the pinned npm packages (Pyodide, MathJax, CodeMirror) that it fetches once into the cache.

A project is a folder with deno.json, deno.lock, and keep.txt, which lists the files that are of use.
The cache holds plain copies of those, so it can be moved by any means.
"""

import json
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from deno import find_deno_bin

from ..problems import SetupError
from .cache import cache_folder, digest, entry_path, fingerprint, log, mark_used, partial_entry, remove
from .processes import LineProcess
from .sources import text_bytes

TOOLS = Path(__file__).with_name("tools")
CHECKSUMS = "checksums.json"


def version(project: Path = TOOLS) -> str:
    return digest(text_bytes(project / "deno.lock"), text_bytes(project / "keep.txt"))


def installed(project: Path = TOOLS) -> Path:
    """The folder whose node_modules holds the project's packages, each file verified just now."""
    folder = entry_path(f"npm-{version(project)}")
    if not is_whole(folder):
        try:
            install(project, folder)
        except OSError as error:
            mend = "Make room there, or set LESSON_CACHE to a writable folder"
            raise SetupError(f"Cannot write the cache in {cache_folder()}: {error}. {mend}.") from None
    mark_used(folder)
    return folder


def is_whole(folder: Path) -> bool:
    try:
        checksums = json.loads((folder / CHECKSUMS).read_bytes())
        states = {name: (folder / name).stat() for name in checksums}
        return all(
            checksum_of(folder / name, state.st_mtime_ns, state.st_size) == checksums[name]
            for name, state in states.items()
        )
    except (OSError, ValueError):
        return False


@cache
def checksum_of(path: Path, modified: int, size: int) -> str:
    """A build asks for the packages several times, and hashes a file again only if it has changed."""
    return fingerprint(path.read_bytes())


def install(project: Path, folder: Path) -> None:
    partial = partial_entry()
    partial.mkdir()
    try:
        with TemporaryDirectory() as scratch:
            fetch(project, Path(scratch), "again: the cached copy is damaged" if folder.exists() else "once")
            patterns = (project / "keep.txt").read_text(encoding="utf-8").split()
            checksums = {}
            for path in (
                path for pattern in patterns for path in Path(scratch).glob(f"node_modules/{pattern}")
            ):
                name = path.relative_to(scratch).as_posix()
                (partial / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(path, partial / name)
                checksums[name] = fingerprint(path.read_bytes())
        (partial / CHECKSUMS).write_text(json.dumps(checksums), encoding="utf-8")
        if not is_whole(folder):  # A build beside this one may have been quicker.
            remove(folder)
            partial.rename(folder)
    finally:
        remove(partial)


def fetch(project: Path, scratch: Path, occasion: str) -> None:
    """Deno holds each download to the integrity hash in the lock file."""
    needed = ", ".join(json.loads((project / "deno.json").read_bytes())["imports"].values())
    log.info("Fetching %s into %s (%s)", needed, cache_folder(), occasion)
    for name in ("deno.json", "deno.lock"):
        shutil.copyfile(project / name, scratch / name)
    command = [find_deno_bin(), "install", "--frozen", "--quiet", "--node-modules-dir=auto"]
    environment = deno_environment(scratch / "downloads")
    result = subprocess.run(command, cwd=scratch, env=environment, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise SetupError(
            f"This build needs {needed}, and could not fetch them:\n{result.stderr.strip()}\n"
            "Connect to the network once, or set NPM_CONFIG_REGISTRY to an npm mirror, or copy the cache "
            f"folder of a machine that has built the site to {cache_folder()} (LESSON_CACHE moves it)."
        )


def deno_environment(deno_cache: Path) -> dict[str, str]:
    # The system's certificates too: school networks often sign traffic with their own.
    defaults = {"DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_UPDATE_CHECK": "1", "NO_COLOR": "1"}
    return defaults | dict(os.environ) | {"DENO_DIR": str(deno_cache)}


def deno_process(script: Path) -> LineProcess:
    """Runs a script in the packages' folder. It may read that folder, and has no other permission."""
    folder = installed()
    engine = entry_path(f"engine-{version()}")  # Where Deno keeps the scripts that it has compiled.
    mark_used(engine)
    options = ["--quiet", "--no-config", "--no-lock", "--no-remote", "--no-prompt"]
    options.append("--node-modules-dir=none")  # Or Deno lets it import from any folder of that name.
    command = [find_deno_bin(), "run", *options, "--allow-read=.", str(script.resolve())]
    return LineProcess(command, folder, deno_environment(engine))
