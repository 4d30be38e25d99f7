"""The mathematics of the course. Fractions in, fractions out; floats stay floats.

A module is imported when one of its names is first used, so that a page loads only what its figures need.
"""

import sys

_NAMES = {
    "activations": ["relu", "sigmoid", "tanh"],
    "attending": ["attention", "attention_weights"],
    "autodiff": ["Value"],
    "backpropagation": ["Backward", "Gradient", "backpropagate", "descend", "finite_difference", "loss"],
    "classification": ["cross_entropy", "softmax"],
    "convolution": ["Conv1D", "Conv2D"],
    "examples": [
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
        "folded_tent",
        "three_layers",
        "zigzag",
    ],
    "network": ["Dense", "Network", "Step", "parameter_count"],
    "normalisation": ["layer_norm"],
    "pooling": ["max_pool"],
    "recurrent": ["Recurrent"],
    "regions": ["Region", "plane_regions"],
    "patterns": ["Piece"],
    "slices": ["departure_from_affine", "slice_pieces"],
    "training": ["Training", "dead_units", "random_network"],
}
_HOMES = {name: module for module, names in _NAMES.items() for name in names}

__all__ = sorted(_HOMES)


def __getattr__(name: str) -> object:
    """Give a public name, or a module such as `lesson_core.vectors`, by importing what holds it."""
    home = f"{__name__}.{_HOMES.get(name, name)}"
    try:
        __import__(home)
    except ModuleNotFoundError as error:
        if error.name != home or name in _HOMES:
            raise
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}") from None
    return getattr(sys.modules[home], name) if name in _HOMES else sys.modules[home]


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
