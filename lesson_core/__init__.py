"""The mathematics of the course. Fractions in, fractions out; floats stay floats."""

from .activations import relu, sigmoid, tanh
from .backpropagation import Backward, Gradient, backpropagate, descend, finite_difference, loss
from .classification import cross_entropy, softmax
from .convolution import Conv1D, Conv2D
from .examples import (
    BOTH_AT_ONCE,
    DIFFERENCE,
    ECHO,
    SEQUENCE,
    SIGNAL,
    SMOOTHING,
    TARGET,
    TWO_EXAMPLES,
    WORKED_INPUT,
    WORKED_NETWORK,
    XOR_INPUTS,
    XOR_NETWORK,
    folded_tent,
    three_layers,
    zigzag,
)
from .network import Dense, Network, Step, parameter_count
from .recurrent import Recurrent
from .regions import Region, plane_regions
from .slices import Piece, departure_from_affine, slice_pieces
from .training import Training, dead_units, random_network

__all__ = [
    "BOTH_AT_ONCE",
    "DIFFERENCE",
    "ECHO",
    "SEQUENCE",
    "SIGNAL",
    "SMOOTHING",
    "TARGET",
    "TWO_EXAMPLES",
    "WORKED_INPUT",
    "WORKED_NETWORK",
    "XOR_INPUTS",
    "XOR_NETWORK",
    "Backward",
    "Conv1D",
    "Conv2D",
    "Dense",
    "Gradient",
    "Network",
    "Piece",
    "Recurrent",
    "Region",
    "Step",
    "Training",
    "backpropagate",
    "cross_entropy",
    "dead_units",
    "departure_from_affine",
    "descend",
    "finite_difference",
    "folded_tent",
    "loss",
    "parameter_count",
    "plane_regions",
    "random_network",
    "relu",
    "sigmoid",
    "slice_pieces",
    "softmax",
    "tanh",
    "three_layers",
    "zigzag",
]
