"""The table of pairs, and how much each sign of a name surprises it."""

from collections import Counter
from functools import cache
from itertools import pairwise
from math import exp, fsum, log

from ...data.communes import END, SIGNS
from ...kit import ColourScale, Plot, Readout, View, figure, french
from ...models import counting, language
from .spelling import name_line, readable_start, spoken, visible, write_signs

SHOWN = 20
MOST_SURPRISE = 8


@cache
def commonest() -> list[str]:
    totals = Counter[str]()
    for pair, count in counting.pairs().seen.items():
        totals[pair[0]] += count
    return sorted((sign for sign, _ in totals.most_common(SHOWN)), key=SIGNS.index)


def table_frame() -> Plot:
    return Plot((-1.2, SHOWN), (-SHOWN, 1.3), axes=False, aspect=1, height=320, half=True, title="Les paires")


@cache
def table() -> Plot:
    """One row for each sign, with the probability of each sign that may follow it."""
    plot = table_frame()
    rows = [counting.pairs()(sign) for sign in commonest()]
    shown = [[row[SIGNS.index(sign)] for sign in commonest()] for row in rows]
    plot.pictures({(0, 0): shown}, ColourScale(0, 0.4, "probabilité"))
    for rank, sign in enumerate(commonest()):
        plot.text((rank + 0.5, 0.7), visible(sign), tone="grey")
        plot.text((-0.7, -rank - 0.5), visible(sign), tone="grey")
    return plot


def surprise_plot(name: str, surprises: list[float], title: str) -> Plot:
    width = max(10, len(surprises))
    plot = Plot((0, width), (0, MOST_SURPRISE), title=title, height=170, half=True, x_ticks={})
    plot.bars(
        {rank + 0.5: min(surprise, MOST_SURPRISE) for rank, surprise in enumerate(surprises)}, tone="orange"
    )
    guess = log(len(SIGNS))
    plot.line([(0, guess), (width, guess)], tone="ink", stroke="dashed", width=1.2, label="au hasard")
    plot.x_label = " "  # It keeps room for the signs.
    write_signs(plot, name + END, 0)
    return plot


@figure(
    "pairs",
    "Ce qui surprend la table des paires",
    {"text": name_line("Un nom", "Quimper")},
    sources=[counting],
)
def pairs_figure(text: str) -> View:
    name, warnings = readable_start(text)
    surprises = language.surprises(counting.pairs(), name)
    mean, signs = fsum(surprises) / len(surprises), commonest()
    plot = table_frame()
    plot.overlay(table())
    met = [(signs.index(a), signs.index(b)) for a, b in pairwise(END + name + END) if {a, b} <= {*signs}]
    plot.marker(
        *((column + 0.5, -row - 0.5) for row, column in met), tone="orange", shape="ring", label="dans ce nom"
    )
    worst = (name + END)[surprises.index(max(surprises))]
    return View(
        f"La surprise moyenne vaut {french(mean, 2)}. Le signe le plus surprenant est {spoken(worst)}.",
        plot,
        surprise_plot(name, surprises, "La surprise de chaque signe"),
        *warnings,
        Readout("mean", "Surprise moyenne", french(mean, 2, pad=True)),
        Readout("perplexity", "Perplexité", french(exp(mean), 1, pad=True)),
    )
