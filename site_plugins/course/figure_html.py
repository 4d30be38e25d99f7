"""A figure as the page first shows it: already drawn, with its controls, its tools and its code."""

import inspect
import json
import sys
from itertools import groupby
from typing import Any

from pygments.lexers.python import PythonLexer
from pygments.token import Comment, Keyword, Number, String

from lesson_core.kit import Figure, View
from lesson_core.kit.markup import escape, prose

from .controls_html import control_html

# Four kinds of token are enough to read by, and keep the page light.
COLOURS = {Keyword: "k", String: "s", Number: "m", Comment: "c"}
MANY_SLIDERS = 10


def figure_html(figure: Figure, source: str, values: dict[str, Any], view: View, key: str) -> list[str]:
    code = inspect.getsource(sys.modules[figure.draw.__module__])
    drawn = view.render(figure.settings(values))
    controls = "".join(
        control_html(name, figure.controls[name], value, key) for name, value in values.items()
    )
    presets = "".join(
        f'<button type="button" data-preset="{escape(json.dumps(figure.write(chosen)))}">'
        f"{prose(label)}</button>"
        for label, state in figure.presets.items()
        for chosen in [{name: figure.read_one(name, text) for name, text in state.items()}]
    )
    presets = (
        presets and f'<div class="lesson-buttons lesson-presets"><span>Essayez\u00a0:</span>{presets}</div>'
    )
    files = {f"{figure.name}.svg": "Télécharger en SVG"} | {e.filename: e.label for e in figure.exports}
    downloads = "".join(
        f'<button type="button" data-file="{escape(name)}">{prose(label)}</button>'
        for name, label in files.items()
    )
    key, compact = escape(key), " compact" * (len(values) > MANY_SLIDERS)
    opening = (
        f'<lesson-figure name="{escape(figure.name)}" id="figure-{key}" data-key="{key}" '
        f'data-source="{escape(source)}" data-state="static"><figure>'
        f'<form autocomplete="off" novalidate data-search-exclude>'
        f'<p class="lesson-title">{prose(figure.title)}</p>'
        f'<div class="lesson-drawing">{drawn["drawing"]}</div>'
        '<div class="lesson-panel"><p class="lesson-status" hidden><span></span><progress max="1" '
        'aria-label="Chargement de Python"></progress></p>'
        '<div class="lesson-alert" role="alert"></div>'
        f'<div class="lesson-controls{compact}" role="group" '
        f'aria-label="Réglages\u00a0: {prose(figure.title)}">'
        f"{controls}{presets}</div></div>"
        f'<div class="lesson-readouts">{drawn["readouts"]}</div>'
        '<noscript><p class="lesson-fixed">Sans JavaScript, cette figure reste fixe.</p></noscript>'
        '<p class="lesson-summary" role="status"></p>'
        '<div class="lesson-tools"><button type="button" data-tool="reset">Réinitialiser</button>'
        f'<button type="button" data-tool="link">Copier le lien</button>{downloads}'
        f'<details class="lesson-code"><summary>Voir le code</summary><div class="highlight">'
        f'<pre tabindex="0" role="group" aria-label="Code Python de la figure">'
        f"{highlighted(code)}</pre></div></details>"
        '</div><div class="lesson-receipt" role="status"></div></form><figcaption>'
    )
    return [opening, "</figcaption></figure></lesson-figure>"]


def highlighted(code: str) -> str:
    def colour_of(token: tuple[Any, str]) -> str:
        return next((name for family, name in COLOURS.items() if token[0] in family), "")

    pieces = []
    for colour, tokens in groupby(PythonLexer().get_tokens(code), colour_of):
        text = "".join(text for _, text in tokens)
        pieces.append(f'<span class="{colour}">{escape(text)}</span>' if colour else escape(text))
    return "".join(pieces)
