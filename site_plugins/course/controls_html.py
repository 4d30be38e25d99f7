"""Each control as native inputs. They are written once, and never redrawn."""

import json
from typing import Any

from lesson_core.kit import Checkbox, Choice, Player, Slider, TextArea, french
from lesson_core.kit.controls import Control
from lesson_core.kit.markup import escape, prose


def control_html(name: str, control: Control, value: Any, key: str) -> str:
    name, key = escape(name), escape(f"figure-{key}-{name}")
    match control:
        case Player():
            return player(name, control, value, key)
        case Slider():
            return f'<div class="lesson-slider">{slider(name, control, value, key)}</div>'
        case Checkbox():
            box = f'<input type="checkbox" name="{name}"{" checked" * value}>'
            return f'<label class="lesson-checkbox">{box} {prose(control.label)}</label>'
        case Choice():
            return choice(name, control, value, key)
        case TextArea():
            return text_area(name, control, value, key)
    raise TypeError(f"control {name!r}: expected a Slider, a Checkbox or another control, got {control!r}")


def slider(name: str, control: Slider, value: Any, key: str) -> str:
    low, high, step = map(control.write, (control.minimum, control.maximum, control.step))
    # The numeric keypads of phones have no minus sign.
    keypad = "text" if control.minimum < 0 else "decimal"
    return (
        f'<label for="{key}">{prose(control.label)}</label>'
        f'<input type="range" id="{key}" name="{name}" min="{low}" max="{high}" step="{step}" '
        f'value="{control.write(value)}" aria-valuetext="{french(value)}">'
        f'<input type="text" class="lesson-field" data-for="{name}" inputmode="{keypad}" '
        f'value="{french(value)}" aria-label="{prose(control.label)}, valeur">'
    )


def player(name: str, control: Player, value: int, key: str) -> str:
    actions = {"rewind": "Début", "back": "Reculer", "play": "Lecture", "step": "Avancer"}
    buttons = "".join(
        f'<button type="button" data-play="{a}">{label}</button>' for a, label in actions.items()
    )
    counter = f'<div class="lesson-slider">{slider(name, control, value, key)}</div>'
    if not control.seekable:
        counter = (
            f'<input type="hidden" name="{name}" max="{control.maximum}" value="{value}">'
            f'<p class="lesson-counter">{prose(control.label)} <b data-for="{name}">{value}</b></p>'
        )
    return (
        f'<div class="lesson-player" data-name="{name}" data-speed="{control.speed}"'
        f'{" data-restarts" * control.restarts}><div class="lesson-buttons">{buttons}</div>{counter}</div>'
    )


def choice(name: str, control: Choice, value: str, key: str) -> str:
    options = "".join(
        f'<label><input type="radio" name="{name}" value="{escape(option)}"{" checked" * (option == value)}>'
        f"{prose(label)}</label>"
        for option, label in control.options.items()
    )
    return (
        f'<div class="lesson-choice" role="radiogroup" aria-labelledby="{key}">'
        f'<span id="{key}">{prose(control.label)}</span><div>{options}</div></div>'
    )


def text_area(name: str, control: TextArea, value: str, key: str) -> str:
    return (
        f'<div class="lesson-text"><label for="{key}">{prose(control.label)}</label>'
        f'<textarea id="{key}" name="{name}" rows="3" spellcheck="false" data-limit="{control.limit}" '
        f'data-selects="{escape(json.dumps(control.selects))}" placeholder="{escape(control.example)}">'
        f"{escape(value)}</textarea>"
        '<label class="lesson-file">Ouvrir un fichier…'
        '<input type="file" accept=".csv,.tsv,.txt,text/*"></label></div>'
    )
