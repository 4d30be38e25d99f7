"""The reader types the start of a name, and the transformer goes on."""

from fractions import Fraction
from math import sqrt

from ... import attending
from ...data.communes import END, LONGEST, SIGNS
from ...kit import (
    ColourScale,
    Folded,
    Lines,
    Note,
    Plot,
    Readout,
    Slider,
    Table,
    View,
    figure,
    french,
    in_a_hurry,
)
from ...models import sign_by_sign, transformer
from ...models.sign_by_sign import after, next_sign
from ...numerics.quick import sumprod
from ..common import percent
from ..names.sampling import SEED, inventions
from ..names.spelling import name_line, presented, readable_start, spoken, visible, write_signs

HEADS = 2 * transformer.HEADS
LIKELIEST, NAMES, NAMED_COLUMNS = 6, 4, 14


class Names(Lines):
    """They are short enough to go beside the plots."""

    is_wide = False


@figure(
    "writer",
    "Un transformeur invente des communes",
    {
        "text": name_line("Le début d’un nom", "Saint-Mar"),
        "head": Slider("Tête", 1, HEADS),
        "temperature": Slider("Température", "0.1", 2, step="0.1", default="0.8"),
        "seed": SEED,
    },
    presets={
        "Plou…": {"text": "Plou"},
        "Ober…": {"text": "Ober"},
        "Villeneuve-sur-…": {"text": "Villeneuve-sur-"},
    },
    groups={"Régler les noms inventés": ["temperature", "seed"]},
    sources=[transformer, attending, sign_by_sign],
)
def writer_figure(text: str, head: int, temperature: Fraction, seed: int) -> View:
    start, warnings = readable_start(text)
    ranked = sorted(zip(next_sign(start), SIGNS, strict=True), reverse=True)[:LIKELIEST]
    # These wait until she stops typing: a name costs ten keys' worth of work, and the table is long.
    names = ["…"] * NAMES
    calculation: Note | Table = Note("…")
    if not in_a_hurry():
        names = [presented(name) for name in inventions(next_sign, seed, temperature, start, NAMES)]
        calculation = head_table(start, head)
    best, sign = ranked[0]
    return View(
        f"Le signe le plus probable est {spoken(sign)}, à {percent(best)}.",
        last_position_plot(start, head),
        head_plot(start, head),
        next_sign_plot(ranked, can_grow=not warnings and len(start) < LONGEST),
        *warnings,
        Readout("next", "Signe le plus probable", spoken(sign), percent(best)),
        Note("Quatre suites, tirées au sort :"),
        Names(names),
        Folded("Voir le calcul de la tête", calculation),
    )


def head_table(start: str, chosen: int) -> Table:
    """Write out how one head gets its weights, from the last sign's query and each sign's key."""
    head = after(start).heads[chosen - 1]
    products, size = [sumprod(head.query, key) for key in head.keys], len(head.query)
    return Table(
        f"Tête {chosen} : la requête q du dernier signe, face à la clé k de chaque signe",
        ["Signe", "q · k", f"Divisé par √{size}", "Poids"],
        [
            [visible(sign), *(french(x, 3, pad=True) for x in (product, product / sqrt(size), weight))]
            for sign, product, weight in zip(END + start, products, head.weights, strict=True)
        ],
        marked=[products.index(max(products))],
    )


def last_position_plot(start: str, chosen: int) -> Plot:
    """One row for each head: the weight that the last sign gives to each of those that it sees."""
    width = max(14, len(start) + 1)
    plot = Plot(
        (-0.05 * width, width), (-HEADS - 1.7, 0), axes=False, height=170, title="Où regarde le dernier signe"
    )
    rows = [head.weights for head in after(start).heads]
    tops = (0, -transformer.HEADS - 0.4)
    plot.pictures(
        {(0, tops[0]): rows[: transformer.HEADS], (0, tops[1]): rows[transformer.HEADS :]},
        ColourScale(0, 0.8),
    )
    for block, top in enumerate(tops):
        for rank in range(transformer.HEADS):
            head = transformer.HEADS * block + rank + 1
            plot.text(
                (0, top - rank - 0.5),
                str(head),
                dx=-8,
                tone="orange" if head == chosen else "grey",
                bold=head == chosen,
            )
    write_signs(plot, END + start, -HEADS - 0.4)
    return plot


def head_plot(start: str, chosen: int) -> Plot:
    """One row for each position: all that one head has done so far."""
    size = len(start) + 1
    rows = [
        after(start[:rank]).heads[chosen - 1].weights + (0.0,) * (size - rank - 1) for rank in range(size)
    ]
    plot = Plot(
        (0, 1),
        (-1, 0.1),
        axes=False,
        aspect=1 / 1.1,
        height=190,
        narrow=True,
        title=f"Toute la tête {chosen}",
    )
    plot.pictures({(0, 0): rows}, ColourScale(0, 0.8, tone="orange"), pixel=1 / size)
    stairs = [(column / size, -row / size) for column in range(1, size + 1) for row in (column - 1, column)]
    plot.area([*stairs, (1, 0)], tone="grey", opacity=0.18)  # What the mask hides.
    for rank, sign in enumerate(END + start if size <= NAMED_COLUMNS else ""):
        plot.text(((rank + 0.5) / size, 0.055), visible(sign), tone="grey")
    return plot


def next_sign_plot(ranked: list[tuple[float, str]], *, can_grow: bool) -> Plot:
    """If the text `can_grow`, each sign is a button that adds it."""
    plot = Plot(
        (-0.25, 1.5), (0.5 - LIKELIEST, 0.5), axes=False, height=165, narrow=True, title="Le signe suivant"
    )
    plot.area(
        *([(0, 0.3 - k), (p, 0.3 - k), (p, -0.3 - k), (0, -0.3 - k)] for k, (p, _) in enumerate(ranked)),
        opacity=0.85,
    )
    for rank, (p, sign) in enumerate(ranked):
        plot.text((-0.13, -rank), visible(sign), bold=True)
        plot.text((p, -rank), percent(p), anchor="start", dx=5)
        if can_grow and sign != END:
            plot.button(
                (-0.13, -rank), "", {"text": "{old}" + sign}, label=f"Ajouter {spoken(sign)}", size=24
            )
    return plot
