"""The user's cache. What is read from it has been verified, and any of it may be deleted at any time."""

import hashlib
import logging
import os
import re
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from uuid import uuid4

from platformdirs import user_cache_path

MOST_BYTES = 200_000_000
KEPT_SECONDS = 30 * 24 * 3600
IN_USE_SECONDS = 3600
KINDS = "answers compiled editor engine font npm packed partial script tools wheel".split()
"""LESSON_CACHE may name a folder that holds other things, so only these are ever written or deleted."""
OURS = re.compile(rf"(?:{'|'.join(KINDS)})-[0-9a-f]{{12,}}")

log = logging.getLogger("mkdocs.plugins.lesson")


def cache_folder() -> Path:
    return Path(os.environ.get("LESSON_CACHE") or user_cache_path("mkdocs-lesson")).resolve()


def entry_path(name: str) -> Path:
    """Where the entry of this name goes. A name that `prune` would pass over is refused."""
    if not OURS.fullmatch(name):
        raise ValueError(f"cache entry: expected one of KINDS, a hyphen and a hash, got {name!r}")
    return cache_folder() / name


def fingerprint(*contents: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(content).digest() for content in contents)).hexdigest()


def digest(*contents: bytes) -> str:
    """A short name that changes whenever the contents do."""
    return fingerprint(*contents)[:12]


def partial_entry() -> Path:
    """Where to write an entry before it is renamed into place, so that no build reads half of it."""
    cache_folder().mkdir(parents=True, exist_ok=True)
    return entry_path(f"partial-{uuid4().hex}")


def mark_used(entry: Path) -> None:
    with suppress(OSError):
        os.utime(entry)


def recall(name: str) -> bytes | None:
    """What `keep` stored under this name, unless it is gone or damaged."""
    try:
        seal, _, content = entry_path(name).read_bytes().partition(b"\n")
    except OSError:
        return None
    mark_used(entry_path(name))
    return content if seal == fingerprint(name.encode(), content).encode() else None


def keep(name: str, content: bytes) -> None:
    """A cache that cannot be written only makes the next build slower."""
    try:
        partial = partial_entry()
        try:
            partial.write_bytes(fingerprint(name.encode(), content).encode() + b"\n" + content)
            partial.replace(entry_path(name))
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        note_unwritable(cache_folder(), error.strerror)


@cache
def note_unwritable(folder: Path, cause: str) -> None:
    log.info(
        "Cannot write the cache in %s (%s), so builds will be slow. LESSON_CACHE moves it.", folder, cause
    )


def prune() -> None:
    """Drop what has not served for a month, then the oldest of the rest until it fits."""
    room = MOST_BYTES
    with suppress(OSError):  # The cache is read-only, or another build is pruning it.
        entries = [path for path in cache_folder().iterdir() if OURS.fullmatch(path.name)]
        for idle, entry in sorted((time.time() - path.stat().st_mtime, path) for path in entries):
            room -= size_of(entry)
            if idle > KEPT_SECONDS or (room < 0 and idle > IN_USE_SECONDS):
                remove(entry)


def size_of(entry: Path) -> int:
    return sum(path.lstat().st_size for path in (entry.rglob("*") if entry.is_dir() else [entry]))


def remove(entry: Path) -> None:
    if entry.is_dir():
        shutil.rmtree(entry, ignore_errors=True)
    else:
        entry.unlink(missing_ok=True)
