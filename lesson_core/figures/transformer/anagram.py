"""One trained head reads two anagrams. Without the positions, it cannot tell them apart."""

from math import dist

from ...attending import attention_weights, weighted_mean
from ...data.communes import SIGNS
from ...kit import Checkbox, ColourScale, Plot, Readout, View, figure, french
from ...models.transformer import in_heads, plus, trained_transformer
from ...numerics.quick import QuickDense
from ...vectors import Vector

WORDS = ("marie", "ramie")
HEAD = 3


def read_by_the_head(word: str, *, positions: bool, causal: bool) -> tuple[list[list[float]], Vector]:
    """Give each position's weights, and the output of the last."""
    model = trained_transformer(QuickDense)
    block, xs = model.blocks[0], [model.signs[SIGNS.index(sign)] for sign in word]
    normal = [block.first_norm(x) for x in (map(plus, xs, model.positions[1:]) if positions else xs)]
    queries, keys, values = (
        in_heads([layer(x) for x in normal])[HEAD] for layer in (block.query, block.key, block.value)
    )
    rows = [
        attention_weights(query, keys[: rank + 1] if causal else keys) for rank, query in enumerate(queries)
    ]
    weights = [[*row, *[0.0] * (len(word) - len(row))] for row in rows]
    return weights, weighted_mean(weights[-1], tuple(map(tuple, values)))


@figure(
    "anagram",
    "L’attention lit deux anagrammes",
    {"positions": Checkbox("Ajouter les positions"), "causal": Checkbox("Masque causal")},
)
def anagram_figure(positions: bool, causal: bool) -> View:
    plots, outputs = [], []
    for word in WORDS:
        weights, output = read_by_the_head(word, positions=positions, causal=causal)
        plot = Plot((-0.7, 5), (-5, 0.7), axes=False, aspect=1, height=230, narrow=True, title=f"« {word} »")
        plot.cells(
            [[100 * weight for weight in row] for row in weights], ColourScale(0, 100), at=(0, 0), digits=0
        )
        for rank, sign in enumerate(word):
            plot.text((rank + 0.5, 0.35), sign, bold=True)
            plot.text((-0.35, -rank - 0.5), sign, bold=True)
        plots.append(plot)
        outputs.append(output)
    gap = french(dist(*outputs), 2)
    return View(
        f"Les sorties du « e » final, dans les deux mots, sont à une distance de {gap}.",
        *plots,
        Readout("gap", "Distance entre les sorties des deux « e »", gap),
    )
