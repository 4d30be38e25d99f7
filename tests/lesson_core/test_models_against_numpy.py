"""The shipped weights, run again in numpy: they give our outputs, and the scores that the lessons quote."""

import gzip
import json
import re
from random import Random

import numpy as np
import pytest

from harness.strokes import filled_in, written
from lesson_core.data import communes, digits, text_of
from lesson_core.figures.digits import fooled, stages
from lesson_core.figures.digits.reader import reader_figure
from lesson_core.figures.names.embeddings import VOWELS, nearest, places
from lesson_core.figures.transformer.writer import writer_figure
from lesson_core.models import language
from lesson_core.models.counting import Counts, pairs
from lesson_core.models.digit_reader import trained_reader
from lesson_core.models.handwriting import normalised
from lesson_core.models.sign_by_sign import after
from lesson_core.models.transformer import trained_transformer
from lesson_core.models.window import trained_window
from training import report

RESULTS = json.loads(text_of("results.json"))


def shipped(name):
    layers = json.loads(text_of(f"{name}.json")).items()
    return {key: [np.array(part) for part in parts] for key, parts in layers if isinstance(parts, list)}


def dense(layer, x):
    return x @ layer[0].T + layer[1]


def digit_scores(images):
    weights, x = shipped("digit_reader"), np.array(images)[:, None]
    for kernels, biases in (weights["first"], weights["second"]):
        windows = np.lib.stride_tricks.sliding_window_view(
            np.pad(x, [(0, 0), (0, 0), (1, 1), (1, 1)]), (3, 3), (2, 3)
        )
        x = (np.einsum("ncijkl,ockl->noij", windows, kernels) + biases[:, None, None]).clip(0)
        x = x.reshape(*x.shape[:2], x.shape[2] // 2, 2, -1, 2).max((3, 5))
    return dense(weights["last"], x.reshape(len(x), -1))


def window_scores(signs):
    weights = shipped("window")
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(signs, [(0, 0), (5, 0)]), 6, 1)
    end_to_end = weights["signs"][0][windows].reshape(*signs.shape, -1)
    return dense(weights["last"], dense(weights["hidden"], end_to_end).clip(0))


def transformer_scores(signs):
    weights, length = shipped("transformer"), signs.shape[1]

    def norm(name, x):
        centred = x - x.mean(-1, keepdims=True)
        return centred / np.sqrt(x.var(-1, keepdims=True) + 1e-5) * weights[name][0] + weights[name][1]

    x = weights["signs"][0][signs] + weights["positions"][0][:length]
    for b in "01":
        normal = norm(f"{b}.first_norm", x)
        q, k, v = (
            dense(weights[f"{b}.{n}"], normal).reshape(-1, length, 4, 8) for n in ("query", "key", "value")
        )
        e = np.exp(np.einsum("nihd,njhd->nhij", q, k) / np.sqrt(8)) * np.tri(length)
        heads = np.einsum("nhij,njhd->nihd", e / e.sum(-1, keepdims=True), v)
        x = x + dense(weights[f"{b}.mix"], heads.reshape(x.shape))
        x = x + dense(
            weights[f"{b}.narrow"], dense(weights[f"{b}.widen"], norm(f"{b}.second_norm", x)).clip(0)
        )
    return dense(weights["last"], norm("last_norm", x))


def ranks(*texts):
    return np.array([[communes.SIGNS.index(sign) for sign in text] for text in texts])


def test_the_data_are_those_of_the_lessons():
    every = np.array([(*digit.pixels, digit.label) for digit in digits.all_digits()])
    assert (every.shape, every[:, :64].max(), len(digits.for_test())) == ((1797, 65), 16, 497)
    assert np.bincount(every[:, 64]).tolist() == [178, 182, 177, 183, 181, 182, 181, 179, 174, 180]  # UCI's.
    parts = [*communes.for_training(), *communes.for_validation(), *communes.for_test()]
    assert (len(set(communes.all_names())), len(set(parts))) == (32_735, len(parts))
    assert sorted({*"".join(parts), communes.END}) == sorted(communes.SIGNS)


@pytest.mark.parametrize(
    "files",
    [
        "digits.csv digit_reader.json",
        "communes.txt window.json contexts.json plane.json",
        "communes.txt transformer.json",
    ],
)
def test_a_lessons_data_weigh_under_300_kb(files):
    assert sum(len(gzip.compress(text_of(name).encode())) for name in files.split()) < 300_000


def test_our_models_give_numpys_scores():
    image, name = digits.for_test()[0].image, "l'isle-sur-la-sorgue"
    assert np.allclose(trained_reader()(image).scores, digit_scores([image])[0])
    assert np.allclose(trained_transformer()("." + name), transformer_scores(ranks("." + name))[0])
    starts = [trained_window()(name[:end]) for end in range(len(name) + 1)]
    assert np.allclose(starts, window_scores(ranks("." + name))[0])
    sizes = [
        sum(part.size for layer in shipped(n).values() for part in layer)
        for n in ("digit_reader", "transformer")
    ]
    assert sizes == [1898, 21_166]


def numbers(rows):
    plain = str.maketrans(",−", ".-")
    return np.array([[float(cell.translate(plain)) for cell in row] for row in rows])


@pytest.mark.parametrize("sample", [0, 1, 5])
def test_the_square_that_is_written_out_is_numpys_largest(sample):
    (kernels, biases), image = shipped("digit_reader")["first"], digits.for_validation()[sample].image
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(image, 1), (3, 3))
    z = np.einsum("ijkl,okl->oij", windows, kernels[:, 0]) + biases[:, None, None]
    rank, row, column = np.unravel_index(z.argmax(), z.shape)
    shown, steps = reader_figure(**reader_figure.read({"sample": str(sample)})).parts[-1].parts
    assert f"carte\u00a0{rank + 1}, ligne\u00a0{row + 1}, colonne\u00a0{column + 1}" in shown.title
    assert np.allclose(numbers(shown.matrices["pixels"]), windows[row, column], atol=0.0051)
    assert np.allclose(numbers(shown.matrices["noyau"]), kernels[rank, 0], atol=0.0051)
    written = numbers([re.findall(r"−?\d[\d,]*", steps.steps[-1])])
    assert np.allclose(written, [z.max() - biases[rank], biases[rank], z.max()], atol=0.0051)


def test_the_kernels_are_drawn_with_their_signs():
    """On a blank pad too. Only a weight can be negative, and the faintest ones are left as paper."""
    kernels, _ = shipped("digit_reader")["first"]
    shades = np.round(12 * kernels / (0.65 * abs(kernels).max()))
    drawn = reader_figure(**reader_figure.read({"ink": ""})).plots[1].content()
    orange = "".join(re.findall(r'class="area crisp orange"[^>]* d="([^"]*)"', drawn))
    assert orange.count("z") == (shades < 0).sum() > 0


def test_the_head_that_is_written_out_is_numpys():
    weights, signs = shipped("transformer"), ranks(".plou")[0]
    x = weights["signs"][0][signs] + weights["positions"][0][: len(signs)]
    gains, biases = weights["0.first_norm"]
    x = (x - x.mean(-1, keepdims=True)) / np.sqrt(x.var(-1, keepdims=True) + 1e-5) * gains + biases
    products = dense(weights["0.key"], x)[:, 16:24] @ dense(weights["0.query"], x)[-1, 16:24]
    e = np.exp(products / np.sqrt(8))
    (table,) = writer_figure(**writer_figure.read({"text": "Plou", "head": "3"})).parts[-1].parts
    shown = numbers(row[1:] for row in table.rows).T
    assert ("".join(row[0] for row in table.rows), table.marked) == ("•plou", {products.argmax()})
    assert np.allclose(shown, [products, products / np.sqrt(8), e / e.sum()], atol=0.00051)


def on_test(images):
    return np.mean(digit_scores(images).argmax(1) == [digit.label for digit in digits.for_test()])


def test_the_reader_passes_97_percent_and_loses_little_on_the_pad():
    random = Random(1)
    accuracy = on_test([digit.image for digit in digits.for_test()])
    on_the_pad = on_test([np.array(normalised(filled_in(digit, random))) / 16 for digit in digits.for_test()])
    assert 0.97 < accuracy == pytest.approx(RESULTS["convolutional"], abs=1e-4)
    assert on_the_pad > accuracy - 0.05


@pytest.mark.parametrize("digit", range(10))
def test_synthetic_strokes_are_read_at_any_size_and_place(digit):
    random = Random(digit)
    images = [np.array(normalised(written(digit, random))) / 16 for _ in range(30)]
    assert np.sum(digit_scores(images).argmax(1) == digit) >= 29


@pytest.mark.parametrize(
    ("name", "scores", "most"), [("window", window_scores, 1.85), ("transformer", transformer_scores, 1.7)]
)
def test_the_loss_on_the_held_out_names(name, scores, most):
    surprises = []
    for length in {len(name) for name in communes.for_test()}:
        signs = ranks(*(f".{name}." for name in communes.for_test() if len(name) == length))
        z = scores(signs[:, :-1])
        surprises += [
            *(np.log(np.exp(z).sum(-1)) - np.take_along_axis(z, signs[:, 1:, None], 2)[..., 0]).flat
        ]
    assert most > np.mean(surprises) == pytest.approx(RESULTS[name], abs=1e-4)


def test_pairs_and_longer_contexts():
    table = np.ones((46, 46))
    learnt, tested = (
        ranks(f".{'.'.join(names)}.")[0] for names in (communes.for_training(), communes.for_test())
    )
    np.add.at(table, (learnt[:-1], learnt[1:]), 1)
    loss = -np.log(table / table.sum(1, keepdims=True))[tested[:-1], tested[1:]].mean()
    assert language.mean_loss(pairs(), communes.for_test()) == pytest.approx(loss)
    assert RESULTS["pairs"] == pytest.approx(loss, abs=1e-4)
    recorded = json.loads(text_of("contexts.json"))
    best = min(recorded, key=lambda length: recorded[length]["validation"])
    again = language.mean_loss(Counts(communes.for_training(), 3, 0.01), communes.for_validation())
    assert (best, recorded[best]["validation"]) == ("3", round(again, 4))


def test_the_dense_networks_scores_are_those_of_a_run():
    assert report.dense_accuracy(digits.all_digits()) == pytest.approx(RESULTS["dense"], abs=1e-4)
    assert all(RESULTS[name] < RESULTS[f"{name}, random split"] for name in ("dense", "convolutional"))


def test_the_gradient_by_the_pixels_is_that_of_finite_differences():
    image = np.array(digits.for_validation()[3].image) + np.random.default_rng(1).uniform(0, 0.1, (8, 8))
    steps = 1e-6 * np.eye(64).reshape(64, 8, 8)
    slopes = (digit_scores(image + steps) - digit_scores(image - steps)) / 2e-6
    assert np.allclose(
        fooled.fooling.towards(stages.reader()(image.tolist()), 9, 5), slopes[:, 9] - slopes[:, 5], atol=1e-5
    )


def test_the_first_head_looks_at_the_sign_before():
    starts = [name[:end] for name in communes.for_validation()[:40] for end in range(1, len(name) + 1)]
    assert np.mean([after(start).heads[0].weights[-2] for start in starts]) > 0.75


def test_a_line_parts_the_vowels_from_the_consonants():
    letters = {sign: at for sign, at in places().items() if sign.isalpha()}
    points, is_vowel = (
        np.array([[*at, 1] for at in letters.values()]),
        np.array([sign in VOWELS for sign in letters]),
    )
    assert np.array_equal(points @ np.linalg.lstsq(points, 2.0 * is_vowel - 1)[0] > 0, is_vowel)
    assert (set(nearest("è")), nearest("-")[0]) == ({"é", "y"}, " ")
