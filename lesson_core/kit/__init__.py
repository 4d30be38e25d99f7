"""What a figure is made of. A figure is a pure function from its controls to a View."""

from .canvas import Anchor, Drag, Point
from .colours import ColourScale, Tone
from .controls import Cells, Change, Changes, Checkbox, Choice, Control, Hidden, Player, Slider, TextArea
from .figure import Export, Figure, Mode, figure
from .french import Number, counted, factor, french, point, scientific, subscript, superscript
from .grids import Rows
from .hurry import Lagging
from .language import numeral
from .maths import Maths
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
    "Table",
    "TextArea",
    "Ticks",
    "Tone",
    "Toolbar",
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
