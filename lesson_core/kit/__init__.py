"""What a figure is made of. A figure is a pure function from its controls to a View."""

from .canvas import Anchor, Drag, Point
from .colours import ColourScale, Tone
from .controls import Cells, Checkbox, Choice, Control, Player, Slider, TextArea
from .figure import Export, Figure, Mode, figure
from .french import Number, counted, factor, french, point, scientific, subscript, superscript
from .grids import Rows
from .language import numeral
from .maths import Maths
from .parts import Folded, Lines, Matrices, Note, Part, Readout, Table
from .plot import Plot, Shape, Stroke
from .scale import Ticks
from .view import View, show

__all__ = [
    "Anchor",
    "Cells",
    "Checkbox",
    "Choice",
    "ColourScale",
    "Control",
    "Drag",
    "Export",
    "Figure",
    "Folded",
    "Lines",
    "Maths",
    "Matrices",
    "Mode",
    "Note",
    "Number",
    "Part",
    "Player",
    "Plot",
    "Point",
    "Readout",
    "Rows",
    "Shape",
    "Slider",
    "Stroke",
    "Table",
    "TextArea",
    "Ticks",
    "Tone",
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
