"""A figure: a name, controls, and a pure function from the controls' values to a View."""

import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from .controls import Checkbox, Choice, Control, Slider, TextArea
from .language import word
from .view import View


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

    def __call__(self, **values: Any) -> View:
        """The view for these values, the other controls being at their defaults."""
        view = self.draw(**{name: control.default for name, control in self.controls.items()} | values)
        if not isinstance(view, View):
            raise TypeError(f"figure {self.name!r}: expected its function to return a View, got {view!r}")
        for name in (name for plot in view.plots for name in plot.drag if name):
            if not isinstance(self.controls.get(name), Slider):
                raise ValueError(f"drag: expected the name of one of the figure's sliders, got {name!r}")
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
        return word("separator").join(filter(None, described))


def figure(
    name: str,
    title: str,
    controls: Mapping[str, Control] = {},
    *,
    presets: Mapping[str, Mapping[str, object]] = {},
    exports: tuple[Export, ...] = (),
) -> Callable[[Callable[..., View]], Figure]:
    """Make a function a figure, which Markdown shows with `/// figure | name`."""
    if not re.fullmatch(r"[\w-]+", name):
        raise ValueError(f"figure name: expected letters, digits, _ and -, got {name!r}")
    for key, control in controls.items():
        if not isinstance(control, Slider | Checkbox | Choice | TextArea):
            raise TypeError(f"control {key!r}: expected a Slider or another control, got {control!r}")

    def decorate(draw: Callable[..., View]) -> Figure:
        texts = {label: {key: str(value) for key, value in state.items()} for label, state in presets.items()}
        result = Figure(name, title, draw, dict(controls), texts, tuple(exports))
        for preset in texts.values():
            result.read(preset)
        return result

    return decorate
