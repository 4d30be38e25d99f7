"""Three scores become three probabilities; then the right class's probability becomes a loss."""

from collections.abc import Sequence
from fractions import Fraction
from math import log

from ...classification import cross_entropy, softmax
from ...kit import Choice, Maths, Number, Plot, Readout, Slider, Ticks, Tone, View, figure, french, point

CLASSES = {"1": "chat", "2": "chien", "3": "lapin"}
TONES: tuple[Tone, ...] = ("blue", "orange", "green")
SCORES = {
    f"z{rank}": Slider(Maths(f"$z_{rank}$"), -4, 4, step="0.1", default=score)
    for rank, score in zip(CLASSES, (2, 1, 0), strict=True)
}


@figure(
    "softmax",
    "Des scores aux probabilités",
    {**SCORES, "c": Slider("Ajouté aux trois", -2, 2, step="0.5", default=0)},
    presets={
        "Trois scores égaux": {"z1": "1", "z2": "1", "z3": "1"},
        "Un net favori": {"z1": "4", "z2": "-1", "z3": "-2"},
    },
)
def softmax_figure(z1: Fraction, z2: Fraction, z3: Fraction, c: Fraction) -> View:
    scores = [z1 + c, z2 + c, z3 + c]
    probabilities = softmax(scores)
    return View(
        f"Les scores {point(*scores)} donnent les probabilités {point(*probabilities, digits=3)}.",
        bars("Les scores", scores, (-7.9, 7.9), (-6, -3, 0, 3, 6), digits=1),
        bars("Les probabilités", probabilities, (0, 1.15), (0, 0.5, 1), digits=2),
        *(
            Readout(f"p{rank}", Maths(f"$p_{rank}$"), french(p, 3, pad=True), name)
            for (rank, name), p in zip(CLASSES.items(), probabilities, strict=True)
        ),
        Readout("total", "Leur somme", french(sum(probabilities), 3)),
    )


@figure("entropy", "L’entropie croisée et son gradient", {**SCORES, "right": Choice("Bonne classe", CLASSES)})
def entropy_figure(z1: Fraction, z2: Fraction, z3: Fraction, right: str) -> View:
    scores, index = [z1, z2, z3], int(right) - 1
    probabilities, loss = softmax(scores), cross_entropy(scores, index)
    target = [1 if rank == index else 0 for rank in range(3)]
    gradient = [p - y for p, y in zip(probabilities, target, strict=True)]

    curve = Plot(
        (0, 1),
        (0, 5),
        Maths("$p$"),
        title=Maths(r"La perte, $−\ln p$"),
        height=270,
        narrow=True,
        x_ticks=(0, 0.5, 1),
    )
    p = probabilities[index]
    curve.curve(lambda p: -log(p), tone="ink")
    curve.line([(p, 0), (p, loss), (0, loss)], tone=TONES[index], stroke="dashed", width=1.5)
    curve.marker((p, loss), tone=TONES[index])
    return View(
        f"La classe {CLASSES[right]} a la probabilité {french(p, 3)}, d’où une perte de {french(loss, 3)}. "
        f"Le gradient sur les scores vaut {point(*gradient, digits=3)}.",
        curve,
        bars(Maths(r"Le gradient, $\mathbf{p} − \mathbf{y}$"), gradient, (-1.3, 1.3), (-1, 0, 1), digits=2),
        Readout("p", "Sa probabilité", french(p, 3, pad=True)),
        Readout(
            "loss", "Perte", french(loss, 3, pad=True), "" if curve.holds((p, loss)) else "hors du cadre"
        ),
        Readout("gradient", "Gradient", point(*gradient, digits=3)),
    )


def bars(
    title: str, values: Sequence[Number], bounds: tuple[float, float], ticks: Ticks, digits: int
) -> Plot:
    names: Ticks = {int(rank): name for rank, name in CLASSES.items()}
    plot = Plot((0.5, 3.5), bounds, title=title, height=270, narrow=True, x_ticks=names, y_ticks=ticks)
    for rank, (value, tone) in enumerate(zip(values, TONES, strict=True), start=1):
        plot.bars({rank: value}, tone=tone)
        plot.text((rank, value), french(value, digits), tone=tone, dy=-10 if value >= 0 else 10, bold=True)
    return plot
