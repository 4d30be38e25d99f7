"""The passes of a small network, written out as Python with one variable for each number, and compiled.

Without loops or lists they run about twice as fast. backpropagation.py is the one to read: the tests hold
this file to it. To see the result: print(gradient_source(Shape((2, 2, 1), "relu"), "square")).
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from ..activations import sigmoid, tanh
from ..classification import softmax
from ..network import Dense, Network

Values = Sequence[float]

EXACTLY = {"identity": "z", "relu": "z if z > 0.0 else 0.0", "tanh": "tanh(z)", "sigmoid": "sigmoid(z)"}
# For what is only shown, and need not be the same to the last digit on every machine.
QUICKLY = EXACTLY | {"tanh": "quick_tanh(z)", "sigmoid": "0.5 + 0.5 * quick_tanh(0.5 * z)"}
SLOPES = {"identity": "", "relu": "", "tanh": " * (1 - {h} * {h})", "sigmoid": " * ({h} * (1 - {h}))"}


class Shape(NamedTuple):
    """The last layer has no activation. Parameters are flat: each unit's weights, then its bias."""

    sizes: tuple[int, ...]
    activation: str

    def units(self) -> Iterator[tuple[int, int, int]]:
        """Each unit's layer (from 1), its rank there, and its number of inputs."""
        for layer, (inputs, outputs) in enumerate(pairwise(self.sizes), start=1):
            for unit in range(outputs):
                yield layer, unit, inputs

    def places(self) -> list[tuple[int, int, int]]:
        """Each parameter's layer, unit and input. A bias comes as one more input."""
        return [(layer, unit, source) for layer, unit, inputs in self.units() for source in range(inputs + 1)]

    def network(self, parameters: Values) -> Network:
        stream, layers = iter(parameters), []
        for layer, (inputs, outputs) in enumerate(pairwise(self.sizes), start=1):
            rows = [[next(stream) for _ in range(inputs + 1)] for _ in range(outputs)]
            activation = self.activation if layer < len(self.sizes) - 1 else "identity"
            layers.append(Dense([row[:-1] for row in rows], [row[-1] for row in rows], activation))
        return Network(layers)


def flattened(network: Network) -> list[float]:
    rows = (zip(layer.weights, layer.biases, strict=True) for layer in network.layers)
    return [float(value) for layer in rows for weights, bias in layer for value in (*weights, bias)]


@lru_cache(maxsize=8)
def gradient(shape: Shape, loss: str) -> Callable[[Values, Sequence[Values]], list[float]]:
    """From parameters and examples (inputs, then targets) to each derivative, summed over the examples."""
    return compiled(gradient_source(shape, loss))


def gradient_source(shape: Shape, loss: str) -> str:
    last, units = len(shape.sizes) - 1, list(shape.units())
    targets = names("y", shape.sizes[-1])
    start = [f"terms{layer}_{unit} = [{(0.0,) * (inputs + 1)}]" for layer, unit, inputs in units]
    each = forward(shape, EXACTLY, lambda terms: f"fsum(({', '.join(terms)}))")

    # For both losses, the output's derivative is the answer minus the target.
    answers = names(f"h{last}_", shape.sizes[-1])
    if loss == "entropy":
        each.append(
            f"{answers} = " + (f"softmax(({answers}))" if shape.sizes[-1] > 1 else f"sigmoid(h{last}_0),")
        )
    for layer, unit, inputs in reversed(units):
        h, d = f"h{layer}_{unit}", f"d{layer}_{unit}"
        if layer == last:
            slope = f"{h} - y{unit}"
        else:
            paths = [f"w{layer + 1}_{k}_{unit} * d{layer + 1}_{k}" for k in range(shape.sizes[layer + 1])]
            slope = f"fsum(({', '.join(paths)}))" if paths[1:] else paths[0]
            slope += SLOPES[shape.activation].format(h=h)
        products = "".join(f"{d} * h{layer - 1}_{source}, " for source in range(inputs))
        work = f"{d} = {slope}; terms{layer}_{unit}.append(({products}{d}))"
        is_relu = layer < last and shape.activation == "relu"  # A unit that is off has nothing to add.
        each += [f"if {h} > 0.0: {work}", f"else: {d} = 0.0"] if is_relu else [work]

    sums = "".join(f"*zip(*terms{layer}_{unit}), " for layer, unit, _ in units)
    return function(shape, start, names("h0_", shape.sizes[0]) + targets, each, f"list(map(fsum, ({sums})))")


@lru_cache(maxsize=8)
def values(shape: Shape, *, of_all_units: bool = False) -> Callable[[Values, Sequence[Values]], list[Values]]:
    """From parameters and inputs to the outputs for each input; or to every input's and unit's value."""
    layers = range(len(shape.sizes)) if of_all_units else [len(shape.sizes) - 1]
    wanted = "".join(names(f"h{layer}_", shape.sizes[layer]) for layer in layers)
    each = [*forward(shape, QUICKLY, " + ".join), f"found.append(({wanted}))"]
    return compiled(function(shape, ["found = []"], names("h0_", shape.sizes[0]), each, "found"))


@lru_cache(maxsize=32)
def product(inputs: int, outputs: int) -> Callable[[Values, Sequence[Values]], list[Values]]:
    """From one layer's parameters and vectors (x, t) to Wx + tb for each."""
    rows = [" + ".join(f"w1_{unit}_{i} * x{i}" for i in range(inputs + 1)) for unit in range(outputs)]
    each = [f"found.append(({', '.join(rows)},))"]
    return compiled(
        function(Shape((inputs, outputs), ""), ["found = []"], names("x", inputs + 1), each, "found")
    )


def forward(shape: Shape, activations: dict[str, str], total: Callable[[list[str]], str]) -> list[str]:
    lines = []
    for layer, unit, inputs in shape.units():
        z = total(
            [*(f"w{layer}_{unit}_{i} * h{layer - 1}_{i}" for i in range(inputs)), f"w{layer}_{unit}_{inputs}"]
        )
        is_hidden = layer < len(shape.sizes) - 1
        lines.append(
            f"z = {z}; h{layer}_{unit} = {activations[shape.activation if is_hidden else 'identity']}"
        )
    return lines


def names(prefix: str, count: int) -> str:
    return "".join(f"{prefix}{rank}, " for rank in range(count))


def function(shape: Shape, start: list[str], example: str, each: list[str], result: str) -> str:
    weights = "".join(f"w{layer}_{unit}_{source}, " for layer, unit, source in shape.places())
    body = [f"{weights}= parameters", *start, f"for {example}in examples:", *(f"    {line}" for line in each)]
    return "\n    ".join(["def run(parameters, examples):", *body, f"return {result}"])


def compiled(source: str) -> Callable[[Values, Sequence[Values]], list[Any]]:
    known: dict[str, Any] = {"fsum": math.fsum, "quick_tanh": math.tanh}
    known |= {"tanh": tanh, "sigmoid": sigmoid, "softmax": softmax}
    exec(source, known)
    run: Callable[[Values, Sequence[Values]], list[Any]] = known["run"]
    return run
