"""Automatic differentiation: a number that remembers how it was computed.

Each operation notes its parents, and its slope with respect to each of them. That is all that the chain rule
needs. Fractions and integers stay exact.
"""

import math
from collections.abc import Sequence

from .activations import relu, sigmoid, tanh
from .vectors import Number, number


class Value:
    """A node of a calculation's graph. After `y.backward()`, its `grad` is y's derivative by it.

    >>> x = Value(3)
    >>> y = x * x + x
    >>> y.backward()
    >>> y.data == 12 and x.grad == 7
    True
    """

    def __init__(self, data: Number, parents: Sequence[tuple["Value", Number]] = ()) -> None:
        self.data, self.parents = number(data, "Value"), parents
        self.grad: Number = 0

    def __repr__(self) -> str:
        return f"Value(data={self.data}, grad={self.grad})"

    # Each operation: its result, then each parent with its slope.

    def __add__(self, other: "Value | Number") -> "Value":
        other = as_value(other)
        return Value(self.data + other.data, [(self, 1), (other, 1)])

    def __sub__(self, other: "Value | Number") -> "Value":
        other = as_value(other)
        return Value(self.data - other.data, [(self, 1), (other, -1)])

    def __mul__(self, other: "Value | Number") -> "Value":
        other = as_value(other)
        return Value(self.data * other.data, [(self, other.data), (other, self.data)])

    def __truediv__(self, other: "Value | Number") -> "Value":
        other = as_value(other)
        quotient = self.data / other.data
        return Value(quotient, [(self, 1 / other.data), (other, -quotient / other.data)])

    def __pow__(self, exponent: Number) -> "Value":
        """The exponent is a plain number."""
        slope = exponent * self.data ** (exponent - 1) if number(exponent, "exponent") else 0
        return Value(self.data**exponent, [(self, slope)])

    def __neg__(self) -> "Value":
        return Value(-self.data, [(self, -1)])

    def relu(self) -> "Value":
        """At 0 there is no slope, and we agree to take 0."""
        return Value(relu(self.data), [(self, 1 if self.data > 0 else 0)])

    def sigmoid(self) -> "Value":
        h = sigmoid(self.data)
        return Value(h, [(self, h * (1 - h))])

    def tanh(self) -> "Value":
        h = tanh(self.data)
        return Value(h, [(self, 1 - h * h)])

    def exp(self) -> "Value":
        h = math.exp(self.data)
        return Value(h, [(self, h)])

    def log(self) -> "Value":
        """The natural logarithm."""
        return Value(math.log(self.data), [(self, 1 / self.data)])

    # Python turns to these when a plain number is on the left, as in 2 * x.

    __radd__, __rmul__ = __add__, __mul__

    def __rsub__(self, other: Number) -> "Value":
        return as_value(other) - self

    def __rtruediv__(self, other: Number) -> "Value":
        return as_value(other) / self

    def backward(self) -> None:
        """Send the derivative back through the graph, from this node to the inputs.

        As in PyTorch, an input adds it to the `grad` that it already has: set that to 0 between two steps.
        """
        nodes = self.in_order()
        for node in nodes:
            if node.parents:
                node.grad = 0
        self.grad += 1
        for node in reversed(nodes):  # So each has heard from all that use it, before it speaks.
            for parent, slope in node.parents:
                parent.grad += slope * node.grad  # Paths add.

    def in_order(self) -> list["Value"]:
        """List this node and all that it depends on, once each, and each after its parents."""
        listed: list[Value] = []
        met, path = {self}, [(self, iter(self.parents))]  # No recursion: a long sum is a deep graph.
        while path:
            node, parents = path[-1]
            unmet = next((parent for parent, _ in parents if parent not in met), None)
            if unmet is None:
                listed.append(node)
                path.pop()
            else:
                met.add(unmet)
                path.append((unmet, iter(unmet.parents)))
        return listed


def as_value(x: Value | Number) -> Value:
    """A constant is a node with no parent."""
    return x if isinstance(x, Value) else Value(x)
