"""Buttons, menus and fields inside a view, for controls that depend on what is drawn.

Each `sets` some of the figure's controls to a text. In it, the page fills in {old}, that control's present
text; {step}, the player's; {value}, what the reader typed; {x} and {y}, where she clicked.
"""

from collections.abc import Mapping

from .french import Number, write_decimal
from .language import numeral
from .markup import escape, prose
from .maths import rich
from .parts import Part

Sets = Mapping[str, object]
SELECTED = ' selected=""'


def setting(sets: Sets, prefix: str = "set") -> str:
    """The attributes that browser/figure/widgets.js reads."""
    if strays := [name for name in sets if not name.replace("_", "").isalnum()]:
        raise ValueError(f"sets: expected the name of a control, got {strays[0]!r}")
    return "".join(f' data-{prefix}-{name}="{escape(text)}"' for name, text in sets.items())


class Widget:
    def html(self) -> str:
        raise NotImplementedError


class Button(Widget):
    """With `pressed`, it is a switch."""

    def __init__(self, label: str, sets: Sets, *, pressed: bool | None = None) -> None:
        self.label, self.sets, self.pressed = label, sets, pressed

    def html(self) -> str:
        state = "" if self.pressed is None else f' aria-pressed="{str(self.pressed).lower()}"'
        return f'<button type="button"{state}{setting(self.sets)}>{rich(self.label)}</button>'


class Menu(Widget):
    """`options` maps each key to its label; the key that she picks is the {value}."""

    def __init__(self, label: str, options: Mapping[str, str], chosen: str, sets: Sets) -> None:
        self.label, self.options, self.chosen, self.sets = label, options, chosen, sets

    def html(self) -> str:
        options = "".join(
            f'<option value="{escape(key)}"{SELECTED * (key == self.chosen)}>{prose(label)}</option>'
            for key, label in self.options.items()
        )
        menu = f'<select aria-label="{prose(self.label)}"{setting(self.sets)}>{options}</select>'
        return f"<label><span>{rich(self.label)}</span>{menu}</label>"


class Field(Widget):
    """A number to type, between −`limit` and `limit`. The {value} has a decimal point."""

    def __init__(self, label: str, value: Number, sets: Sets, *, limit: Number = 1000) -> None:
        self.label, self.value, self.sets, self.limit = label, value, sets, limit

    def html(self) -> str:
        field = (
            f'<input type="text" class="lesson-field" value="{numeral(self.value, 3)}" '
            f'aria-label="{prose(self.label)}" data-most="{write_decimal(self.limit)}"{setting(self.sets)}/>'
        )
        return f"<label><span>{rich(self.label)}</span>{field}</label>"


class Toolbar(Part):
    """Widgets in a row, after a title. Paper and saved drawings leave it out."""

    def __init__(self, title: str, *widgets: Widget, is_wide: bool = False) -> None:
        self.title, self.widgets, self.is_wide = title, widgets, is_wide

    def html(self) -> str:
        inner = "".join(widget.html() for widget in self.widgets)
        named = (
            f' role="group" aria-label="{prose(self.title)}"><b>{rich(self.title)}</b>' if self.title else ">"
        )
        return f'<div class="lesson-toolbar"{named}{inner}</div>'

    def lines(self) -> list[str]:
        return []
