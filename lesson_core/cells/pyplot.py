"""matplotlib's backend, named in MPLBACKEND: figures go among what a cell prints.

Only matplotlib imports this module, so lesson_core needs no more than the standard library.
"""

import sys

from matplotlib import pyplot
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from .display import display


class FigureManager(FigureManagerBase):
    def show(self) -> None:
        """Show this figure and close it, so that the next plot starts a new one. A setup shows nothing."""
        if hasattr(sys.stdout, "show"):
            display(self.canvas.figure)
        pyplot.close(self.num)

    @classmethod
    def pyplot_show(cls, *, block: bool | None = None) -> None:
        for number in pyplot.get_fignums():
            pyplot.figure(number).show()


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
