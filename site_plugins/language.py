"""The site's table of words. The tables are in the kit, since the reader's Python needs them too."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from .bundle.packages import Packages

TABLES = "lesson_core/kit/words"
FALLBACK = "en"


class Language(NamedTuple):
    code: str
    decimal_mark: str
    space_before: Mapping[str, str]
    space_after: Mapping[str, str]
    space_in_thousands: str
    python: Mapping[str, str]
    page: Mapping[str, str]
    cited: Mapping[str, str]
    scripts: Mapping[str, str]


def table_for(wanted: str, packages: Packages) -> str | None:
    """The code of the table that serves a language: fr for fr-CA."""
    tag = wanted.replace("_", "-")
    return next(
        (c for c in (tag, tag.partition("-")[0].lower()) if f"{TABLES}/{c}.json" in packages.files), None
    )


def read_language(code: str, packages: Packages) -> Language:
    table: dict[str, Any] = json.loads(packages.files[f"{TABLES}/{code}.json"])
    return Language(code, **table)
