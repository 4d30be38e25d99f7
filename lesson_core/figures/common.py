"""What the figures about the worked network share: its window, its sliders and their words."""

from collections.abc import Sequence

from ..examples import WORKED_INPUT
from ..kit import Slider, french, scientific
from ..kit.plot import Tone
from ..vectors import Number

X1_RANGE = (-8, 8)
X1_TICKS = (-8, -4, 0, 4, 8)
X1 = Slider("x₁", *X1_RANGE, step="0.1", default=WORKED_INPUT[0])
X2 = Slider("x₂", "-2.5", "2.5", step="0.1", default=WORKED_INPUT[1])

UNIT_TONES: tuple[Tone, ...] = ("green", "purple")
DIVERGENCE = (
    "La descente diverge après l’époque\u00a0{epoch} : les poids grandissent sans limite. "
    "Choisissez un taux d’apprentissage plus petit."
)


def on_or_off(z: Number) -> str:
    return "actif" if z > 0 else "éteint"


def measured(loss: float, digits: int) -> str:
    """A loss with that many decimals, unless it has grown too long to read."""
    return french(loss, digits, pad=True) if loss < 1000 else scientific(loss)


def listed(words: Sequence[str]) -> str:
    """a, b et c."""
    return " et ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def affine_formula(weights: Sequence[Number], bias: Number) -> str:
    """−0,05 x₁ + 0,2 x₂ − 1, without its zero terms."""
    text = ""
    for value, name in zip((*weights, bias), ("\u00a0x₁", "\u00a0x₂", ""), strict=True):
        if value and text:
            text += f" {'+' if value > 0 else '−'}\u00a0{french(max(value, -value))}{name}"
        elif value:
            text = french(value) + name
    return text or "0"
