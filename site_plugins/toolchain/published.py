"""The files that a site publishes as they are. They are all that a page's Python can open."""

import posixpath
from base64 import b64encode
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from .cache import digest

Listing = dict[str, int | None]
"""What a folder holds: the size of each file, and None for each folder."""


class PublishedFile(NamedTuple):
    """`url` is from the site's root."""

    url: str
    size: int
    read: Callable[[], bytes]


class Published:
    """One build's files, by their path from docs/. It answers the questions of browser/shared/mount.js."""

    def __init__(self, files: Mapping[str, PublishedFile] = {}) -> None:
        # macOS may store é as two characters, where a program has one.
        self.files = {normalize("NFC", path): file for path, file in sorted(files.items())}
        self._hashes: dict[str, str] = {}

    @cached_property
    def folders(self) -> dict[str, Listing]:
        folders: dict[str, Listing] = {}
        for path, file in self.files.items():
            size: int | None = file.size
            while path:
                path, name = posixpath.split(path)
                folders.setdefault(path, {})[name], size = size, None
        return folders

    def reply(self, verb: str, path: str) -> Listing | str:
        """List a folder, or read a file, into base64."""
        if verb == "list":
            return self.folders.get(path, {})
        return b64encode(self.files[path].read()).decode() if path in self.files else ""

    def hash_of(self, question: str) -> str:
        """Hash the reply to a question such as "read data/a.csv"."""
        if question not in self._hashes:
            self._hashes[question] = digest(repr(self.reply(*question.split(" ", 1))).encode())
        return self._hashes[question]

    def still_holds(self, seen: Mapping[str, str]) -> bool:
        """Whether each of these questions would get the reply whose hash is given."""
        return all(self.hash_of(question) == known for question, known in seen.items())


class Visit:
    """A program's stay in a page's folder. `seen` has the hash of the reply to each question that it asked.

    To look for a file is to list its folder, so a file that was missed counts too.
    """

    def __init__(self, published: Published, folder: str) -> None:
        self.published, self.folder = published, folder
        self.seen: dict[str, str] = {}

    def reply(self, verb: str, path: str) -> Listing | str:
        self.seen[f"{verb} {path}"] = self.published.hash_of(f"{verb} {path}")
        return self.published.reply(verb, path)
