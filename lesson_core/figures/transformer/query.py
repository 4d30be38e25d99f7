"""One query, three keys and three values; and why the scores are divided by √d."""

from fractions import Fraction
from functools import cache
from math import sqrt
from random import Random

from ... import attending
from ...classification import softmax
from ...kit import Checkbox, Maths, Plot, Readout, Slider, Tone, View, figure, french, point
from ...vectors import dot

KEYS, VALUES = ((1, 0), (0, 1), (1, 1)), ((1, 0), (0, 2), (3, 3))
TONES: tuple[Tone, ...] = ("blue", "green", "purple")
WIDEST, RIVALS = 128, 8


@figure(
    "query",
    "Une requête, trois clés",
    {
        "q1": Slider(Maths("$q_1$"), -4, 4, step="0.25", default=2),
        "q2": Slider(Maths("$q_2$"), -4, 4, step="0.25", default=0),
    },
    sources=[attending],
)
def query_figure(q1: Fraction, q2: Fraction) -> View:
    weights = attending.attention_weights((q1, q2), KEYS)
    x, y = attending.weighted_mean(weights, VALUES)
    ticks = (-4, 0, 4)
    keys = Plot(
        (-4.4, 4.4),
        (-4.4, 4.4),
        title="Les clés",
        square=True,
        narrow=True,
        drag=("q1", "q2"),
        x_ticks=ticks,
        y_ticks=ticks,
    )
    values = Plot(
        (-0.6, 3.6),
        (-0.6, 3.6),
        title="Les valeurs",
        square=True,
        narrow=True,
        x_ticks=(0, 3),
        y_ticks=(0, 3),
    )
    values.area(VALUES, tone="grey", opacity=0.1)
    for rank, (key, value, weight, tone) in enumerate(zip(KEYS, VALUES, weights, TONES, strict=True), 1):
        keys.arrow((0, 0), key, tone=tone, width=1.5)
        keys.text(key, Maths(f"$k_{rank}$"), tone=tone, dx=(10, -10, 10)[rank - 1], dy=(11, -9, -9)[rank - 1])
        values.line([value, (x, y)], tone=tone, width=round(0.5 + 8 * weight, 1))
        values.marker(value, tone=tone)
        values.text(
            value, Maths(f"$v_{rank}$"), tone=tone, dx=(17, 0, 0)[rank - 1], dy=(4, -14, -14)[rank - 1]
        )
    keys.line([(0, 0), (q1, q2)], tone="orange", stroke="dashed", width=1.5)
    keys.handle((q1, q2), tone="orange", label="requête")
    values.marker((x, y), tone="orange", shape="diamond", label="sortie")
    return View(
        f"La requête {point(q1, q2)} donne les poids {point(*weights, digits=3)}, "
        f"et la sortie {point(x, y, digits=3)}.",
        keys,
        values,
        *(
            Readout(f"weight{rank}", Maths(f"Poids de $v_{rank}$"), french(w, 3, pad=True))
            for rank, w in enumerate(weights, 1)
        ),
        Readout("output", "Sortie", point(x, y, digits=3)),
    )


@cache
def random_vectors() -> list[list[float]]:
    """A query, then the keys. Their coordinates have the variance 1."""
    random = Random(4)
    return [[sqrt(3) * (2 * random.random() - 1) for _ in range(WIDEST)] for _ in range(RIVALS + 1)]


@figure(
    "root",
    "Des clés tirées au hasard",
    {
        "d": Slider(Maths("Dimension $d$"), 2, WIDEST, step=2, default=64),
        "divides": Checkbox(Maths(r"Diviser par $\sqrt{d}$")),
    },
)
def root_figure(d: int, divides: bool) -> View:
    query, *keys = (vector[:d] for vector in random_vectors())
    scores = [float(dot(query, key)) / (sqrt(d) if divides else 1) for key in keys]
    weights = softmax(scores)
    left = Plot((0.4, RIVALS + 0.6), (-24, 24), title="Les scores", narrow=True, height=200, x_ticks={})
    left.bars(scores)
    right = Plot((0.4, RIVALS + 0.6), (0, 1), title="Les poids", narrow=True, height=200, x_ticks={})
    right.bars(weights, tone="orange")
    return View(
        f"En dimension {d}, le plus grand des {RIVALS} poids vaut {french(max(weights), 2)}.",
        left,
        right,
        Readout(
            "spread", "Taille habituelle des scores", french(sqrt(dot(scores, scores) / RIVALS), 1, pad=True)
        ),
        Readout("largest", "Plus grand poids", french(max(weights), 2, pad=True)),
    )
