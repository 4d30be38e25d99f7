"""A figure: a name, controls, and a pure function from the controls' values to a View."""

import re
from collections.abc import Callable, Mapping, Sequence
from types import ModuleType
from typing import Any, Literal, NamedTuple

from ..words import word
from .colours import one_of
from .controls import KINDS, Cells, Control, Player, Slider
from .view import View

Mode = Literal["live", "film", "still", "board"]


class Export(NamedTuple):
    """A download button. `write` takes the same arguments as the figure and returns the file's text."""

    label: str
    filename: str
    write: Callable[..., str]


class Figure(NamedTuple):
    name: str
    title: str
    draw: Callable[..., View]
    controls: Mapping[str, Control]
    presets: Mapping[str, Mapping[str, str]]
    exports: tuple[Export, ...]
    mode: Mode = "live"
    groups: Mapping[str, Sequence[str]] = {}
    sources: Sequence[ModuleType] = ()

    def __call__(self, **values: Any) -> View:
        """The view for these values, the other controls being at their defaults."""
        view = self.draw(**{name: control.default for name, control in self.controls.items()} | values)
        if not isinstance(view, View):
            raise TypeError(f"figure {self.name!r}: expected its function to return a View, got {view!r}")
        for name in (name for plot in view.plots for name in sorted(plot.sliders)):
            if not isinstance(self.controls.get(name), Slider):
                raise ValueError(f"drag: expected the name of one of the figure's sliders, got {name!r}")
        painted = {name: shape for plot in view.plots for name, shape in plot.painted.items()}
        grids = {name: control.shape for name, control in self.controls.items() if isinstance(control, Cells)}
        if painted != grids:
            raise ValueError(f"paints: expected each Cells control to be drawn, as {grids}, got {painted}")
        return view

    def read_one(self, name: str, text: str, *, setting: bool = False) -> Any:
        """A `setting` is a value that an author gives as the page's own."""
        if name not in self.controls:
            known = ", ".join(self.controls) or "none"
            raise ValueError(f"figure {self.name!r} has no control {name!r}; its controls are {known}")
        control = self.controls[name]
        try:
            return control.read_setting(text) if setting else control.read(text)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None

    def read(self, state: Mapping[str, str]) -> dict[str, Any]:
        """A value for every control, from the texts in `state` and the defaults."""
        defaults = {name: control.default for name, control in self.controls.items()}
        return defaults | {name: self.read_one(name, text) for name, text in state.items()}

    def write(self, values: Mapping[str, Any]) -> dict[str, str]:
        return {name: self.controls[name].write(value) for name, value in values.items()}

    def settings(self, values: Mapping[str, Any]) -> str:
        """The controls' values as one line."""
        described = (self.controls[name].describe(value) for name, value in values.items())
        first, *others = list(filter(None, described)) or [""]
        for other in others:  # With +, which keeps their mathematics.
            first = first + word("separator") + other
        return first


def figure(
    name: str,
    title: str,
    controls: Mapping[str, Control] = {},
    *,
    presets: Mapping[str, Mapping[str, object]] = {},
    exports: tuple[Export, ...] = (),
    mode: Mode = "live",
    groups: Mapping[str, Sequence[str]] = {},
    sources: Sequence[ModuleType] = (),
) -> Callable[[Callable[..., View]], Figure]:
    """Make a function a figure, which Markdown shows with `/// figure | name`.

    A "film" has one Player, and plays by itself from what the build drew. A "still" is a plain picture.
    A "board" has its controls above its plots. The controls in `groups` come later, folded under each title.
    The reader can unfold its code: that of the modules in `sources`, then that of its own.
    """
    kinds = [type(control) for control in controls.values()]
    if one_of(Mode, mode) in ("film", "still") and kinds != ([Player] if mode == "film" else []):
        raise ValueError(f"figure {name!r}: a film has one Player and no other control, and a still has none")
    if not re.fullmatch(r"[\w-]+", name):
        raise ValueError(f"figure name: expected letters, digits, _ and -, got {name!r}")
    for key, control in controls.items():
        if not isinstance(control, KINDS):
            known = ", ".join(kind.__name__ for kind in KINDS)
            raise TypeError(f"control {key!r}: expected a {known}, or a subclass of one, got {control!r}")

    if strays := [key for keys in groups.values() for key in keys if key not in controls]:
        raise ValueError(f"groups: expected the names of the figure's controls, got {strays[0]!r}")

    def decorate(draw: Callable[..., View]) -> Figure:
        texts = {
            label: {key: as_text(controls.get(key), value) for key, value in state.items()}
            for label, state in presets.items()
        }
        result = Figure(
            name, title, draw, dict(controls), texts, tuple(exports), mode, dict(groups), tuple(sources)
        )
        for preset in texts.values():
            result.read(preset)
        return result

    return decorate


def as_text(control: Control | None, value: Any) -> str:
    return control.write(value) if isinstance(control, Cells) and not isinstance(value, str) else str(value)
