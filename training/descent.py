"""What the three trainings share. A model is a function of its weights, which are named as in its file."""

from collections.abc import Callable

import torch
from torch import Tensor

Weights = dict[str, list[Tensor]]
"""For each layer, its weights and then its biases, if it has any."""


def start(seed: int = 0) -> None:
    """On one thread, the sums are always taken in the same order."""
    torch.set_num_threads(1)
    torch.manual_seed(seed)


def layer(outputs: int, *inputs: int) -> list[Tensor]:
    """Weights of variance 1/n, and biases at 0."""
    weights = torch.randn(outputs, *inputs)
    return [weights / weights[0].numel() ** 0.5, torch.zeros(outputs)]


def descend(
    weights: Weights, batch_loss: Callable[[], Tensor], steps: int, rate: float, decay: float
) -> None:
    """Adam, with a rate that rises and then falls, and weights that `decay` towards 0."""
    tensors = [tensor.requires_grad_() for of_layer in weights.values() for tensor in of_layer]
    adam = torch.optim.AdamW(tensors, rate, weight_decay=decay)
    schedule = torch.optim.lr_scheduler.OneCycleLR(adam, rate, total_steps=steps, pct_start=0.05)
    for _ in range(steps):
        adam.zero_grad()
        batch_loss().backward()
        adam.step()
        schedule.step()


def rounded(weights: Weights) -> dict[str, object]:
    """Three decimals are enough, and keep the files small."""
    return {
        name: [(tensor.double().round(decimals=3) + 0).tolist() for tensor in tensors]
        for name, tensors in weights.items()
    }
