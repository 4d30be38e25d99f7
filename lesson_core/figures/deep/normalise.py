"""Four numbers, before and after layer normalisation."""

from fractions import Fraction

from ...kit import Maths, Plot, Readout, Slider, View, figure, french, point
from ...normalisation import layer_norm


@figure(
    "normalise",
    "Centrer, puis réduire",
    {
        "scale": Slider("Multiplier par", "0.25", 2, step="0.25", default=1),
        "shift": Slider("Puis ajouter", -4, 4, default=0),
        "last": Slider(Maths("$x_4$"), 0, 8, default=6),
    },
)
def normalise_figure(scale: Fraction, shift: int, last: int) -> View:
    values = [scale * x + shift for x in (1, 2, 3, last)]
    mean, normal = sum(values, Fraction(0)) / 4, layer_norm(values)
    variance = sum(((x - mean) ** 2 for x in values), Fraction(0)) / 4
    before = Plot((0.4, 4.6), (-5, 20), title="Avant", narrow=True, height=210, x_ticks=(1, 2, 3, 4))
    before.bars(values)
    before.line([(0.4, mean), (4.6, mean)], tone="ink", stroke="dashed", width=1.2, label="moyenne")
    after = Plot((0.4, 4.6), (-2, 2), title="Après", narrow=True, height=210, x_ticks=(1, 2, 3, 4))
    after.bars(normal, tone="orange")
    return View(
        f"Les nombres {point(*values)} deviennent {point(*normal, digits=3)}.",
        before,
        after,
        Readout("mean", "Moyenne, avant", mean),
        Readout("variance", "Variance, avant", french(variance, 3)),
        Readout("result", "Après", point(*normal, digits=2)),
    )
