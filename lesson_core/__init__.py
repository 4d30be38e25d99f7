"""The mathematics of the course. Fractions in, fractions out; floats stay floats."""

from .activations import relu, sigmoid, tanh
from .backpropagation import Backward, Gradient, backpropagate, descend, finite_difference, loss
from .classification import cross_entropy, softmax
from .examples import TARGET, TWO_EXAMPLES, WORKED_INPUT, WORKED_NETWORK, folded_tent, three_layers, zigzag
from .network import Dense, Network, Step, parameter_count
from .regions import Region, plane_regions
from .slices import Piece, departure_from_affine, slice_pieces
from .training import Training, dead_units, random_network

__all__ = [
    "TARGET",
    "TWO_EXAMPLES",
    "WORKED_INPUT",
    "WORKED_NETWORK",
    "Backward",
    "Dense",
    "Gradient",
    "Network",
    "Piece",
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
