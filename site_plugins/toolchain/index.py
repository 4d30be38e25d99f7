"""Pinned wheels, from the author's package index. pip finds and verifies them, and the cache keeps them."""

import io
import os
import re
import subprocess
import sys
from email import message_from_bytes
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .cache import fingerprint, keep, log, recall
from .deno import version
from .distribution import by_name, lock
from .wheels import Wheel, WheelError, check_size
from .zips import reproducible_zip

OF_NO_USE = re.compile(r"(?:^|/)(?:tests|__pycache__)/|\.(?:a|c|h|pxd|pyi|pyx)$|^[^/]+\.data/scripts/")
# A 404 only means that this index does not have the package.
REFUSAL = re.compile(r"(?P<status>(?!404)[45]\d\d) (?:Client|Server) Error: (?P<reason>.*?) for url: http")
NO_ANSWER = re.compile(r"Could not fetch URL http\S+: (?!404)")


def from_index(requirement: str) -> Wheel:
    """Fetch the wheel of a requirement such as `numpy==2.6.0`."""
    entry = f"wheel-{fingerprint(version().encode(), requirement.encode())}"
    if not (content := recall(entry)):
        log.info("Fetching %s for the reader's Python (kept in the cache)", requirement)
        keep(entry, content := trimmed(download(requirement), requirement))
    with ZipFile(io.BytesIO(content)) as archive:
        path = next(path for path in archive.namelist() if re.fullmatch(r"[^/]+\.dist-info/METADATA", path))
        metadata = message_from_bytes(archive.read(path))
    needs = [need for need in map(Requirement, metadata.get_all("Requires-Dist", [])) if is_for_readers(need)]
    return Wheel(canonicalize_name(metadata["Name"]), metadata["Version"], content, needs)


def is_for_readers(need: Requirement) -> bool:
    """Whether it applies in the reader's Python, whatever Python builds the site."""
    python = lock()["info"]["python"]
    environment = {
        **dict.fromkeys(("python_full_version", "implementation_version"), python),
        "python_version": python.rpartition(".")[0],
        "sys_platform": "emscripten",
        "platform_system": "Emscripten",
        "platform_machine": "wasm32",
        "os_name": "posix",
        "extra": "",
    }
    return not need.marker or need.marker.evaluate(environment)


def download(requirement: str) -> bytes:
    """pip knows the author's index, and holds the file to the index's hash and to any that she gives."""
    info = lock()["info"]
    options = ["--no-deps", "--only-binary=:all:", "--no-input", "--disable-pip-version-check", "--quiet"]
    options += ["--python-version", info["python"], "--implementation", "cp"]
    options += [f"--platform={name}_{info['abi_version']}_wasm32" for name in ("pyemscripten", "pyodide")]
    with TemporaryDirectory() as scratch:
        (wanted := Path(scratch, "requirements.txt")).write_text(requirement, encoding="utf-8")
        journal = Path(scratch, "pip.log")  # Only there does pip say why an index gave it nothing.
        options += ["--log", str(journal), "--dest", scratch, "-r", str(wanted)]
        # Constraints are for the packages of this machine, and not for the reader's.
        environment = os.environ | {"PIP_CONSTRAINT": os.devnull}
        command = [sys.executable, "-m", "pip", "download", *options]
        result = subprocess.run(
            command, capture_output=True, encoding="utf-8", errors="replace", env=environment
        )
        if result.returncode:
            logged = journal.read_text(encoding="utf-8", errors="replace") if journal.exists() else ""
            raise WheelError(explain(requirement.split(" --")[0], result.stderr, logged))
        return next(Path(scratch).glob("*.whl")).read_bytes()


def explain(pin: str, said: str, logged: str) -> str:
    """The cause and the mend, from what pip has printed and logged."""
    if "DO NOT MATCH THE HASHES" in said:
        return f"the wheel of {pin} does not have the expected hash; check the hash, and the index"
    if refusal := REFUSAL.search(logged):
        mend = "check your access to it, or set PIP_INDEX_URL to a mirror"
        return f"the package index answered {refusal['status']} {refusal['reason']} for {pin}; {mend}"
    if re.search("Retrying|Could not fetch URL", said) or NO_ANSWER.search(logged):
        return f"the package index gave no answer for {pin}; connect once, or set PIP_INDEX_URL to a mirror"
    if not (offered := re.search(r"\(from versions: (.*)\)", said)):
        return f"pip could not fetch {pin}: {' '.join(said.strip().splitlines()[-1:])}; mend the requirement"
    cause = f"{pin} has no wheel that is pure Python or built for Pyodide"
    latest = ", ".join(offered[1].split(", ")[-3:])
    if (name := canonicalize_name(pin.partition("=")[0].strip())) in by_name():
        return f"{cause}; write `{name}` alone, for Pyodide's own {by_name()[name]['version']}"
    return f"{cause}; do without it" if latest == "none" else f"{cause}; the latest that do are {latest}"


def trimmed(wheel: bytes, requirement: str) -> bytes:
    """Leave out the tests, the stubs and the headers."""
    check_size(wheel, requirement)
    with ZipFile(io.BytesIO(wheel)) as archive:
        paths = [path for path in archive.namelist() if not (path.endswith("/") or OF_NO_USE.search(path))]
        return reproducible_zip(
            {re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", p): archive.read(p) for p in paths}
        )
