"""A recurrent layer is one dense layer, applied at every step to the input and to its own last output."""

from collections.abc import Iterable
from dataclasses import dataclass

from .network import Dense, SharedWeights
from .tensors import tensor
from .vectors import Matrix, Number, vector


@dataclass(frozen=True, init=False)
class Recurrent(SharedWeights):
    """hₜ = σ(Uxₜ + Vhₜ₋₁ + b), from h₀ = 0. Side by side, U and V are the weights of the `shared` layer."""

    input_weights: Matrix
    state_weights: Matrix
    shared: Dense

    def __init__(
        self,
        input_weights: Iterable[Iterable[Number]],
        state_weights: Iterable[Iterable[Number]],
        biases: Iterable[Number],
        activation: str = "tanh",
    ) -> None:
        u, v = checked_weights(input_weights, state_weights)
        shared = Dense([left + right for left, right in zip(u, v, strict=True)], biases, activation)
        vars(self).update(input_weights=u, state_weights=v, shared=shared)

    def __call__(self, sequence: Iterable[Iterable[Number]]) -> Matrix:
        """From sequence[step][input] to every state, in order."""
        state, states = vector([0] * self.shared.outputs, "state"), []
        for x in sequence:
            state = self.shared(vector(x, "input", len(self.input_weights[0])) + state)
            states.append(state)
        return tuple(states)


def checked_weights(input_weights: object, state_weights: object) -> tuple[Matrix, Matrix]:
    u, (units, _) = tensor(input_weights, "input_weights", ("unit", "input"))
    v, shape = tensor(state_weights, "state_weights", ("unit", "unit"))
    if shape != (units, units):
        raise ValueError(f"state_weights: expected the shape {(units, units)}, got {shape}")
    return u, v
