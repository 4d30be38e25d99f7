"""What a figure is made of. A figure is a pure function from its controls to a View."""

from .canvas import Anchor, Drag, Point
from .colours import ColourScale, Tone
from .controls import (
    Cells,
    Change,
    Changes,
    Checkbox,
    Choice,
    Control,
    Hidden,
    Player,
    Slider,
    TextArea,
    TextLine,
)
from .figure import Export, Figure, Mode, figure
from .french import Number, counted, factor, french, point, scientific, subscript, superscript
from .grids import Rows
from .hurry import Lagging, in_a_hurry
from .language import numeral
from .maths import Maths
from .pad import Pad, Strokes
from .parts import Folded, Lines, Matrices, Note, Part, Readout, Table
from .plot import Plot, Shape, Stroke
from .scale import Ticks
from .view import View, show
from .widgets import Button, Field, Menu, Sets, Toolbar

__all__ = [
    "Anchor",
    "Button",
    "Cells",
    "Change",
    "Changes",
    "Checkbox",
    "Choice",
    "ColourScale",
    "Control",
    "Drag",
    "Export",
    "Field",
    "Figure",
    "Folded",
    "Hidden",
    "Lagging",
    "Lines",
    "Maths",
    "Matrices",
    "Menu",
    "Mode",
    "Note",
    "Number",
    "Pad",
    "Part",
    "Player",
    "Plot",
    "Point",
    "Readout",
    "Rows",
    "Sets",
    "Shape",
    "Slider",
    "Stroke",
    "Strokes",
    "Table",
    "TextArea",
    "TextLine",
    "Ticks",
    "Tone",
    "Toolbar",
    "View",
    "counted",
    "factor",
    "figure",
    "french",
    "in_a_hurry",
    "numeral",
    "point",
    "scientific",
    "show",
    "subscript",
    "superscript",
]
