"""The networks that the lessons discuss. Text and figures both read them here."""

from fractions import Fraction

from .convolution import Conv1D
from .network import Dense, Network
from .recurrent import Recurrent


def exact(*decimals: str) -> list[Fraction]:
    return [Fraction(decimal) for decimal in decimals]


WORKED_NETWORK = Network(
    [
        Dense([exact("0.1", "0.3"), exact("0.2", "0.4")], [0, 0], "relu"),
        Dense([exact("0.5", "-0.5")], [0]),
    ]
)
WORKED_INPUT = (1, 2)
TARGET = (1,)
TWO_EXAMPLES = ((WORKED_INPUT, TARGET), (tuple(exact("2", "-1.5")), (0,)))

# The weights of Goodfellow, Bengio and Courville, Deep Learning, chapter 6.
XOR_NETWORK = Network([Dense([[1, 1], [1, 1]], [0, -1], "relu"), Dense([[1, -2]], [0])])
XOR_INPUTS = ((0, 0), (0, 1), (1, 0), (1, 1))

SIGNAL = (1, 2, 4, 7, 7, 3)
DIFFERENCE, SMOOTHING = Conv1D([[[-1, 0, 1]]], [0]), Conv1D([[[1, 2, 1]]], [0])
BOTH_AT_ONCE = Conv1D([[[-1, -2, 0, 2, 1]]], [0])
SEQUENCE = ((1,), (2,), (-3,), (1,))
ECHO = Recurrent([[1]], [exact("0.5")], [0], "relu")


def three_layers(middle: int = 2) -> Network:
    """From the plane to the plane, with `middle` units (1 or 2) in the second layer."""
    if middle not in (1, 2):
        raise ValueError(f"middle: expected 1 or 2, got {middle}")
    second = [exact("1", "0.5"), exact("-0.5", "1")][:middle]
    third = [row[:middle] for row in (exact("1", "-0.5"), exact("0.5", "1"))]
    return Network(
        [
            Dense([exact("1", "0.5"), exact("-0.5", "0.5")], exact("0.5", "1"), "relu"),
            Dense(second, exact("-0.5", "0.5")[:middle], "relu"),
            Dense(third, exact("0.5", "-1")),
        ]
    )


def folded_tent(folds: int) -> Network:
    """The tent map 2·ReLU(x) − 4·ReLU(x − ½) applied `folds` times: as many hidden layers of two units."""
    if folds < 1:
        raise ValueError(f"folds: expected at least 1, got {folds}")
    spread, gather = Dense([[1], [1]], exact("0", "-0.5"), "relu"), Dense([[2, -4]], [0])
    return Network([spread, *[spread.after(gather)] * (folds - 1), gather])


def zigzag(units: int) -> Network:
    """One hidden layer at its best on [0, 1]: each unit adds one kink."""
    kinks = [Fraction(rank, units + 1) for rank in range(1, units + 1)]
    slope = units + 1
    # The first unit starts the climb. Each of the others turns the slope into its opposite.
    turns = [slope] + [2 * slope * (-1) ** index for index in range(1, units)]
    return Network([Dense([[1]] * units, [-kink for kink in kinks], "relu"), Dense([turns], [0])])
