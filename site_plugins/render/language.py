"""The site's table of words. The tables are in the kit, since the reader's Python needs them too."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from ..toolchain.packages import Packages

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
    codes = (tag, tag.partition("-")[0].lower())
    return next((code for code in codes if f"{TABLES}/{code}.json" in packages.files), None)


def read_language(code: str, packages: Packages) -> Language:
    return Language(code, **json.loads(packages.files[f"{TABLES}/{code}.json"]))
