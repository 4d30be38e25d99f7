"""Train the convolutional network of lesson 7. Its settings were chosen on the validation set."""

from collections.abc import Sequence
from random import Random

import torch
from torch import Tensor
from torch.nn import functional

from lesson_core.data.digits import TRAINING, VALIDATION, Digit, all_digits, for_training, for_validation
from lesson_core.training import shuffled

from .descent import Weights, descend, layer, rounded, start
from .files import write_json

STEPS, BATCH, RATE, DECAY = 12_000, 64, 0.01, 0.05
SHIFT, WARP, THICKEN = 0.15, 0.18, 0.6
"""How far a copy may go: in half-sides, in the entries of its matrix, and in the logarithm of its power."""


def scores(weights: Weights, images: Tensor) -> Tensor:
    for name in ("first", "second"):
        images = functional.max_pool2d(functional.conv2d(images, *weights[name], padding=1).relu(), 2)
    return functional.linear(images.flatten(1), *weights["last"])


def tensors(digits: Sequence[Digit]) -> tuple[Tensor, Tensor]:
    return torch.tensor([[digit.image] for digit in digits]), torch.tensor([digit.label for digit in digits])


def copies(images: Tensor) -> Tensor:
    """Each image a little shifted, tilted and stretched, with a thinner or a thicker line."""
    noise = 2 * torch.rand(len(images), 2, 3) - 1
    grid = functional.affine_grid(
        torch.eye(2, 3) + noise * torch.tensor([WARP, WARP, SHIFT]), images.shape, align_corners=False
    )
    moved = functional.grid_sample(images, grid, mode="bicubic", align_corners=False).clamp(0, 1)
    return moved ** (THICKEN * (2 * torch.rand(len(images), 1, 1, 1) - 1)).exp()


def trained(digits: Sequence[Digit]) -> Weights:
    start()
    weights = {"first": layer(8, 1, 3, 3), "second": layer(16, 8, 3, 3), "last": layer(10, 64)}
    images, labels = tensors(digits)

    def batch_loss() -> Tensor:
        batch = torch.randint(len(labels), [BATCH])
        return functional.cross_entropy(scores(weights, copies(images[batch])), labels[batch])

    descend(weights, batch_loss, STEPS, RATE, DECAY)
    return weights


def accuracy(weights: Weights, digits: Sequence[Digit]) -> float:
    images, labels = tensors(digits)
    return int((scores(weights, images).argmax(1) == labels).sum()) / len(labels)


def main() -> None:
    weights = trained(for_training())
    print(f"Digits: {accuracy(weights, for_validation()):.1%} on the validation set")
    mixed = shuffled(all_digits(), Random(0))  # The lesson compares its split with a random one.
    if_mixed = accuracy(trained(mixed[:TRAINING]), mixed[TRAINING + VALIDATION :])
    write_json("digit_reader.json", rounded(weights) | {"accuracy_on_a_random_split": if_mixed})


if __name__ == "__main__":
    main()
