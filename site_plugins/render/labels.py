"""The numbers of a page's statements and figures, and the labels by which text refers to them."""

from collections import Counter
from typing import NamedTuple

from ..language import Language
from ..problems import Place, Problems
from ..source.records import Option, Reference


class Label(NamedTuple):
    kind: str
    number: str
    anchor: str


class Labels(dict[str, Label]):
    """Each kind is counted apart. `prefix` is the chapter's, as in 3.1."""

    def __init__(self, prefix: str, problems: Problems) -> None:
        self.prefix, self._problems, self._counts = prefix, problems, Counter[str]()

    def number(self, kind: str, label: Option | None) -> str:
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
    """As in LaTeX, ref gives the number and eqref brackets it. A link with no text names what it leads to."""
    if reference.form != "link":
        return f"({label.number})" if reference.form == "eqref" else label.number
    return language.cited[label.kind].format(number=label.number)
