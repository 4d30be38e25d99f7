"""Help a program that asks for a file by the wrong name."""

import os
import re
from difflib import get_close_matches

PUBLISHED = "/docs"
"""Where the site's files are, in the browser's Python."""
MOST_SUGGESTIONS = 3


def missing_path(error: FileNotFoundError) -> str:
    """numpy and pandas leave the error's own field empty, and give the path in their sentence."""
    return str(
        error.filename or re.sub(r"^File (.*) does not exist$|^(.*) not found\.$", r"\1\2", str(error))
    )


def nearest_files(error: FileNotFoundError) -> list[str]:
    """List the files whose name is closest to the missing one's, by their path from the present folder."""
    by_name: dict[str, list[str]] = {}
    for folder, _, names in os.walk(PUBLISHED):
        for name in names:
            by_name.setdefault(name.lower(), []).append(os.path.relpath(f"{folder}/{name}"))
    wanted = re.split(r"[/\\]", missing_path(error))[-1].lower()
    names = (
        [wanted] if wanted in by_name else get_close_matches(wanted, by_name, MOST_SUGGESTIONS, cutoff=0.7)
    )
    return [path for name in names for path in sorted(by_name[name], key=len)][:MOST_SUGGESTIONS]
