"""A recurrent neuron, unrolled: the same two weights at every step. Then its gradient, back through time."""

from fractions import Fraction

from ...examples import ECHO, SEQUENCE
from ...kit import (
    Lines,
    Maths,
    Player,
    Plot,
    Readout,
    Slider,
    Tone,
    View,
    counted,
    factor,
    figure,
    french,
    point,
)
from ...recurrent import Recurrent
from ..common import significant
from ..diagram import blank

((U,),), ((V,),) = ECHO.input_weights, ECHO.state_weights
LONGEST = 50


@figure(
    "recurrent",
    "La couche récurrente, déroulée",
    {
        "step": Player("Instant", len(SEQUENCE), speed=0.7, restarts=False),
        "u": Slider(Maths("$u$"), -1, 1, step="0.5", default=U),
        "v": Slider(Maths("$v$"), -1, 1, step="0.5", default=V),
    },
)
def recurrent_figure(step: int, u: Fraction, v: Fraction) -> View:
    states = [0, *(h for (h,) in Recurrent([[u]], [[v]], [0], "relu")(SEQUENCE))]

    plot = blank(210)
    for t in range(1, len(states)):
        here, before, below = (7 + 21 * t, 70), (7 + 21 * (t - 1), 70), (7 + 21 * t, 22)
        plot.arrow(before, here, tone="orange", width=3 if t == step else 1.3, gap=21)
        plot.text((here[0] - 10.5, 70), Maths("$v$"), tone="orange", dy=-17)
        plot.arrow(below, here, width=3 if t == step else 1.3, gap=19)
        plot.text((here[0], 42), Maths("$u$"), tone="blue", dx=11)
        plot.node(below, french(SEQUENCE[t - 1][0]), radius=17)
        plot.text(below, Maths(f"$x_{t}$"), dy=29)
    for t, state in enumerate(states):
        tone: Tone = "ink" if t <= step else "grey"
        plot.node(
            (7 + 21 * t, 70), french(state, 2) if t <= step else "?", tone=tone, radius=17, filled=t == step
        )
        plot.text((7 + 21 * t, 70), Maths(f"$h_{t}$"), tone=tone, dy=-31)

    lines = [Maths("$h_0 = 0$")]
    for t, (x,) in enumerate(SEQUENCE[:step], start=1):
        total = f"{french(u)} × {factor(x)} + {factor(v)} × {french(states[t - 1])}"
        lines.append(Maths(rf"$h_{t} = \text{{ReLU}}({total}) =" + f"\u00a0{french(states[t])}$"))
    lines += [Maths(f"$h_{t} =$ ?") for t in range(step + 1, len(states))]  # So that the figure never grows.
    return View(
        f"Jusqu’à l’instant {step}, les états, à partir de h₀, valent {point(*states[: step + 1])}.",
        plot,
        Lines(lines),
        Readout("state", Maths(f"État $h_{step}$"), states[step]),
        Readout("parameters", "Paramètres", ECHO.parameter_count, Maths("$u$, $v$ et $b$")),
    )


@figure(
    "time",
    "Le gradient remonte le temps",
    {
        "v": Slider(Maths("$v$"), "0.7", "1.3", step="0.01", default="0.9"),
        "steps": Slider("Instants", 0, LONGEST, default=LONGEST),
    },
    presets={"Il s’évanouit": {"v": "0.8"}, "Il tient": {"v": "1"}, "Il explose": {"v": "1.1"}},
)
def time_figure(v: Fraction, steps: int) -> View:
    # Each step back multiplies the gradient by v·σ′, and σ′ is 1 while the neuron is on.
    gain = float(v**steps)

    plot = Plot(
        (0, LONGEST),
        (1e-8, 1e6),
        "instants remontés",
        "facteur",
        height=260,
        y_log=True,
        drag=("steps", None),
    )
    plot.line([(0, 1), (LONGEST, 1)], tone="grey", stroke="dashed", width=1.3)
    plot.line([(t, v**t) for t in (0, LONGEST)], label=Maths("$v^t$"))
    plot.handle((steps, gain))
    return View(
        f"Avec v = {french(v)}, remonter de {counted(steps, 'instant')} "
        f"multiplie le gradient par {significant(gain)}.",
        plot,
        Readout(
            "gain", Maths(f"${french(v)}^{{{steps}}}$"), significant(gain) if gain < 100 else french(gain, 0)
        ),
    )
