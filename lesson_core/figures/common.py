"""What the figures about the worked network share: its window, its sliders and their words."""

from collections.abc import Sequence

from ..examples import WORKED_INPUT
from ..kit import Maths, Point, Slider, Tone, french, scientific
from ..patterns import Piece
from ..vectors import Number

X1_RANGE = (-8, 8)
X1_TICKS = (-8, -4, 0, 4, 8)
X1_NAME, X2_NAME, OUTPUT_NAME = Maths("$x_1$"), Maths("$x_2$"), Maths("$ŷ$")
X1 = Slider(X1_NAME, *X1_RANGE, step="0.1", default=WORKED_INPUT[0])
X2 = Slider(X2_NAME, -3, 3, step="0.1", default=WORKED_INPUT[1])

UNIT_TONES: tuple[Tone, ...] = ("green", "purple")
DIVERGENCE = (
    "La descente diverge après l’époque\u00a0{epoch} : les poids grandissent sans limite. "
    "Choisissez un taux d’apprentissage plus petit."
)


def on_or_off(z: Number) -> str:
    return "actif" if z > 0 else "éteint"


def measured(loss: float, digits: int) -> str:
    """A loss with that many decimals, unless it has grown too long to read."""
    return french(loss, digits, pad=True) if abs(loss) < 1000 else scientific(loss)


def percent(share: float) -> str:
    """To a tenth, and never 0 % or 100 % unless it is exactly that."""
    return f"{french(min(max(100 * share, 0.1), 99.9) if 0 < share < 1 else 100 * share, 1)} %"


def significant(value: float, digits: int = 3) -> str:
    """With at least that many decimals, and more if the number needs them to show its first digits."""
    if value and not 1e-4 <= abs(value) < 1e7:
        return scientific(value, digits - 1)
    return french(value, max(digits, digits - 1 - int(f"{value:e}".split("e")[1])), pad=True)


def listed(words: Sequence[str]) -> str:
    """a, b et c."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} et {words[-1]}"


def affine_formula(weights: Sequence[Number], bias: Number) -> str:
    """−0,05 x_1 + 0,2 x_2 − 1, without its zero terms."""
    text = ""
    for value, name in zip((*weights, bias), ("\u00a0x_1", "\u00a0x_2", ""), strict=True):
        if value == 0:
            continue
        if not text:
            text = french(value) + name
        elif value > 0:
            text += f" +\u00a0{french(value)}{name}"
        else:
            text += f" −\u00a0{french(-value)}{name}"
    return text or "0"


def broken_line(pieces: Sequence[Piece]) -> list[Point]:
    """The first output against the first input: at the start of a slice, at each kink, and at its end."""
    start = (pieces[0].start[0], pieces[0].start_output[0])
    return [start, *((piece.end[0], piece.end_output[0]) for piece in pieces)]
