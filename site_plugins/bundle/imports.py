"""Which imports the reader's Python cannot satisfy."""

import sys
from collections.abc import Sequence

from ..problems import Place, Problem
from ..toolchain.compiler import Compiled
from ..toolchain.packages import Import
from ..toolchain.requirements import how_to_import


def unavailable(imports: Sequence[tuple[Place, Import]], library: Compiled) -> list[Problem]:
    return [
        Problem(place, explain(found.module, reason))
        for place, found in imports
        if not found.optional and (reason := library.failures.get((found.module, found.name)))
    ]


def explain(module: str, reason: str) -> str:
    if module.partition(".")[0] in sys.stdlib_module_names:
        return f"the browser's Python cannot import {module} ({reason}); do without it"
    return f"the browser's Python cannot import {module}; {how_to_import(module)}"
