"""A page's citations and its list of references, by author and year."""

from collections.abc import Iterable, Sequence
from html import escape
from itertools import groupby
from string import ascii_lowercase
from unicodedata import normalize
from urllib.parse import quote

from ..bibliography.works import Work
from .filling import Filling
from .templates import Templates

MOST_LISTED = 20
"""Authors of one work, in the list. Some papers have hundreds."""


class PageReferences:
    """The works that one page cites. Two of the same authors and year become 2023a and 2023b."""

    def __init__(self, works: Iterable[Work], templates: Templates) -> None:
        self._templates, self._words = templates, templates.language.cited
        self._works = sorted({work.key: work for work in works}.values(), key=self._rank)
        self._years: dict[str, str] = {}
        for (_, year), alike in groupby(self._works, lambda work: (self._author(work), work.year)):
            keys = [work.key for work in alike]
            for rank, key in enumerate(keys):
                letter = ascii_lowercase[rank % 26] * (1 + rank // 26) if len(keys) > 1 else ""
                self._years[key] = year + letter if year else f"{self._words['no_date']} {letter}".strip()

    @property
    def anchors(self) -> set[str]:
        return {anchor_of(work) for work in self._works}

    def filling(self, work: Work, form: str) -> Filling:
        """What stands in the text for a citation of this form."""
        author, year = self._author(work), self._years[work.key]
        if form in ("author", "unseen"):
            return Filling(escape(author), author) if form == "author" else Filling()
        text = year if form == "year" else f"{author}, {year}"
        href = f"#{quote(anchor_of(work))}"
        return Filling(self._templates.render("citation", text=text, href=href, title=work.title), text)

    @property
    def html(self) -> str:
        listed = [(anchor_of(work), self._authors(work), self._years[work.key], work) for work in self._works]
        return self._templates.render("references", listed=listed)

    def _rank(self, work: Work) -> tuple[str, ...]:
        """É goes with E, as in a dictionary."""
        texts = (self._author(work), work.year, work.title)
        return tuple(normalize("NFKD", text).casefold() for text in texts)

    def _author(self, work: Work) -> str:
        """As the text cites it: one or two names, or the first « et al. »."""
        names = [person.family for person in work.people] or [work.title]
        if len(names) > 2 or work.has_others:
            return self._words["and_others"].format(names=names[0])
        return self._enumerated(names)

    def _authors(self, work: Work) -> str:
        names = [", ".join(filter(None, person)) for person in work.people]
        if len(names) > MOST_LISTED or work.has_others:
            return self._words["and_others"].format(names=", ".join(names[:MOST_LISTED]))
        return self._enumerated(names)

    def _enumerated(self, names: Sequence[str]) -> str:
        if len(names) < 2:
            return "".join(names)
        return self._words["and"].format(names=", ".join(names[:-1]), last=names[-1])


def anchor_of(work: Work) -> str:
    return f"ref-{work.key}"
