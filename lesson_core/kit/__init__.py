"""What a figure is made of. A figure is a pure function from its controls to a View."""

from .controls import Checkbox, Choice, Player, Slider, TextArea
from .figure import Export, Figure, figure
from .french import counted, factor, french, point, scientific, subscript, superscript
from .language import numeral
from .parts import Lines, Matrices, Note, Readout, Table
from .plot import Plot
from .view import View, show

__all__ = [
    "Checkbox",
    "Choice",
    "Export",
    "Figure",
    "Lines",
    "Matrices",
    "Note",
    "Player",
    "Plot",
    "Readout",
    "Slider",
    "Table",
    "TextArea",
    "View",
    "counted",
    "factor",
    "figure",
    "french",
    "numeral",
    "point",
    "scientific",
    "show",
    "subscript",
    "superscript",
]
