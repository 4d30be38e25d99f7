"""A control reads its value from text (a page, a link, a block) and writes it back.

`read` decides what a control takes, for the build and for the reader's worker. Before that, the page's
script drops from a link any value that `write` would not have spelt so.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ..words import word
from .french import Number, write_decimal
from .grids import shape_of
from .language import numeral
from .maths import rich
from .numerals import read_number

YES, NO = ("1", "true", "yes", "on", "oui", "vrai"), ("0", "false", "no", "off", "non", "faux")
MOST_POSITIONS = 250
"""A control with more has no frames: drawing them all would hold up the build."""
FIRST_STEPS = 20
"""How much of a run that cannot seek is drawn at build time: enough to watch while Python loads."""


class Control:
    """What all controls have in common. To make your own, extend one of the kinds below, and not this."""

    label: str
    default: Any

    def read(self, text: str) -> Any:
        """The value that the figure's function receives; ValueError if the control cannot take it."""
        raise NotImplementedError

    def read_setting(self, text: str) -> Any:
        """The same, for a value that an author gives as the page's own."""
        return self.read(text)

    def write(self, value: Any) -> str:
        return str(value)

    def describe(self, value: Any) -> str:
        """Label and value, for where the control itself is not shown: paper, a saved SVG."""
        return ""

    def form(self, value: Any) -> dict[str, Any]:
        """What the page needs to show it: its `kind`, which picks its markup and script, and its limits."""
        raise NotImplementedError

    def positions(self) -> list[str]:
        """The values at which the build draws the figure, so that a first move need not wait for Python."""
        return []


class Slider(Control):
    """An exact number on a grid: an int if the whole grid is integers, else a Fraction."""

    def __init__(
        self,
        label: str,
        minimum: Number | str,
        maximum: Number | str,
        step: Number | str = 1,
        default: Number | str | None = None,
    ) -> None:
        self.label = label
        self.minimum, self.maximum, self.step = (
            read_number(bound if isinstance(bound, str) else write_decimal(bound))
            for bound in (minimum, maximum, step)
        )
        if self.step <= 0 or self.minimum >= self.maximum or (self.maximum - self.minimum) % self.step:
            raise ValueError(
                f"slider {label!r}: expected minimum < maximum, a whole number of steps apart, "
                f"got {minimum} to {maximum} in steps of {step}"
            )
        if any(read_number(write_decimal(bound)) != bound for bound in (self.minimum, self.step)):
            raise ValueError(
                f"slider {label!r}: expected decimals, got a start of {minimum} and a step of {step}"
            )
        start = self.minimum if default is None else default
        self.default = self.read(start if isinstance(start, str) else write_decimal(start))

    def read(self, text: str) -> Fraction | int:
        value = read_number(text)
        low, high, step = self.minimum, self.maximum, self.step
        if not low <= value <= high:
            raise ValueError(
                f"{text} is out of range; use a value from {self.write(low)} to {self.write(high)}"
            )
        if beyond := (value - low) % step:
            around = f"{self.write(value - beyond)} or {self.write(value - beyond + step)}"
            raise ValueError(f"{text} is off the step of {self.write(step)}; use {around}")
        return int(value) if low.denominator == step.denominator == 1 else value

    def write(self, value: Number) -> str:
        return write_decimal(value)

    def describe(self, value: Number) -> str:
        return self.label + f"\u00a0=\u00a0{numeral(value)}"

    def form(self, value: Number) -> dict[str, Any]:
        low, high, step = map(self.write, (self.minimum, self.maximum, self.step))
        return {"kind": "slider", "low": low, "high": high, "step": step, "shown": numeral(value)}

    def positions(self) -> list[str]:
        count = int((self.maximum - self.minimum) / self.step) + 1
        ranks = range(count) if count <= MOST_POSITIONS else ()
        return [self.write(self.minimum + rank * self.step) for rank in ranks]


class Player(Slider):
    """A step counter with play, pause, step and rewind buttons. The figure stays a function of the step.

    `speed` is the most steps a second. With `restarts`, moving another control goes back to step 0.
    Without `seekable` there is no track, and a link's step is replayed: for steps too slow to jump over.
    The controls that it `spares` do not restart it.
    """

    def __init__(
        self,
        label: str,
        maximum: int,
        *,
        speed: float,
        restarts: bool = True,
        seekable: bool = True,
        spares: Sequence[str] = (),
    ) -> None:
        super().__init__(label, 0, maximum)
        self.speed, self.restarts, self.seekable = speed, restarts, seekable
        self.spares = tuple(spares)

    def read_setting(self, text: str) -> Fraction | int:
        if not self.seekable:
            raise ValueError("this counter always starts at 0; remove it")
        return self.read(text)

    def form(self, value: Number) -> dict[str, Any]:
        return super().form(value) | {
            "kind": "player",
            "speed": str(self.speed),
            "restarts": bool(self.restarts),
            "seekable": bool(self.seekable),
            "spares": " ".join(self.spares),
        }

    def positions(self) -> list[str]:
        if self.seekable:
            return super().positions()
        return [self.write(step) for step in range(min(FIRST_STEPS, int(self.maximum)) + 1)]


class Checkbox(Control):
    def __init__(self, label: str, default: bool = False) -> None:
        self.label, self.default = label, default

    def read(self, text: str) -> bool:
        typed = text.strip().lower()
        if typed not in YES + NO:
            raise ValueError(f"{text!r} is neither true nor false; use one of these (or oui, non, 1, 0)")
        return typed in YES

    def write(self, value: bool) -> str:
        return "1" if value else "0"

    def describe(self, value: bool) -> str:
        return word("labelled", label=self.label, value=word("yes" if value else "no"))

    def form(self, value: bool) -> dict[str, Any]:
        return {"kind": "checkbox"}

    def positions(self) -> list[str]:
        return ["0", "1"]


class Choice(Control):
    """One key among `options`, which maps each key to its label. The first is the default."""

    def __init__(self, label: str, options: Mapping[str, str], default: str | None = None) -> None:
        if not (isinstance(options, Mapping) and all(isinstance(key, str) for key in options)):
            raise TypeError(f'choice {label!r}: expected text keys, as in {{"1": "un"}}, got {options!r}')
        self.label, self.options = label, dict(options)
        self.default = self.read(next(iter(options), "") if default is None else default)

    def read(self, text: str) -> str:
        for key in (text, text.replace(",", ".")):
            if key in self.options:
                return key
        raise ValueError(f"{text!r} is not a choice; use one of {', '.join(self.options)}")

    def describe(self, value: str) -> str:
        return word("labelled", label=self.label, value=self.options[value])

    def form(self, value: str) -> dict[str, Any]:
        return {"kind": "choice", "options": {key: rich(label) for key, label in self.options.items()}}

    def positions(self) -> list[str]:
        return list(self.options) if len(self.options) <= MOST_POSITIONS else []


class Cells(Control):
    """A grid that the reader clicks or paints, where a plot draws it with `cells(…, paints=name)`.

    A click takes a cell to the next of the `values`. In a link, each cell is one digit: its value's rank.
    """

    def __init__(
        self, label: str, default: Sequence[Sequence[Number]], values: Sequence[Number] = (0, 1)
    ) -> None:
        self.label, self.values, self.shape = label, tuple(values), shape_of(default)
        if not 2 <= len(set(values)) == len(values) <= 10:
            raise ValueError(f"cells {label!r}: expected 2 to 10 different values, got {values}")
        self.default = self.read(self.write(default))

    def read(self, text: str) -> tuple[tuple[Number, ...], ...]:
        (height, width), digits = self.shape, "0123456789"[: len(self.values)]
        if len(text) != height * width or not set(text) <= set(digits):
            raise ValueError(
                f"expected {height * width} digits from 0 to {digits[-1]}, row after row, got {text!r}"
            )
        cells = [self.values[int(digit)] for digit in text]
        return tuple(tuple(cells[start : start + width]) for start in range(0, len(cells), width))

    def write(self, value: Sequence[Sequence[Number]]) -> str:
        if strays := [cell for row in value for cell in row if cell not in self.values]:
            raise ValueError(f"cells {self.label!r}: expected values among {self.values}, got {strays[0]!r}")
        return "".join(str(self.values.index(cell)) for row in value for cell in row)

    def form(self, value: object) -> dict[str, Any]:
        return {"kind": "cells", "levels": len(self.values)}


class TextArea(Control):
    """Text that the reader types, pastes or opens from a file. Doing so sets the controls in `selects`.

    It also sets those in `resets`, which may change afterwards while the text stays in use.
    """

    def __init__(
        self,
        label: str,
        *,
        limit: int,
        example: str = "",
        selects: Mapping[str, str] = {},
        resets: Mapping[str, str] = {},
    ) -> None:
        self.label, self.limit, self.example, self.selects = label, limit, example, dict(selects)
        self.default, self.resets = "", dict(resets)

    def read(self, text: str) -> str:
        if len(text) > self.limit:
            raise ValueError(f"expected at most {self.limit} characters, got {len(text)}")
        return text

    def form(self, value: str) -> dict[str, Any]:
        effects = {"selects": self.selects, "resets": self.resets}
        return {"kind": "text", "limit": self.limit, "example": self.example, **effects}


class TextLine(Control):
    """One line that the reader types. The figure follows each key, so it gets unfinished texts too."""

    def __init__(self, label: str, default: str = "", *, limit: int) -> None:
        self.label, self.limit = label, limit
        self.default = self.read(default)

    def read(self, text: str) -> str:
        if len(text) > self.limit or "\n" in text:
            raise ValueError(f"expected one line of at most {self.limit} characters, got {text[:40]!r}")
        return text

    def describe(self, value: str) -> str:
        return word("labelled", label=self.label, value=value)

    def form(self, value: str) -> dict[str, Any]:
        return {"kind": "line", "limit": self.limit}


class Hidden(Control):
    """A text that only the view's widgets set. Python and the page both hold it to `pattern`.

    Links and her browser keep it, unless it is `fleeting`. If it `hides`, it lists controls not to show.
    """

    def __init__(
        self, pattern: str, *, limit: int = 1000, fleeting: bool = False, hides: bool = False
    ) -> None:
        self.label, self.pattern, self.limit, self.fleeting, self.hides = "", pattern, limit, fleeting, hides
        self.default = self.read("")

    def read(self, text: str) -> Any:
        if len(text) > self.limit or (text and not re.fullmatch(self.pattern, text, re.ASCII)):
            raise ValueError(
                f"expected at most {self.limit} characters like {self.pattern}, got {text[:40]!r}"
            )
        return text

    def form(self, value: Any) -> dict[str, Any]:
        role = "fleeting" if self.fleeting else "hides" if self.hides else "kept"
        return {"kind": "hidden", "pattern": self.pattern, "limit": self.limit, "role": role}


class Change(NamedTuple):
    step: int
    name: str
    value: Fraction


class Changes(Hidden):
    """What the reader did during a Player's run, so that a link replays it: "12:rate:0.1;30:w5:-2;".

    Moving a control that it `follows` adds the value that this control had until then. Widgets add the rest.
    """

    def __init__(self, follows: Sequence[str] = ()) -> None:
        super().__init__(r"(\d{1,6}:[\w.]{1,20}:-?\d{1,9}(\.\d{1,20})?(e-\d{1,3})?;)+", limit=20_000)
        self.follows = tuple(follows)

    def read(self, text: str) -> tuple[Change, ...]:
        entries = (entry.split(":") for entry in super().read(text).split(";")[:-1])
        return tuple(Change(int(step), name, read_number(value)) for step, name, value in entries)

    def write(self, value: Sequence[Change]) -> str:
        return "".join(f"{step}:{name}:{write_decimal(number)};" for step, name, number in value)

    def form(self, value: Sequence[Change]) -> dict[str, Any]:
        return super().form(value) | {"role": "changes", "follows": " ".join(self.follows)}


KINDS = (Slider, Player, Checkbox, Choice, Cells, TextArea, TextLine, Hidden)
"""Those that a page knows how to show. An author's own control extends one of them."""
