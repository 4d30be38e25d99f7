"""max_pool and attention, by hand and against numpy; and the quick layers against the readable ones."""

from fractions import Fraction as F

import numpy as np
import pytest

from lesson_core import attention, attention_weights, max_pool, softmax
from lesson_core.data.digits import for_validation
from lesson_core.models.digit_reader import trained_reader
from lesson_core.models.sign_by_sign import after
from lesson_core.models.transformer import trained_transformer
from lesson_core.numerics.quick import QuickConv2D, QuickDense, quick_max_pool

KEYS, VALUES = [[1, 0], [0, 1], [1, 1]], [[1, 0], [0, 2], [3, 3]]


@pytest.mark.parametrize(("height", "width", "size"), [(4, 6, 2), (5, 7, 2), (3, 3, 3), (2, 3, 1)])
def test_max_pool(height, width, size):
    image = np.random.default_rng(1).normal(-1, size=(2, height, width))
    rows, columns = height // size, width // size
    expected = image[:, : rows * size, : columns * size].reshape(2, rows, size, columns, size).max((2, 4))
    assert np.array_equal(max_pool(image, size), expected)


def test_max_pool_stays_exact():
    assert max_pool([[[F(1, 3), 0], [-2, F(1, 4)]]], 2) == (((F(1, 3),),),)


def test_the_attention_of_lesson_9():
    assert attention_weights([2, 0], KEYS) == pytest.approx([0.446, 0.108, 0.446], abs=5e-4)
    assert attention([[2, 0]], KEYS, VALUES)[0] == pytest.approx([1.783, 1.554], abs=5e-4)
    assert attention([[10**4, -(10**4)]], KEYS, VALUES) == ((1, 0),)


@pytest.mark.parametrize("causal", [False, True])
def test_attention(causal):
    q, k, v = (np.random.default_rng(seed).normal(size=(5, width)) for seed, width in enumerate((3, 3, 4)))
    weights = np.exp(q @ k.T / np.sqrt(3)) * (np.tri(5) if causal else 1)
    assert np.allclose(attention(q, k, v, causal), weights / weights.sum(1, keepdims=True) @ v, atol=1e-12)


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: max_pool([[1, 2], [3, 4]], 2), r"as in image\[channel\]\[row\]\[column\]"),
        (lambda: max_pool([[[1, 2]]], 2), "at least 2"),
        (lambda: max_pool([[[1]]], 0), "size: expected a whole number"),
        (lambda: attention([2, 0], KEYS, VALUES), "queries: expected 2 indices"),
        (lambda: attention([[2]], KEYS, VALUES), "keys: expected 1 coordinate"),
        (lambda: attention(KEYS, KEYS, VALUES[:2]), "values: expected 3 position"),
        (lambda: attention([[2, 0]], KEYS, VALUES, causal=True), "one for each key"),
    ],
)
def test_wrong_shapes_are_refused(call, said):
    with pytest.raises(ValueError, match=said):
        call()


def test_the_quick_reader_is_the_readable_one():
    for digit in for_validation()[:3]:
        quick = trained_reader(QuickConv2D, QuickDense)(digit.image, quick_max_pool)
        readable = trained_reader()(digit.image)
        assert all(np.allclose(a, b, atol=1e-12) for a, b in zip(quick, readable, strict=True))


def test_sign_by_sign_is_the_whole_pass():
    name = "saint-rémy-en-l'eau (sur loire)"
    whole = [softmax(scores) for scores in trained_transformer()("." + name)]
    assert np.allclose([after(name[:end]).probabilities for end in range(32)], whole, atol=1e-12)
