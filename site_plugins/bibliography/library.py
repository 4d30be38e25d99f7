"""A BibTeX file's entries, by key. It may be a whole Zotero library, so only the cited ones are read."""

import re
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from ..problems import Place, Problems, as_typed, place_in_config
from .works import Work, WorkError

MOST_BYTES = 30_000_000
START = re.compile(r"(?:^|(?<=\}))[ \t]*+@(?P<kind>\w++)\s*+[{(]\s*+(?P<key>[^\s,={}]*+)", re.MULTILINE)
COMMENT = re.compile(r"^[ \t]*+%.*", re.MULTILINE)
CROSSREF = re.compile(r"""\bcrossref\s*=\s*[{"]\s*([^\s{}"]+)""", re.IGNORECASE)


class Entry(NamedTuple):
    key: str
    text: str
    place: Place


class Library:
    """As in BibTeX, capitals do not count in a key. With no `text`, the file has had its own message."""

    def __init__(self, name: str, text: str | None, problems: Problems) -> None:
        self._name, self._is_readable, self._problems = name, text is not None, problems
        self._entries: dict[str, list[Entry]] = {}
        self._works: dict[str, Work | None] = {}
        self._strings = ""
        text, line = COMMENT.sub("", text or ""), 1
        starts = list(START.finditer(text))
        line += text.count("\n", 0, starts[0].start()) if starts else 0
        for start, end in zip(starts, [*(start.start() for start in starts[1:]), None], strict=False):
            entry = Entry(start["key"], text[start.start() : end], Place(name, line))
            line += entry.text.count("\n")
            if start["kind"].lower() == "string":
                self._strings += entry.text
            elif start["kind"].lower() not in ("comment", "preamble"):
                self._entries.setdefault(entry.key.lower(), []).append(entry)

    def __contains__(self, key: object) -> bool:
        return str(key).lower() in self._entries

    def cited_at(self, place: Place, key: str, problems: Problems) -> Work | None:
        """Find a work. An unknown key is among the page's `problems`, and a faulty entry among the file's."""
        if key in self:
            if key.lower() not in self._works:
                self._works[key.lower()] = self._read(*self._entries[key.lower()])
            return self._works[key.lower()]
        if self._is_readable:
            close = get_close_matches(key.lower(), self._entries, n=1)
            mend = f"did you mean {self._entries[close[0]][0].key!r}?" if close else "add it there"
            problems.report(place, f"{self._name} has no entry {key!r}; {mend}")
        return None

    def _read(self, entry: Entry, *twins: Entry) -> Work | None:
        from .entries import work_of  # Its libraries take a while to import.

        for twin in twins:
            cause = f"the key {twin.key!r} is also that of the entry at line {entry.place.line}"
            self._problems.report(twin.place, f"{cause}; rename or remove one of them")
        crossref = CROSSREF.search(entry.text)
        parents = self._entries.get(crossref[1].lower(), []) if crossref else []
        try:
            work = work_of(entry.key, entry.text, self._strings, parents[0].text if parents else "")
            if crossref and not (parents or work.year):  # DBLP's entries are whole without their parent.
                raise WorkError(f"this entry's crossref is {crossref[1]!r}, which is no key here; add it")
            return work
        except WorkError as error:
            self._problems.report(entry.place.down(error.lines), str(error))
            return None


def read_library(setting: str, config_file: Path, problems: Problems) -> Library | None:
    """Read the file that the plugin's `bibliography` names, if it names one."""
    if not setting:
        return None
    path = config_file.parent / setting.replace("\\", "/")
    name, text = as_typed(path, config_file.parent), None
    if not path.is_file():
        near = next(config_file.parent.glob("docs/**/*.bib"), None)
        mend = f"give its path from the folder of {config_file.name}"
        mend += f", such as `{as_typed(near, config_file.parent)}`" if near else ""
        problems.report(
            place_in_config(config_file, "bibliography", setting), f"there is no file {name}; {mend}"
        )
    elif path.stat().st_size > MOST_BYTES:
        mend = "export only the collection that the course cites"
        problems.report(Place(name, 0), f"this file passes {MOST_BYTES // 10**6} MB; {mend}")
    else:
        try:
            text = path.read_text(encoding="utf-8-sig")
        except UnicodeDecodeError as error:
            line = error.object.count(b"\n", 0, error.start) + 1
            problems.report(Place(name, line), "this file is not UTF-8; save it as UTF-8")
    return Library(name, text, problems)
