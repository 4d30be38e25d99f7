"""What a page says of another, which can be settled only once all the pages are read."""

import posixpath
import re
from html import escape
from typing import NamedTuple
from urllib.parse import quote, unquote, urljoin

from ..problems import Problems, suggestion
from ..render.labels import Label, Labels, cited
from ..render.templates import Templates
from ..runner.figures import Shown, follow
from ..source.records import Link, Reference
from .finished import Origin

LINK_ATTRIBUTE = "data-lesson-link"
WAITING = re.compile(rf'\x02later([0-9]+)\x03|<a ([^<>]*?){LINK_ATTRIBUTE}="([0-9]+)" ([^<>]*)>')


class Referable(NamedTuple):
    """A page, as its references and those of others see it. Its parts fill up as it is converted."""

    origin: Origin
    labels: Labels
    figures: dict[str, Shown]
    problems: Problems


class CrossReferences:
    """`pages` is by file."""

    def __init__(self, templates: Templates) -> None:
        self._templates = templates
        self.pages: dict[str, Referable] = {}
        self._waiting: list[tuple[Referable, Link | Reference]] = []

    def clear(self) -> None:
        self.pages.clear()
        self._waiting.clear()

    def html(self, reference: Reference, label: Label, page_url: str = "") -> str:
        """What stands in the text for a reference to this label."""
        text = cited(reference, label, self._templates.language)
        if reference.form == "link":  # The author's own link is around it.
            return escape(text)
        return self._templates.render("reference", text=text, href=f"{page_url}#{quote(label.anchor)}")

    def number_for(self, page: Referable, record: Link | Reference) -> int:
        self._waiting.append((page, record))
        return len(self._waiting) - 1

    def stand_in(self, page: Referable, reference: Reference) -> str:
        return f"\x02later{self.number_for(page, reference)}\x03"

    def settle(self) -> None:
        """Report what leads nowhere."""
        for page, record in self._waiting:
            if isinstance(record, Link):
                self._fragment(page, record)
            else:
                self._target(page, record)

    def fill(self, html: str, base_url: str) -> str:
        def settled(found: re.Match[str]) -> str:
            page, record = self._waiting[int(found[1] or found[3])]
            if isinstance(record, Reference):
                return self._reference(page, record, base_url)
            fragment = escape(self._fragment(page, record))
            attributes = re.sub(r'(href="[^"#]*#)[^"]*', lambda href: href[1] + fragment, found[2] + found[4])
            return f"<a {attributes}>"

        return WAITING.sub(settled, html) if self._waiting else html

    def _page_at(self, address: str, page: Referable) -> Referable | None:
        """By its file, as MkDocs has it, or by its address on the site."""
        file = posixpath.normpath(posixpath.join(posixpath.dirname(page.origin.file), unquote(address)))
        url = unquote(urljoin("/" + page.origin.url, address)).strip("/")
        by_url = (other for other in self.pages.values() if unquote(other.origin.url).strip("/") == url)
        return self.pages.get(file) or next(by_url, None)

    def _fragment(self, page: Referable, link: Link) -> str:
        target = self._page_at(link.page, page)
        followed = target and follow(link, target.figures, page.problems)
        return followed or link.typed

    def _target(self, page: Referable, reference: Reference) -> Referable | None:
        name = unquote(reference.label)
        if reference.form == "link":
            target = self._page_at(reference.page, page) if reference.page else page
            if target and name not in target.labels:
                page.problems.doubt(
                    reference.place, f"this link has no text, and {name!r} is no label of its page"
                )
            return target if target and name in target.labels else None
        holders = [other for other in self.pages.values() if name in other.labels]
        if len(holders) > 1:
            files = " and ".join(other.origin.file for other in holders[:2])
            page.problems.report(reference.place, f"{files} both have a label {name!r}; rename one of them")
        elif not holders:
            known = {known for other in self.pages.values() for known in other.labels}
            page.problems.report(
                reference.place,
                f"no numbered formula or block has the label {name!r}; {suggestion(name, known)}",
            )
        return holders[0] if holders else None

    def _reference(self, page: Referable, reference: Reference, base_url: str) -> str:
        if not (target := self._target(page, reference)):
            return escape(reference.typed)
        label = target.labels[unquote(reference.label)]
        return self.html(reference, label, base_url + target.origin.url)
