"""The libraries that a course's Python may import, beyond the standard one. The site hosts them."""

import io
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from functools import cached_property
from zipfile import ZipFile

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .cache import digest

MOST_BYTES = 30_000_000


class WheelError(Exception):
    """The text gives the cause, then the mend."""


def check_size(content: bytes, name: str) -> None:
    if len(content) > MOST_BYTES:
        raise WheelError(f"{name} passes {MOST_BYTES // 10**6} MB, too much for a reader; do without it")


@dataclass(eq=False)
class Wheel:
    """An archive for Pyodide's installer, which tells its format by the ending of the name `archive`.

    Its `target` is "site" for Python's path, or "dynlib" for a library that other wheels link to.
    """

    name: str
    version: str
    content: bytes = field(repr=False)
    needs: Collection[Requirement]
    archive: str = "wheel.zip"
    target: str = "site"

    @cached_property
    def file(self) -> str:
        """Its path under the site's assets, which changes with its content."""
        return f"wheels/{self.name}.{digest(self.content)}.zip"

    @property
    def modules(self) -> set[str]:
        with ZipFile(io.BytesIO(self.content)) as archive:
            paths = archive.namelist() if self.target == "site" else []
        return {re.split("[./]", path)[0] for path in paths if path.endswith((".py", ".pyc", ".so"))}

    @property
    def placing(self) -> dict[str, str]:
        """What `installWheel` must know, in browser/shared/engine.js."""
        return {"archive": self.archive, "target": self.target}


class Wheels:
    def __init__(self, wheels: Iterable[Wheel] = ()) -> None:
        self.by_name = {wheel.name: wheel for wheel in wheels}

    @property
    def files(self) -> list[str]:
        return sorted(wheel.file for wheel in self.by_name.values())

    @cached_property
    def by_module(self) -> dict[str, list[Wheel]]:
        """All that must be installed before each top-level module can be imported."""
        needed: dict[str, list[Wheel]] = {}
        for wheel in self.by_name.values():
            for module in sorted(wheel.modules):
                needed.setdefault(module, []).extend(self._after_its_needs(wheel, set()))
        return needed

    def _after_its_needs(self, wheel: Wheel, met: set[str]) -> list[Wheel]:
        """A compiled module links only once the libraries that it needs are there."""
        met.add(wheel.name)
        in_order = []
        for name in (canonicalize_name(need.name) for need in wheel.needs):
            if name in self.by_name and name not in met:
                in_order += self._after_its_needs(self.by_name[name], met)
        return [*in_order, wheel]

    def needed_by(self, modules: Iterable[str]) -> list[Wheel]:
        """The wheels of these top-level modules, in the order in which to install them."""
        wheels = (wheel for module in sorted(set(modules)) for wheel in self.by_module.get(module, []))
        return list(dict.fromkeys(wheels))
