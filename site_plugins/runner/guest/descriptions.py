"""A figure as plain data: all that a page needs to show it."""

import inspect
import sys
from typing import Any

from lesson_core.kit import Control, Figure, View
from lesson_core.kit.language import with_decimal_mark
from lesson_core.kit.maths import rich
from lesson_core.words import unbreakable


def describe_figure(figure: Figure, values: dict[str, Any], view: View) -> dict[str, Any]:
    presets = {
        label: figure.write({name: figure.read_one(name, text) for name, text in state.items()})
        for label, state in figure.presets.items()
    }
    return {
        "name": figure.name,
        "title": text_of(figure.title),
        "title_html": rich(figure.title),
        "mode": figure.mode,
        "groups": {text_of(title): list(names) for title, names in figure.groups.items()},
        "decimal_mark": with_decimal_mark(","),
        "view": view.render(figure.settings(values)),
        "controls": [describe_control(name, figure.controls[name], value) for name, value in values.items()],
        "presets": {text_of(label): state for label, state in presets.items()},
        "exports": {export.filename: text_of(export.label) for export in figure.exports},
        "code": "\n\n".join(map(inspect.getsource, [*figure.sources, sys.modules[figure.draw.__module__]])),
    }


def describe_control(name: str, control: Control, value: Any) -> dict[str, Any]:
    label = {"label": text_of(control.label), "html": rich(control.label)}
    return {"name": name, **label, "value": control.write(value), **control.form(value)}


def text_of(label: object) -> str:
    """Give a label as plain text, without its mathematics' markup."""
    return unbreakable(str(label))
