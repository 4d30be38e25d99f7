"""The passes of a small network, written out as Python with one variable for each number, and compiled.

Without loops or lists they run about twice as fast. backpropagation.py is the one to read: the tests hold
this file to it. To see the result: print(gradient_source(Shape((2, 2, 1), ("relu", "identity")), "square")).
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any, NamedTuple

from ..activations import sigmoid, tanh
from ..backpropagation import Gradient, backpropagate
from ..classification import softmax
from ..network import Dense, Network

Values = Sequence[float]

EXACTLY = {"identity": "z", "relu": "z if z > 0.0 else 0.0", "tanh": "tanh(z)", "sigmoid": "sigmoid(z)"}
# For what is only shown, and need not be the same to the last digit on every machine.
QUICKLY = EXACTLY | {"tanh": "quick_tanh(z)", "sigmoid": "0.5 + 0.5 * quick_tanh(0.5 * z)"}
SLOPES = {"identity": "", "relu": "", "tanh": " * (1 - {h} * {h})", "sigmoid": " * ({h} * (1 - {h}))"}
MOST_PARAMETERS = 2000
"""A larger network would take too long to compile, and goes through the readable passes instead."""


class Shape(NamedTuple):
    """A network without its parameters. Those go in one flat list: each unit's weights, then its bias."""

    sizes: tuple[int, ...]
    activations: tuple[str, ...]

    @staticmethod
    def of(network: Network) -> "Shape":
        return Shape(network.sizes, tuple(layer.activation for layer in network.layers))

    def units(self) -> Iterator[tuple[int, int, int]]:
        """Each unit's layer (from 1), its rank there, and its number of inputs."""
        for layer, (inputs, outputs) in enumerate(pairwise(self.sizes), start=1):
            for unit in range(outputs):
                yield layer, unit, inputs

    def places(self) -> list[tuple[int, int, int]]:
        """Each parameter's layer, unit and input. A bias comes as one more input."""
        return [(layer, unit, source) for layer, unit, inputs in self.units() for source in range(inputs + 1)]

    def network(self, parameters: Values) -> Network:
        """Put flat parameters back into layers."""
        stream, layers = iter(parameters), []
        for (inputs, outputs), activation in zip(pairwise(self.sizes), self.activations, strict=True):
            rows = [[next(stream) for _ in range(inputs + 1)] for _ in range(outputs)]
            layers.append(Dense([row[:-1] for row in rows], [row[-1] for row in rows], activation))
        return Network(layers)


def flattened(network: Network | Sequence[Gradient]) -> list[float]:
    """A network's parameters, or their derivatives, in one list."""
    layers = network.layers if isinstance(network, Network) else network
    rows = (zip(layer.weights, layer.biases, strict=True) for layer in layers)
    return [float(value) for layer in rows for weights, bias in layer for value in (*weights, bias)]


@lru_cache(maxsize=8)
def gradient(shape: Shape, loss: str) -> Callable[[Values, Sequence[Values]], list[float]]:
    """From parameters and examples (inputs, then targets) to each derivative, summed over the examples."""
    if len(shape.places()) > MOST_PARAMETERS and loss == "square":
        return partial(readable_gradient, shape)
    return compiled(gradient_source(shape, loss))


def gradient_source(shape: Shape, loss: str) -> str:
    """Write the function that `gradient` compiles. Each unit collects its terms, one tuple an example."""
    units = list(shape.units())
    start = [f"terms{layer}_{unit} = [{(0.0,) * (inputs + 1)}]" for layer, unit, inputs in units]
    each = forward(shape, exactly=True)
    if loss == "entropy":  # The scores become probabilities.
        last = len(shape.sizes) - 1
        answers = names(f"h{last}_", shape.sizes[-1])
        each.append(
            f"{answers} = " + (f"softmax(({answers}))" if shape.sizes[-1] > 1 else f"sigmoid(h{last}_0),")
        )
    for layer, unit, inputs in reversed(units):
        each += backward(shape, layer, unit, inputs)
    example = names("h0_", shape.sizes[0]) + names("y", shape.sizes[-1])
    columns = "".join(f"*zip(*terms{layer}_{unit}), " for layer, unit, _ in units)
    return function(shape, start, example, each, f"list(map(fsum, ({columns})))")


def backward(shape: Shape, layer: int, unit: int, inputs: int) -> list[str]:
    """Write the chain rule for one unit: `d` is the derivative of the loss by its pre-activation."""
    h, d, activation = f"h{layer}_{unit}", f"d{layer}_{unit}", shape.activations[layer - 1]
    if layer == len(shape.sizes) - 1:
        d_h = f"({h} - y{unit})"  # For both losses: the answer minus the target.
    else:
        d_h = exact_sum(
            [f"w{layer + 1}_{k}_{unit} * d{layer + 1}_{k}" for k in range(shape.sizes[layer + 1])]
        )
    products = "".join(f"{d} * h{layer - 1}_{source}, " for source in range(inputs))
    work = f"{d} = {d_h}{SLOPES[activation].format(h=h)}; terms{layer}_{unit}.append(({products}{d}))"
    if activation == "relu":  # A unit that is off has nothing to add.
        return [f"if {h} > 0.0: {work}", f"else: {d} = 0.0"]
    return [work]


@lru_cache(maxsize=8)
def values(
    shape: Shape, *, of_all_units: bool = False, exactly: bool = False
) -> Callable[[Values, Sequence[Values]], list[Values]]:
    """From parameters and inputs to the outputs for each input; or to every input's and unit's value."""
    layers = range(len(shape.sizes)) if of_all_units else [len(shape.sizes) - 1]
    if len(shape.places()) > MOST_PARAMETERS:
        return partial(readable_values, shape, layers)
    wanted = "".join(names(f"h{layer}_", shape.sizes[layer]) for layer in layers)
    each = [*forward(shape, exactly=exactly), f"found.append(({wanted}))"]
    return compiled(function(shape, ["found = []"], names("h0_", shape.sizes[0]), each, "found"))


def readable_gradient(shape: Shape, parameters: Values, examples: Sequence[Values]) -> list[float]:
    network, inputs, by_example = shape.network(parameters), shape.sizes[0], []
    for example in examples:
        gradients = backpropagate(network, example[:inputs], example[inputs:]).gradients
        by_example.append(flattened(gradients))
    return [math.fsum(terms) for terms in zip(*by_example, strict=True)]


def readable_values(
    shape: Shape, layers: Sequence[int], parameters: Values, xs: Sequence[Values]
) -> list[Values]:
    network, found = shape.network(parameters), list[Values]()
    for x in xs:
        by_layer = [x, *(step.h for step in network.forward(x))]
        found.append([float(value) for layer in layers for value in by_layer[layer]])
    return found


def outputs(network: Network, xs: Sequence[Values]) -> list[Values]:
    """The network's outputs for each input, in floats that are the same on every machine."""
    return values(Shape.of(network), exactly=True)(flattened(network), xs)


@lru_cache(maxsize=32)
def product(inputs: int, outputs: int) -> Callable[[Values, Sequence[Values]], list[Values]]:
    """From one layer's parameters and vectors (x, t) to Wx + tb for each."""
    rows = [" + ".join(f"w1_{unit}_{i} * x{i}" for i in range(inputs + 1)) for unit in range(outputs)]
    each = [f"found.append(({', '.join(rows)},))"]
    return compiled(
        function(Shape((inputs, outputs), ()), ["found = []"], names("x", inputs + 1), each, "found")
    )


def forward(shape: Shape, *, exactly: bool) -> list[str]:
    """Write one line for each unit, which gives its value `h` from those of the layer before."""
    total, activations = (exact_sum, EXACTLY) if exactly else (" + ".join, QUICKLY)
    lines = []
    for layer, unit, inputs in shape.units():
        products = [f"w{layer}_{unit}_{i} * h{layer - 1}_{i}" for i in range(inputs)]
        z = total([*products, f"w{layer}_{unit}_{inputs}"])
        lines.append(f"z = {z}; h{layer}_{unit} = {activations[shape.activations[layer - 1]]}")
    return lines


def exact_sum(terms: list[str]) -> str:
    """Write a sum that is rounded once, so that the order of its terms does not matter."""
    return f"fsum(({', '.join(terms)}))" if len(terms) > 1 else terms[0]


def names(prefix: str, count: int) -> str:
    """Write "x0, x1, ", which unpacks a sequence or makes a tuple."""
    return "".join(f"{prefix}{rank}, " for rank in range(count))


def function(shape: Shape, start: list[str], example: str, each: list[str], result: str) -> str:
    """Write a function that names the parameters, runs `start`, then runs `each` for every example."""
    weights = "".join(f"w{layer}_{unit}_{source}, " for layer, unit, source in shape.places())
    body = [f"{weights}= parameters", *start, f"for {example}in examples:", *(f"    {line}" for line in each)]
    return "\n    ".join(["def run(parameters, examples):", *body, f"return {result}"])


def compiled(source: str) -> Callable[[Values, Sequence[Values]], list[Any]]:
    known: dict[str, Any] = {"fsum": math.fsum, "quick_tanh": math.tanh}
    known |= {"tanh": tanh, "sigmoid": sigmoid, "softmax": softmax}
    exec(source, known)
    run: Callable[[Values, Sequence[Values]], list[Any]] = known["run"]
    return run
