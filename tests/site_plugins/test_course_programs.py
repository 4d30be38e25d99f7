"""Each lone Python exercise, against right programs in several styles and the usual wrong ones."""

import pytest

from harness.labs import cells_of
from harness.sites import ROOT
from lesson_core.cells.run import run

TESTS = {
    lesson.stem: cell.tests
    for lesson in (ROOT / "docs/lecons").iterdir()
    for cell in cells_of(lesson.stem)
    if cell.tests and not cell.share
}
PRELUDE = "import numpy as np\nfrom math import exp, log\n"
PROGRAMS = {
    # By lesson: the program around a blank, then the right and the wrong ways to fill it.
    "ce-que-calcule-un-reseau": (
        "relu = lambda z: max(z, 0)\ndot = lambda a, b: sum(p * q for p, q in zip(a, b))\n"
        "def couche(W, b, x): return {}",
        [
            "[relu(dot(w, x) + c) for w, c in zip(W, b)]",
            "np.maximum(0.0, np.array(W) @ x + b)",
            "tuple(relu(dot(W[i], x) + b[i]) for i in range(len(b)))",
        ],
        [
            "[dot(w, x) + c for w, c in zip(W, b)]",
            "[relu(dot(w, x)) + c for w, c in zip(W, b)]",
            "[relu(dot(w, x) + b[0]) for w in W]",
            "[relu(dot(w[:2], x) + c) for w, c in zip(W, b)]",
            "[relu(dot(w, x) + c) for w, c, _ in zip(W, b, x)]",
            "[relu(dot(w, x) + c * len(x)) for w, c in zip(W, b)]",
        ],
    ),
    "retropropagation": (
        "def un_pas(w, b, x, y, t):\n    e = w * x + b - y\n    return {}",
        [
            "w - t * e * x, b - t * e",
            "[w + t * -e * x, b + t * -e]",
            "np.array([w, b]) - t * e * np.array([x, 1])",
        ],
        [
            "w + t * e * x, b + t * e",
            "w - t * e, b - t * e",
            "w - 2 * t * e * x, b - 2 * t * e",
            "w - t * e * x, b",
            "w - t * e * x, b - t * ((w - t * e * x) * x + b - y)",
            "w - t * abs(e) * x, b - t * abs(e)",
        ],
    ),
    "classer-et-generaliser": (
        "def softmax(s):\n    over = lambda m: [exp(z - m) / sum(exp(y - m) for y in s) for z in s]\n"
        "    return {}",
        [
            "over(max(s))",
            "[exp(z - (max(s) + log(sum(exp(y - max(s)) for y in s)))) for z in s]",
            "np.exp(np.array(s) - max(s)) / np.exp(np.array(s) - max(s)).sum()",
            "tuple(over(max(s) + 1))",
        ],
        [
            "over(max(s))[::-1]",
            "sorted(over(max(s)), reverse=True)",
            "over(0)",
            "over(min(s))",
            "over(s[0])",
            "over(max(0, *s))",
            "over(sum(s) / len(s))",
            "[exp(z - max(s)) for z in s]",
        ],
    ),
    "convolutions-et-recurrence": (
        "def convolution(s, k, b):\n    n = len(s) - len(k) + 1\n    return {}",
        [
            "np.correlate(s, k, 'valid') + b",
            "[b + sum(s[i + j] * w for j, w in enumerate(k)) for i in range(n)]",
        ],
        [
            "np.convolve(s, k, 'valid') + b",
            "np.correlate(s, k, 'same') + b",
            "np.correlate(s, k, 'valid')[: n - 1] + b",
            "np.correlate(s, k, 'valid') + b * len(k)",
            "np.maximum(0, np.correlate(s, k, 'valid') + b)",
        ],
    ),
}


def test_every_exercise_is_tried():
    assert PROGRAMS.keys() == TESTS.keys()


@pytest.mark.parametrize(
    ("lesson", "blank", "is_right"),
    [
        (lesson, blank, blank in right)
        for lesson, (_, right, wrong) in PROGRAMS.items()
        for blank in right + wrong
    ],
)
def test_the_verdict(lesson, blank, is_right):
    result = run(PRELUDE + PROGRAMS[lesson][0].format(blank), TESTS[lesson])
    assert (result.error, result.passed == result.tests > 0) == (None, is_right)
    assert all(failure.message for failure in result.failures)
