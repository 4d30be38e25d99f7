"""The wheels that cells may import: found and verified by pip, then kept in the cache and self-hosted."""

import io
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Sequence
from email import message_from_bytes
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from ..problems import Place, Problems
from .cache import digest, fingerprint, keep, log, recall
from .compiler import reproducible_zip
from .packages import imports_of
from .toolchain import installed, version

MOST_BYTES = 30_000_000
OF_NO_USE = re.compile(r"(?:^|/)(?:tests|__pycache__)/|\.(?:a|c|h|pxd|pyi|pyx)$|^[^/]+\.data/scripts/")
PINNED = re.compile(r"(?P<pin>[\w.-]+ *== *[\w.!+-]+)(?: +--hash=sha256:[0-9a-f]{64})*")


class WheelError(Exception):
    """The text gives the cause, then the mend."""


class Wheel:
    """Its files, less tests, stubs and headers, as a zip to unpack on Python's path."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        with ZipFile(io.BytesIO(content)) as archive:
            paths = archive.namelist()
            metadata = next(path for path in paths if re.fullmatch(r"[^/]+\.dist-info/METADATA", path))
            self._metadata = message_from_bytes(archive.read(metadata))
        self.name, self.version = canonicalize_name(self._metadata["Name"]), self._metadata["Version"]
        self.file = f"wheels/{self.name}.{digest(content)}.zip"
        self.modules = {re.split("[./]", path)[0] for path in paths if path.endswith((".py", ".so"))}

    @cached_property
    def needs(self) -> list[Requirement]:
        """In the reader's Python, not in the one that builds."""
        python = pyodide_info()["python"]
        environment = {
            **dict.fromkeys(("python_full_version", "implementation_version"), python),
            "python_version": python.rpartition(".")[0],
            "sys_platform": "emscripten",
            "platform_system": "Emscripten",
            "platform_machine": "wasm32",
            "os_name": "posix",
            "extra": "",
        }
        needs = map(Requirement, self._metadata.get_all("Requires-Dist", []))
        return [need for need in needs if not need.marker or need.marker.evaluate(environment)]


class Wheels:
    def __init__(self, wheels: Iterable[Wheel] = ()) -> None:
        self.by_name = {wheel.name: wheel for wheel in wheels}

    @cached_property
    def by_module(self) -> dict[str, list[Wheel]]:
        """All that must be installed before each module can be imported."""
        needed: dict[str, list[Wheel]] = {}
        for wheel in self.by_name.values():
            for module in sorted(wheel.modules):
                needed.setdefault(module, []).extend(self._with_needs(wheel))
        return needed

    def _with_needs(self, first: Wheel) -> list[Wheel]:
        found = [first]
        for wheel in found:
            others = (self.by_name.get(canonicalize_name(need.name)) for need in wheel.needs)
            found += [other for other in dict.fromkeys(others) if other and other not in found]
        return found[::-1]

    def for_programs(self, programs: Iterable[str]) -> list[Wheel]:
        modules = (found.module.partition(".")[0] for program in programs for found in imports_of(program))
        return list(dict.fromkeys(wheel for module in modules for wheel in self.by_module.get(module, [])))


def read_requirements(requirements: Sequence[str], config_file: Path, problems: Problems) -> Wheels:
    places = {}
    for requirement in requirements:
        text = config_file.read_text(encoding="utf-8-sig")
        start = text.find(requirement.strip(), max(0, text.find("requirements:")))
        place = Place(config_file.name, text.count("\n", 0, max(0, start)) + 1)
        try:
            places[Wheel(fetched(requirement.strip()))] = place
        except WheelError as error:
            problems.report(place, str(error))
    wheels = Wheels(places)
    for wheel, place in places.items():
        if wheels.by_name[wheel.name] is not wheel:
            problems.report(place, f"{wheel.name} is required twice; keep one")
        for need in wheel.needs:
            other = wheels.by_name.get(canonicalize_name(need.name))
            if not (other and need.specifier.contains(other.version, prereleases=True)):
                mend = f"pin such a version in `requirements`, as `{need.name}==…`"
                problems.report(place, f"{wheel.name} needs {need.name}{need.specifier}; {mend}")
    return wheels


def pyodide_info() -> Any:
    return json.loads((installed() / "node_modules/pyodide/pyodide-lock.json").read_bytes())["info"]


def fetched(requirement: str) -> bytes:
    if not PINNED.fullmatch(requirement):
        name = re.split(r"[^\w.-]", requirement)[0] or "numpy"
        raise WheelError(
            f"the requirement {requirement!r} is not one pinned package; write `{name}==VERSION`"
        )
    entry = f"wheel-{fingerprint(version().encode(), requirement.encode())}"
    if not (content := recall(entry)):
        log.info("Fetching %s for the cells (kept in the cache)", requirement)
        keep(entry, content := trimmed(download(requirement), requirement))
    return content


def download(requirement: str) -> bytes:
    """pip knows the author's index, and holds the file to the index's hash and to any that she gives."""
    info = pyodide_info()
    options = ["--no-deps", "--only-binary=:all:", "--no-input", "--disable-pip-version-check", "--quiet"]
    options += ["--python-version", info["python"], "--implementation", "cp"]
    options += [f"--platform={name}_{info['abi_version']}_wasm32" for name in ("pyemscripten", "pyodide")]
    with TemporaryDirectory() as scratch:
        (wanted := Path(scratch, "requirements.txt")).write_text(requirement, encoding="utf-8")
        command = [sys.executable, "-m", "pip", "download", *options, "--dest", scratch, "-r", str(wanted)]
        result = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
        if result.returncode:
            raise WheelError(explain(requirement.split(" --")[0], result.stderr))
        return next(Path(scratch).glob("*.whl")).read_bytes()


def explain(pin: str, said: str) -> str:
    if "DO NOT MATCH THE HASHES" in said:
        return f"the wheel of {pin} does not have the expected hash; check the hash, and the index"
    if re.search("Retrying|Could not fetch URL", said):
        return f"the package index gave no answer for {pin}; connect once, or set PIP_INDEX_URL to a mirror"
    if not (offered := re.search(r"\(from versions: (.*)\)", said)):
        return f"pip could not fetch {pin}: {' '.join(said.strip().splitlines()[-1:])}; mend the requirement"
    cause = f"{pin} has no wheel that is pure Python or built for Pyodide"
    latest = ", ".join(offered[1].split(", ")[-3:])
    return f"{cause}; do without it" if latest == "none" else f"{cause}; the latest that do are {latest}"


def trimmed(wheel: bytes, requirement: str) -> bytes:
    if len(wheel) > MOST_BYTES:
        raise WheelError(
            f"{requirement} passes {MOST_BYTES // 10**6} MB, too much for a reader; do without it"
        )
    with ZipFile(io.BytesIO(wheel)) as archive:
        paths = [path for path in archive.namelist() if not (path.endswith("/") or OF_NO_USE.search(path))]
        return reproducible_zip(
            {re.sub(r"^[^/]+\.data/(pure|plat)lib/", "", p): archive.read(p) for p in paths}
        )
