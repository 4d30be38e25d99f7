"""Pyodide's own packages. Its pinned lock file gives the version, the needs and the hash of each."""

import hashlib
import json
import os
import re
from functools import cache
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import quote
from urllib.request import urlopen

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .cache import keep, log, recall
from .deno import installed
from .wheels import MOST_BYTES, Wheel, WheelError, check_size

MIRROR = "LESSON_PYODIDE_PACKAGES"
HOME = "https://cdn.jsdelivr.net/pyodide/v{version}/full/"
PATIENCE = 60
"""Seconds without a byte."""


@cache
def pyodide_file(name: str) -> Any:
    return json.loads((installed() / "node_modules/pyodide" / name).read_bytes())


def lock() -> Any:
    return pyodide_file("pyodide-lock.json")


def by_name() -> dict[str, Any]:
    return {canonicalize_name(name): entry for name, entry in lock()["packages"].items()}


def provider_of(module: str) -> str:
    """Name the package that a top-level module comes from, as scikit-learn for sklearn; or nothing."""
    providers = [name for name, entry in by_name().items() if module in entry["imports"]]
    return min(providers, key=len, default="")


def with_needs(name: str) -> list[str]:
    """List a package, and all that it needs."""
    entries, names = by_name(), [name]
    for known in names:
        names += [need for need in map(canonicalize_name, entries[known]["depends"]) if need not in names]
    return names


def from_distribution(name: str) -> Wheel:
    """Fetch one package. It is published as it comes, since Pyodide has tested it so."""
    entry = by_name()[name]
    if not (content := recall(f"wheel-{entry['sha256']}")):
        keep(f"wheel-{entry['sha256']}", content := verified(entry["file_name"], entry["sha256"]))
    needs = [Requirement(need) for need in entry["depends"]]
    return Wheel(name, entry["version"], content, needs, entry["file_name"], entry["install_dir"])


def verified(file: str, sha256: str) -> bytes:
    version = pyodide_file("package.json")["version"]
    source = os.environ.get(MIRROR) or HOME.format(version=version)
    where = f"the mirror in {MIRROR}" if os.environ.get(MIRROR) else source  # Its address may hold a secret.
    log.info("Fetching %s from %s (kept in the cache)", file, where)
    mend = f"set {MIRROR} to an address or a folder that has the packages of Pyodide {version}"
    try:
        content = download(source, file)
    except (OSError, ValueError, HTTPException) as error:
        raise WheelError(
            f"{file} could not be fetched from {where} ({error}); try again, or {mend}"
        ) from None
    check_size(content, file)
    if hashlib.sha256(content).hexdigest() != sha256:
        cause = f"{file} from {where} is cut short or altered: its hash is not that of Pyodide's lock file"
        raise WheelError(f"{cause}; try again, or {mend}")
    return content


def download(source: str, file: str) -> bytes:
    is_address = re.match("(?:https?|file)://", source)
    address = source.rstrip("/") if is_address else Path(source).absolute().as_uri()
    with urlopen(f"{address}/{quote(file)}", timeout=PATIENCE) as response:
        return bytes(response.read(MOST_BYTES + 1))
