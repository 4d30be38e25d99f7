"""Draw the next sign, at a temperature; and invent whole names so."""

from fractions import Fraction
from random import Random

from ...classification import softmax
from ...data.communes import SIGNS
from ...kit import Choice, Lines, Maths, Plot, Readout, Slider, Ticks, View, figure, french, point
from ...models import counting, language, window
from ...models.sign_by_sign import quick_softmax
from ...numerics.quick import QuickDense
from .pairs import surprise_plot
from .spelling import presented

SCORES = (2, 1, 0)
NAMES = 6
TEMPERATURE = Slider(Maths("Température $T$"), "0.1", 2, step="0.1", default=1)
SEED = Slider("Graine", 1, 30)
MODELS: dict[str, language.Model] = {
    "chance": lambda start: [1 / len(SIGNS)] * len(SIGNS),
    "pairs": lambda start: counting.pairs()(start),
    "window": lambda start: quick_softmax(window.trained_window(QuickDense)(start)),
}


def inventions(
    model: language.Model, seed: int, temperature: Fraction, start: str = "", count: int = NAMES
) -> list[str]:
    """Each name has its own draws, so it changes only when one of them falls on another sign."""
    return [
        language.invented(model, Random(100 * seed + rank), start, float(temperature))
        for rank in range(count)
    ]


@figure("temperature", "Trois scores, et une température", {"temperature": TEMPERATURE})
def temperature_figure(temperature: Fraction) -> View:
    probabilities = softmax([score / temperature for score in SCORES])
    ticks: Ticks = {rank: f"score {score}" for rank, score in enumerate(SCORES, 1)}
    plot = Plot((0.4, 3.6), (0, 1), "", "probabilité", height=200, x_ticks=ticks)
    plot.bars(probabilities, label=f"T = {french(temperature)}")
    plot.marker(*enumerate(softmax(SCORES), 1), tone="ink", shape="ring", label="avant division")
    shown = point(*probabilities, digits=3)
    return View(f"Les probabilités valent {shown}.", plot, Readout("probabilities", "Probabilités", shown))


@figure(
    "invented",
    "Des communes inventées",
    {
        "model": Choice(
            "Modèle", {"chance": "hasard", "pairs": "paires", "window": "réseau"}, default="pairs"
        ),
        "temperature": TEMPERATURE,
        "seed": SEED,
    },
    sources=[language, counting, window],
)
def invented_figure(model: str, temperature: Fraction, seed: int) -> View:
    names = inventions(MODELS[model], seed, temperature)
    written = [presented(name) for name in names]
    plot = surprise_plot(
        names[0], language.surprises(MODELS[model], names[0]), "La surprise, le long du premier nom"
    )
    return View(f"Le modèle invente : {' ; '.join(written)}.", plot, Lines(written))
