"""Our layers, optimisers and exports against real PyTorch. `make test-pytorch` runs this."""

import json
import re
from functools import partial
from pathlib import Path

import pytest
import torch
from torch.nn import functional

import lesson_core as ours
from lesson_core.data import text_of
from lesson_core.data.digits import for_test
from lesson_core.experiments import optimisers
from lesson_core.figures.workshop import exported, workshop_figure
from lesson_core.figures.workshop.export import exported_for_pytorch
from lesson_core.models.digit_reader import trained_reader
from lesson_core.models.sign_by_sign import next_sign
from lesson_core.models.transformer import trained_transformer
from lesson_core.models.window import trained_window
from lesson_core.numerics.quick import QuickConv2D, QuickDense
from training import digits, names

ACTIVATIONS = {"identity": lambda z: z, "relu": torch.relu, "tanh": torch.tanh, "sigmoid": torch.sigmoid}


@pytest.fixture(autouse=True)
def seed():
    torch.manual_seed(0)


def drawn(*shape):
    return torch.randn(*shape, dtype=torch.float64, requires_grad=True)


def are_close(got, expected):
    got = torch.tensor(got, dtype=torch.float64)
    return got.shape == expected.shape and torch.allclose(got, expected, rtol=1e-10, atol=1e-12)


@pytest.mark.parametrize("activation", ACTIVATIONS)
def test_dense_layers_and_their_gradients(activation):
    w1, b1, w2, b2, x, y = drawn(5, 3), drawn(5), drawn(2, 5), drawn(2), drawn(3), drawn(2)
    output = functional.linear(ACTIVATIONS[activation](functional.linear(x, w1, b1)), w2, b2)
    ((output - y) ** 2 / 2).sum().backward()
    net = ours.Network(
        [ours.Dense(w1.tolist(), b1.tolist(), activation), ours.Dense(w2.tolist(), b2.tolist())]
    )
    first, second = ours.backpropagate(net, x.tolist(), y.tolist()).gradients
    got = [net(x.tolist()), first.weights, first.biases, second.weights, second.biases]
    assert all(map(are_close, got, [output, w1.grad, b1.grad, w2.grad, b2.grad]))


@pytest.mark.parametrize(("stride", "padding"), [(1, 0), (1, 1), (2, 1), (3, 2)])
def test_convolutions(stride, padding):
    for layer, theirs, kernels, x in (
        (ours.Conv1D, functional.conv1d, drawn(4, 2, 3), drawn(2, 9)),
        (ours.Conv2D, functional.conv2d, drawn(4, 2, 3, 2), drawn(2, 6, 7)),
    ):
        biases = drawn(4)
        got = layer(kernels.tolist(), biases.tolist(), stride=stride, padding=padding)(x.tolist())
        assert are_close(got, theirs(x, kernels, biases, stride, padding))


def test_the_recurrent_layer():
    rnn, x = torch.nn.RNN(2, 3).double(), drawn(6, 2)
    biases = rnn.bias_ih_l0 + rnn.bias_hh_l0
    layer = ours.Recurrent(rnn.weight_ih_l0.tolist(), rnn.weight_hh_l0.tolist(), biases.tolist())
    assert are_close(layer(x.tolist()), rnn(x)[0])


def test_softmax_cross_entropy_and_layer_norm():
    z = drawn(7)
    assert are_close(ours.softmax(z.tolist()), z.softmax(0))
    assert are_close(ours.cross_entropy(z.tolist(), 2), functional.cross_entropy(z, torch.tensor(2)))
    assert are_close(ours.layer_norm(z.tolist()), functional.layer_norm(z, [7]))


def test_value():
    def f(a, b):
        return ((a * b).tanh() + (a - b).relu() ** 3 / (1 + b.exp())).sigmoid().log() * a

    theirs = [torch.tensor(x, dtype=torch.float64, requires_grad=True) for x in (0.7, -1.2)]
    mine = [ours.Value(0.7), ours.Value(-1.2)]
    for _ in range(2):  # Both add to the gradient that is there.
        f(*theirs).backward()
        f(*mine).backward()
    assert all(are_close(a.grad, b.grad) for a, b in zip(mine, theirs, strict=True))


@pytest.mark.parametrize(
    ("optimiser", "theirs"),
    [
        (optimisers.plain, torch.optim.SGD),
        (optimisers.momentum, partial(torch.optim.SGD, momentum=0.9)),
        (partial(optimisers.momentum, kept=4 / 9), partial(torch.optim.SGD, momentum=4 / 9)),
        (optimisers.adam, torch.optim.Adam),
    ],
)
def test_optimisers(optimiser, theirs):
    theta = drawn(4)
    descent, mine, memory = theirs([theta], lr=0.05), theta.tolist(), ()
    for _ in range(30):
        theta.grad = drawn(4).detach()
        mine, memory = optimiser(mine, (3 * theta.grad).tolist(), 3, 0.05, memory)
        descent.step()
    assert are_close(mine, theta)


def test_the_program_of_lesson_5_learns_xor():
    lesson = (Path(__file__).parents[2] / "docs/lecons/derivation-automatique.md").read_text("utf-8")
    exec(re.search(r"(?s)```python\n(import torch.*?)```", lesson)[1], made := {})
    assert made["reseau"](made["x"]).flatten().tolist() == pytest.approx([0, 1, 1, 0], abs=0.01)


@pytest.mark.parametrize(
    "state",
    [
        {},
        {"activation": "tanh", "data": "five", "sine1": "1"},
        {"activation": "sigmoid", "data": "bumps", "product": "1"},
        {"activation": "none", "data": "plane"},
    ],
)
def test_the_workshops_two_exports_agree(state):
    setup = workshop_figure.read(state | {"epoch": "5"})
    exec(exported(**setup), mine := {})
    exec(exported_for_pytorch(**setup), theirs := {})
    for point in (3 * drawn(20, 2)).tolist():
        features = mine["features"](*point)
        assert are_close(
            mine["network"](features), theirs["network"](torch.tensor(features, dtype=torch.float64))
        )
        assert theirs["predict"](*point) == pytest.approx(mine["predict"](*point))


def test_max_pool():
    image = drawn(3, 7, 6)
    assert all(
        are_close(ours.max_pool(image.tolist(), n), functional.max_pool2d(image, n)) for n in (1, 2, 3)
    )


@pytest.mark.parametrize("causal", [False, True])
def test_attention(causal):
    q, k, v = drawn(5, 3), drawn(5, 3), drawn(5, 4)
    theirs = functional.scaled_dot_product_attention(q, k, v, is_causal=causal)
    assert are_close(ours.attention(q.tolist(), k.tolist(), v.tolist(), causal), theirs)


def shipped(name):
    layers = json.loads(text_of(f"{name}.json")).items()
    return {
        key: [torch.tensor(part, dtype=torch.float64) for part in parts]
        for key, parts in layers
        if isinstance(parts, list)
    }


def test_the_convolutional_network():
    images = [digit.image for digit in for_test()[:20]]
    theirs = digits.scores(shipped("digit_reader"), torch.tensor(images, dtype=torch.float64)[:, None])
    for reader in (trained_reader(), trained_reader(QuickConv2D, QuickDense)):
        assert are_close([reader(image).scores for image in images], theirs)


@pytest.mark.parametrize("name", ["y", "l'haÿ-les-roses", "saint-germain-de-tallevende-la-"])
def test_the_language_models(name):
    signs = names.tensors([name])[0][:, : len(name) + 1]
    starts = [name[:end] for end in range(len(name) + 1)]
    theirs = names.transformer_scores(shipped("transformer"), signs)[0]
    assert are_close(trained_transformer()("." + name), theirs)
    assert are_close([next_sign(start) for start in starts], theirs.softmax(1))
    assert are_close(
        [trained_window()(start) for start in starts], names.window_scores(shipped("window"), signs)[0]
    )
