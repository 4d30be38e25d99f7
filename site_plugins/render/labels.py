"""The numbers of a page's statements and figures, and the labels by which text refers to them."""

from collections import Counter
from typing import NamedTuple

from ..problems import Place, Problems
from ..source.records import Option, Reference
from .language import Language

STATEMENTS = ("definition", "theorem", "proposition", "lemma", "corollary", "example", "remark", "proof")


class Label(NamedTuple):
    kind: str
    number: str
    anchor: str


class Labels(dict[str, Label]):
    """A page's labels by name. `prefix` is the chapter's part of each number, as in 3.1."""

    def __init__(self, prefix: str, problems: Problems) -> None:
        self.prefix, self._problems, self._counts = prefix, problems, Counter[str]()

    def number(self, kind: str, label: Option | None) -> str:
        """Give the next number of this kind, and keep it under the block's label if it has one."""
        self._counts[kind] += 1
        number = f"{self.prefix}{self._counts[kind]}"
        if label:
            self.add(label.value, Label(kind, number, label.value), label.place)
        return number

    def add(self, name: str, label: Label, place: Place) -> None:
        if name in self:
            self._problems.report(place, f"this page already has a label {name!r}; rename one of them")
        self.setdefault(name, label)


def cited(reference: Reference, label: Label, language: Language) -> str:
    """The text of a reference: 3.1 for ref, (3.1) for eqref, and « théorème 3.1 » for an empty link."""
    if reference.form != "link":
        return f"({label.number})" if reference.form == "eqref" else label.number
    return language.cited[label.kind].format(number=label.number)
