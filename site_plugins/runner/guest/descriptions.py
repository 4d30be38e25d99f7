"""A figure as plain data: all that a page needs to show it."""

import inspect
import sys
from typing import Any

from lesson_core.kit import (
    Cells,
    Changes,
    Checkbox,
    Choice,
    Figure,
    Hidden,
    Player,
    Slider,
    TextArea,
    View,
    numeral,
)
from lesson_core.kit.controls import Control
from lesson_core.kit.language import unbreakable, with_decimal_mark
from lesson_core.kit.maths import rich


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
        "code": inspect.getsource(sys.modules[figure.draw.__module__]),
    }


def describe_control(name: str, control: Control, value: Any) -> dict[str, Any]:
    described: dict[str, Any] = {"name": name, "label": text_of(control.label), "value": control.write(value)}
    described |= {"html": rich(control.label)}
    if isinstance(control, Cells):
        described |= {"kind": "cells", "levels": len(control.values)}
    if isinstance(control, Slider):
        low, high, step = map(control.write, (control.minimum, control.maximum, control.step))
        described |= {"kind": "slider", "low": low, "high": high, "step": step, "shown": numeral(value)}
    if isinstance(control, Player):
        described |= {"kind": "player", "speed": str(control.speed)}
        described |= {"restarts": bool(control.restarts), "seekable": bool(control.seekable)}
        described |= {"spares": " ".join(control.spares)}
    if isinstance(control, Checkbox):
        described |= {"kind": "checkbox"}
    if isinstance(control, Choice):
        options = {key: rich(label) for key, label in control.options.items()}
        described |= {"kind": "choice", "options": options}
    if isinstance(control, TextArea):
        described |= {"kind": "text", "limit": control.limit, "example": control.example}
        described |= {"selects": control.selects, "resets": control.resets}
    if isinstance(control, Hidden):
        role = "fleeting" if control.fleeting else "hides" if control.hides else "kept"
        described |= {"kind": "hidden", "pattern": control.pattern, "limit": control.limit, "role": role}
    if isinstance(control, Changes):
        described |= {"role": "changes", "follows": " ".join(control.follows)}
    return described


def text_of(label: object) -> str:
    return unbreakable(str(label))
