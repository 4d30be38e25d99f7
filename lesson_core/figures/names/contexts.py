"""A longer context makes a larger table, which the same names fill less and less."""

import json
from functools import cache
from typing import Any

from ...data import text_of
from ...data.communes import SIGNS
from ...kit import Plot, Readout, Slider, View, figure, french, scientific

LONGEST = 6


@cache
def tables() -> list[dict[str, Any]]:
    """What `make models` has counted for each length: it would take a phone too long."""
    return list(json.loads(text_of("contexts.json")).values())


@figure("contexts", "Allonger le contexte", {"length": Slider("Signes de contexte", 0, LONGEST, default=5)})
def contexts_figure(length: int) -> View:
    plot = Plot((0, LONGEST), (0.5, 3.5), "signes de contexte", "perte par signe", drag=("length", None))
    plot.line(enumerate(table["training"] for table in tables()), label="entraînement")
    plot.line(
        enumerate(table["validation"] for table in tables()),
        tone="purple",
        stroke="dashed",
        label="validation",
    )
    table, size = tables()[length], len(SIGNS) ** (length + 1)
    plot.marker((length, table["training"]))
    plot.marker((length, table["validation"]), tone="purple", shape="square")
    return View(
        f"La table a {french(size)} cases, dont {french(table['filled'])} sont remplies. "
        f"Sa perte de validation vaut {french(table['validation'], 2)}.",
        plot,
        Readout("size", "Cases de la table", french(size) if size < 10**9 else scientific(size)),
        Readout("filled", "Cases remplies", french(table["filled"])),
        Readout("training", "Perte d’entraînement", french(table["training"], 2, pad=True)),
        Readout("validation", "Perte de validation", french(table["validation"], 2, pad=True)),
    )
