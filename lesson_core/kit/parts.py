"""The written parts of a view. Each gives its HTML, and its plain lines for a saved SVG."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property

from ..words import word
from .french import Number, french, scientific
from .language import with_decimal_mark
from .markup import classes, escape, prose
from .maths import rich

Entry = str | Number


def written(cell: Entry) -> str:
    if not isinstance(cell, int | float | Fraction):
        return cell if isinstance(cell, str) else str(cell)
    decimals = french(cell)
    return with_decimal_mark(scientific(cell) if decimals == "0" else decimals)


class Part:
    is_wide = False
    """Where there is room, a wide part goes under the plots, and the others beside them."""

    def html(self) -> str:
        raise NotImplementedError

    def lines(self) -> list[str]:
        raise NotImplementedError


class Readout(Part):
    """A named value, shown as `<output name=…>`, with an optional remark beside it."""

    def __init__(self, name: str, label: str, value: Entry, remark: str = "") -> None:
        self.name, self.label, self.value = name, label, written(value)
        self.remark = "(" + written(remark) + ")" if remark else ""

    def html(self) -> str:
        # An output is a live region; the figure's one summary speaks instead of them all at once.
        return (
            f'<div class="lesson-readout"><span>{rich(self.label)}</span> '
            f'<output name="{escape(self.name)}" aria-live="off">{rich(self.value)}</output> '
            f"<small>{rich(self.remark)}</small></div>"
        )

    def lines(self) -> list[str]:
        return [word("labelled", label=self.label, value=f"{self.value} {self.remark}").strip()]


class Note(Part):
    """A sentence; a `warning` stands out."""

    def __init__(self, text: str, *, warning: bool = False) -> None:
        self.text, self.warning = text, warning

    def html(self) -> str:
        return f'<p class="{classes("lesson-note", warning=self.warning)}">{rich(self.text)}</p>'

    def lines(self) -> list[str]:
        return [self.text]


class Lines(Part):
    """A calculation written out, one line a step."""

    is_wide = True

    def __init__(self, steps: Iterable[str]) -> None:
        self.steps = [steps] if isinstance(steps, str) else list(steps)

    def html(self) -> str:
        return f'<div class="lesson-lines">{"".join(f"<p>{rich(step)}</p>" for step in self.steps)}</div>'

    def lines(self) -> list[str]:
        return self.steps


class Table(Part):
    """Rows under a header; the first cell names its row. The rows whose index is in `marked` stand out."""

    def __init__(
        self, title: str, header: Sequence[str], rows: Iterable[Sequence[Entry]], marked: Iterable[int] = ()
    ) -> None:
        self.title, self.header, self.marked = title, header, set(marked)
        self.is_wide = len(header) > 3
        self.rows = [[written(cell) for cell in row] for row in rows]

    def html(self) -> str:
        head = "".join(f'<th scope="col">{rich(cell)}</th>' for cell in self.header)
        body = "".join(
            f'<tr class="{classes(marked=index in self.marked)}"><th scope="row">{rich(name)}</th>'
            + "".join(f"<td>{rich(cell)}</td>" for cell in cells)
            + "</tr>"
            for index, (name, *cells) in enumerate(self.rows)
        )
        return (
            f'<div class="lesson-table" tabindex="0" role="group" aria-label="{prose(self.title)}">'
            f'<table class="lesson-grid"><caption>{rich(self.title)}</caption>'
            f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table></div>"
        )

    def lines(self) -> list[str]:
        return [self.title, *(" | ".join(row) for row in (self.header, *self.rows))]


class Matrices(Part):
    """Named matrices side by side, each in its brackets."""

    is_wide = True

    def __init__(self, title: str, matrices: Mapping[str, Iterable[Iterable[Entry]]]) -> None:
        self.title = title
        self.matrices = {name: [[written(c) for c in row] for row in rows] for name, rows in matrices.items()}

    def html(self) -> str:
        boxes = "".join(
            f'<div><span>{rich(name)}\u00a0=</span><table class="lesson-matrix"><tbody>'
            + "".join("<tr>" + "".join(f"<td>{rich(cell)}</td>" for cell in row) + "</tr>" for row in rows)
            + "</tbody></table></div>"
            for name, rows in self.matrices.items()
        )
        return f'<div class="lesson-matrices"><p>{rich(self.title)}</p>{boxes}</div>'

    def lines(self) -> list[str]:
        def inline(rows: list[list[str]]) -> str:
            return ", ".join("[" + word("separator").join(row) + "]" for row in rows)

        return [self.title, *(f"{name} = {inline(rows)}" for name, rows in self.matrices.items())]


class Folded(Part):
    """Other parts, under a title that the reader unfolds."""

    is_wide = True

    def __init__(self, title: str, *parts: Part) -> None:
        self.title, self.parts = title, parts

    def html(self) -> str:
        return self._html

    @cached_property
    def _html(self) -> str:
        inner = "".join(part.html() for part in self.parts)
        summary = f"<summary>{rich(self.title)}</summary>"
        return f'<details class="lesson-folded">{summary}<div>{inner}</div></details>'

    def lines(self) -> list[str]:
        return [line for part in self.parts for line in part.lines()]
