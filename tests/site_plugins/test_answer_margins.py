"""How near an answer must be, from just inside and just outside; and where formulas are compared."""

from fractions import Fraction as F

import pytest

from site_plugins.runner.formulas import Sampled
from site_plugins.runner.guest.expressions import FUNCTIONS
from site_plugins.runner.guest.formulas import sample
from site_plugins.runner.questions import Numbers


@pytest.mark.parametrize(
    ("values", "margins"),
    [
        ([2000.0, -3.0], [2e-6, 3e-9]),
        ([2000.0, 0.0, 0.001], [2e-6, 1e-9, 1e-9]),  # Near a zero, as for 1.
        ([4e-20, 0.0], [4e-29, 4e-29]),  # Or as for the largest, if all are small.
        ([0.0, 0.0], [1e-9, 1e-9]),
    ],
)
def test_a_formula_is_held_to_nine_digits_at_every_point(values, margins):
    right = Sampled([{}] * len(values), values)
    assert right.for_the_page() == {"values": values, "margins": margins}
    for rank, margin in enumerate(margins):
        for share, is_accepted in ((0.9, True), (-0.9, True), (1.1, False), (-1.1, False)):
            moved = [*values[:rank], values[rank] + share * margin, *values[rank + 1 :]]
            assert right.overlaps(right._replace(values=moved)) == is_accepted


def test_a_mistake_that_is_undefined_somewhere_is_not_the_answer():
    assert not Sampled([{}, {}], [1.0, 0.0]).overlaps(Sampled([{}, {}], [1.0, None]))


@pytest.mark.parametrize(
    ("floats", "gap", "is_accepted"),
    [
        ((True, False), F(9, 10**10), True),
        ((False, True), F(-9, 10**10), True),
        ((True, True), F(11, 10**10), False),
        ((False, False), F(1, 10**30), False),
    ],
)
def test_a_float_is_held_to_twelve_digits_and_a_fraction_to_all(floats, gap, is_accepted):
    right, mistake = Numbers([F(-1000)], [], F(0), floats[0]), Numbers([-1000 + gap], [], F(0), floats[1])
    assert right.overlaps(mistake) == is_accepted


@pytest.mark.parametrize(
    ("mistake", "is_accepted"),
    [("0.338", True), ("0.339", False), ("0.326", True), ("0.324", False)],  # 0.326 is typed as 0.33.
)
def test_with_two_digits_a_mistake_passes_as_it_is_or_once_rounded(mistake, is_accepted):
    right = Numbers([F(1, 3)], [], F(1, 200))
    assert right.overlaps(right._replace(values=[F(mistake)])) == is_accepted


@pytest.mark.parametrize(
    ("expression", "values", "unseen"),
    [
        ("abs(x)", [1, 3], []),
        ("abs(x - 4)", [5, 1], ["abs"]),
        ("abs(x) + abs(x - 4)", [6, 4], ["abs"]),
        ("abs(-2) * x", [-2, 6], []),
        ("max(x, 0) + min(x, 5)", [-1, 6], ["min"]),
        ("sqrt(x + 1) / (x - 3)", [0, None], []),
        ("(x - 2) ** 0.5", [None, 1], []),
    ],
)
def test_a_formula_at_two_points(expression, values, unseen):
    assert sample(expression, FUNCTIONS, [{"x": -1.0}, {"x": 3.0}]) == {"values": values, "unseen": unseen}
