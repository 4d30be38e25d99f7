"""Train the two language models, and count the contexts. Their settings were chosen on the validation set."""

from collections.abc import Callable, Sequence

import torch
from torch import Tensor
from torch.nn import functional

from lesson_core.data.communes import END, LONGEST, SIGNS, for_training, for_validation
from lesson_core.models.counting import Counts
from lesson_core.models.language import mean_loss
from lesson_core.models.transformer import HEADS
from lesson_core.models.window import WINDOW

from .descent import Weights, descend, layer, rounded, start
from .files import write_json

WIDTH, HIDDEN = 32, 64
EMBEDDING, WINDOW_HIDDEN = 10, 96
LONGEST_CONTEXT = 6
BATCH, RATE, DECAY = 96, 0.012, 0.03
UNUSED = -100
"""The target that PyTorch's cross-entropy skips."""
Scores = Callable[[Weights, Tensor], Tensor]


def tensors(names: Sequence[str]) -> tuple[Tensor, Tensor]:
    """For each name, the signs that are read and those that follow them, made up to one length."""
    ranks = [[SIGNS.index(sign) for sign in END + name + END] for name in names]
    inputs = [row[:-1] + [0] * (LONGEST + 2 - len(row)) for row in ranks]
    return torch.tensor(inputs), torch.tensor(
        [row[1:] + [UNUSED] * (LONGEST + 2 - len(row)) for row in ranks]
    )


def window_scores(weights: Weights, signs: Tensor) -> Tensor:
    windows = functional.pad(signs, [WINDOW - 1, 0]).unfold(1, WINDOW, 1)
    end_to_end = functional.embedding(windows, *weights["signs"]).flatten(2)
    return functional.linear(functional.linear(end_to_end, *weights["hidden"]).relu(), *weights["last"])


def transformer_scores(weights: Weights, signs: Tensor) -> Tensor:
    def dense(name: str, x: Tensor) -> Tensor:
        return functional.linear(x, *weights[name])

    def norm(name: str, x: Tensor) -> Tensor:
        return functional.layer_norm(x, [WIDTH], *weights[name])

    x = functional.embedding(signs, *weights["signs"]) + weights["positions"][0][: signs.shape[1]]
    for block in (0, 1):
        normal = norm(f"{block}.first_norm", x)
        in_heads = (
            dense(f"{block}.{name}", normal).unflatten(2, [HEADS, -1]) for name in ("query", "key", "value")
        )
        answers = functional.scaled_dot_product_attention(
            *(t.transpose(1, 2) for t in in_heads), is_causal=True
        )
        x = x + dense(f"{block}.mix", answers.transpose(1, 2).flatten(2))
        x = x + dense(f"{block}.narrow", dense(f"{block}.widen", norm(f"{block}.second_norm", x)).relu())
    return dense("last", norm("last_norm", x))


def new_window() -> Weights:
    return {
        "signs": [0.3 * torch.randn(len(SIGNS), EMBEDDING)],
        "hidden": layer(WINDOW_HIDDEN, WINDOW * EMBEDDING),
        "last": layer(len(SIGNS), WINDOW_HIDDEN),
    }


def new_transformer() -> Weights:
    weights = {
        "signs": [0.3 * torch.randn(len(SIGNS), WIDTH)],
        "positions": [0.3 * torch.randn(LONGEST + 1, WIDTH)],
    }
    for name in ("0.first_norm", "0.second_norm", "1.first_norm", "1.second_norm", "last_norm"):
        weights[name] = [torch.ones(WIDTH), torch.zeros(WIDTH)]
    for block in (0, 1):
        weights |= {f"{block}.{name}": layer(WIDTH, WIDTH) for name in ("query", "key", "value", "mix")}
        weights |= {f"{block}.widen": layer(HIDDEN, WIDTH), f"{block}.narrow": layer(WIDTH, HIDDEN)}
    return weights | {"last": layer(len(SIGNS), WIDTH)}


def total_loss(scores: Scores, weights: Weights, inputs: Tensor, targets: Tensor) -> Tensor:
    length = int((targets != UNUSED).sum(1).max())
    every = scores(weights, inputs[:, :length]).flatten(0, 1)
    return functional.cross_entropy(every, targets[:, :length].flatten(), reduction="sum")


def trained(new: Callable[[], Weights], scores: Scores, steps: int) -> Weights:
    start()
    weights, (inputs, targets) = new(), tensors(for_training())
    signs_a_batch = BATCH * (targets != UNUSED).sum() / len(targets)

    def batch_loss() -> Tensor:
        """Short and long names go through apart, so that little time is spent past their ends."""
        batch = torch.randint(len(inputs), [BATCH])
        by_length = batch[(targets[batch] != UNUSED).sum(1).argsort(stable=True)]
        groups = by_length.tensor_split([2 * BATCH // 3])
        return (
            sum(total_loss(scores, weights, inputs[group], targets[group]) for group in groups)
            / signs_a_batch
        )

    descend(weights, batch_loss, steps, RATE, DECAY)
    inputs, targets = tensors(for_validation())
    loss = total_loss(scores, weights, inputs, targets).item() / (targets != UNUSED).sum()
    print(f"{scores.__name__}: {loss:.3f} a sign on the validation set")
    return weights


def about_contexts(length: int) -> dict[str, float]:
    counts = Counts(for_training(), length, extra=0.01)
    return {
        "filled": len(counts.seen),
        "training": round(mean_loss(counts, for_training()), 4),
        "validation": round(mean_loss(counts, for_validation()), 4),
    }


def main() -> None:
    write_json("window.json", rounded(trained(new_window, window_scores, 15_000)))
    write_json(
        "contexts.json", {str(length): about_contexts(length) for length in range(LONGEST_CONTEXT + 1)}
    )
    write_json("transformer.json", rounded(trained(new_transformer, transformer_scores, 25_000)))


if __name__ == "__main__":
    main()
