"""Zip archives whose bytes depend on their files alone."""

import io
from collections.abc import Mapping
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from .cache import fingerprint, keep, recall
from .sources import text_bytes

UNIX, READABLE_BY_ALL = 3, 0o644 << 16


def reproducible_zip(files: Mapping[str, bytes], onto: bytes = b"") -> bytes:
    """Zip the files, sorted, with no date and no trace of the system. They may go `onto` another archive."""
    buffer = io.BytesIO(onto)
    with ZipFile(buffer, "a") as archive:
        for name in sorted(files):
            entry = ZipInfo(name)
            entry.create_system, entry.external_attr = UNIX, READABLE_BY_ALL
            archive.writestr(entry, files[name], ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()


def packed(files: Mapping[str, bytes], onto: bytes = b"") -> bytes:
    """Give the same archive from the cache, since compressing would take a second of every build."""
    recipe, names = text_bytes(Path(__file__)), repr(list(files)).encode()
    name = f"packed-{fingerprint(recipe, onto, names, *files.values())}"
    if not (archive := recall(name)):
        keep(name, archive := reproducible_zip(files, onto))
    return archive


def unpacked(archive: bytes) -> dict[str, bytes]:
    with ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}
