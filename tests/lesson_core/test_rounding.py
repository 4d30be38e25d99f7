"""Pieces and regions in floats, at scales where floats fail: they are right, or refused."""

from fractions import Fraction as F
from random import Random

import pytest

from lesson_core import WORKED_NETWORK, Dense, Network, Region, plane_regions, random_network, slice_pieces

WINDOW = ((-1, 1), (-1, 1))


def relus(*layers):
    return Network(Dense(weights, biases, "relu") for weights, biases in layers)


def areas(network, xs=(-1, 1), ys=(-1, 1)):
    return {region.pattern: region.area for region in plane_regions(network, xs, ys)}


def corners(network, start, end):
    pieces = slice_pieces(network, [start], [end])
    return [pieces[0].start + pieces[0].start_output, *(piece.end + piece.end_output for piece in pieces)]


def near(values):
    return pytest.approx(values, rel=1e-9, abs=0)


@pytest.mark.parametrize("scale", [1e8, 1e200, 1e308, 1e-200, 1e-300])
def test_the_scale_of_a_layer_moves_no_boundary(scale):
    network = relus(([[scale, 0], [0, scale]], [-scale / 2, 0]))
    assert areas(network) == near(
        {((False, False),): 1.5, ((False, True),): 1.5, ((True, False),): 0.5, ((True, True),): 0.5}
    )
    assert [piece.end for piece in slice_pieces(network, [-1, 1], [1, 1])] == [(0.5, 1), (1, 1)]


@pytest.mark.parametrize("scale", [1e8, 1e200, 1e-200])
def test_a_product_may_leave_the_floats_and_come_back(scale):
    # Scaled up twice and down twice, this is ReLU(ReLU(x) − ½).
    network = relus(([[scale, 0]], [0]), ([[scale]], [0]), ([[1 / scale]], [0]), ([[1 / scale]], [-0.5]))
    regions = plane_regions(network, *WINDOW)
    assert [region.area for region in regions] == near([2, 1, 1])
    assert regions[-1].affine.weights[0] + regions[-1].affine.biases == near((1, 0, -0.5))
    first, second = slice_pieces(network, [-1, 0], [1, 0])
    assert first.end + second.end_output == near((0.5, 0, 0.5))
    assert (first.switches, second.switches) == (((3, 0),), ())


def test_a_tiny_region_far_from_the_origin_has_its_area():
    # A right triangle with sides of 2⁻³⁰, at (½, ¾).
    big = 2.0**30
    network = relus(([[big, 0], [0, big], [-big, -big]], [-big / 2, -big * 0.75, big * 1.25 + 1]))
    assert areas(network)[((True, True, True),)] == near(2.0**-61)


@pytest.mark.parametrize("bias", [1e9, 1e13, 1e20])
def test_a_large_bias_that_the_next_layer_takes_back(bias):
    # ReLU((x + bias) + 0.3 − bias) switches at x = −0.3, but bias + 0.3 is no float.
    network = relus(([[1, 0]], [bias]), ([[1]], [0.3]), ([[1]], [-bias]))
    assert list(areas(network).values()) == near([1.4, 2.6])
    first, second = slice_pieces(network, [-1, 0], [1, 0])
    assert first.end + second.end_output == near((-0.3, 0, 1.3))


def test_an_output_whose_terms_cancel():
    # (10²⁰ x + x) − 10²⁰ x is x, where floats find 0.
    network = Network(
        [Dense([[1e20, 0], [1, 0]], [0, 0]), Dense([[1, 1], [1, 0]], [0, 0]), Dense([[1, -1]], [0])]
    )
    assert plane_regions(network, *WINDOW)[0].affine == Dense([[1.0, 0]], [0])
    assert slice_pieces(network, [-1, 0], [2, 0])[0][2:4] == ((-1,), (2,))


@pytest.mark.parametrize(
    ("xs", "ys"),
    [((-1e9, 1e9), (-1e-6, 1e-6)), ((1e8, 1e8 + 1), (-1e8 - 1, -1e8)), ((0, 1e150), (0, 1e-150))],
)
def test_windows_that_are_flat_or_far_away(xs, ys):
    (left, right), (bottom, top) = xs, ys
    width, height = right - left, top - bottom
    network = relus(([[1, 0], [0, 1]], [-(left + width / 4), -(bottom + height / 2)]))
    shares = [area / (width * height) for area in areas(network, xs, ys).values()]
    assert shares == near([1 / 8, 1 / 8, 3 / 8, 3 / 8])


def test_a_window_as_wide_as_the_floats():
    # Its width is no float, and neither is the distance between its two ends.
    network = relus(([[1e-30, 0]], [0]))
    assert [min(region.vertices)[0] for region in plane_regions(network, (-1e308, 1e308), (0, 1))] == [
        -1e308,
        0,
    ]


def test_a_steep_ramp_is_not_taken_for_a_flat_line():
    ramp = Network([Dense([[1e13], [1e13]], [0, -1], "relu"), Dense([[1, -1]], [0])])
    assert corners(ramp, -1, 1) == [(-1, 0), (0, 0), (1e-13, 1), (1, 1)]


def test_a_spike_is_not_taken_for_a_dead_unit():
    spike = relus(([[1e13], [-1e13]], [0, 0]), ([[-1, -1]], [1]))
    assert corners(spike, -1, 1) == [(-1, 0), (-1e-13, 0), (0, 1), (1e-13, 0), (1, 0)]


def test_a_large_output_hides_no_kink_of_a_small_one():
    assert corners(relus(([[1e13], [1]], [2e13, 0])), -1, 1) == [(-1, 1e13, 0), (0, 2e13, 0), (1, 3e13, 1)]


def test_kinks_that_fall_on_one_float_are_one_kink():
    # The second unit switches 10⁻³⁰⁰ after the first, at x = 1.
    network = relus(([[1.0]], [-1]), ([[1], [1]], [0, -1e-300]))
    first, second = slice_pieces(network, [0], [2])
    assert (first.end, second.start, first.switches) == ((1,), (1,), ((0, 0), (1, 0), (1, 1)))


def test_decimals_that_floats_miss_by_a_digit_make_no_extra_piece():
    # 0.1 + 0.2 is not 0.3 in floats. The second output, x − x, sends the question to fractions.
    hidden = Dense([[0.1], [0.2], [0.3], [1], [1]], [-0.03, -0.06, -0.09, 5, 5], "relu")
    network = Network([hidden, Dense([[1, 1, -1, 1, 0], [0, 0, 0, 1, -1]], [0, 0])])
    assert corners(network, -1, 1) == [near((-1, 4, 0)), near((1, 6, 0))]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: areas(relus(([[1e200, 0]], [0]), ([[1e200]], [0]))), "affine map: .* too large"),
        (lambda: areas(relus(([[1e-200, 0]], [0]), ([[1e-200]], [0]))), "affine map: .* too small"),
        (lambda: corners(relus(([[1e200]], [0]), ([[1e200]], [0])), -1, 1), "output: .* too large"),
        (lambda: corners(relus(([[1e-200]], [0]), ([[1e-200]], [0])), -1, 1), "output: .* too small"),
        (lambda: corners(Network([Dense([[-1e200]], [0])]), 0, 1e200), "output: .* too large"),
        (lambda: areas(WORKED_NETWORK, (0, 1e200), (0, 1e200)), "area: .* too large"),
        (lambda: areas(WORKED_NETWORK, (0, 1e-200), (0, 1e-200)), "area: .* too small"),
        (
            lambda: areas(WORKED_NETWORK, (1e15, 1e15 + 1), (0, 1)),
            "x range: .* tell well apart, got 1000000000000000.0 and",
        ),
        (lambda: areas(WORKED_NETWORK, (0, 1), (1e10, 1e10 + 1)), "y range: .* tell well apart"),
        (lambda: corners(relus(([[1]], [0])), 1e15, 1e15 + 1), "segment: .* tell well apart"),
        (lambda: corners(relus(([[1e20]], [-1e20]), ([[-1]], [1])), 0, 2), r"a step at \(1.0,\)"),
        (lambda: corners(relus(([[1e20]], [-1e20]), ([[-1]], [1e-10])), 0, 2), "a step"),
    ],
)
def test_what_floats_cannot_hold_is_refused(call, message):
    with pytest.raises(ValueError, match=f"{message}.* as fractions"):
        call()


def test_exact_work_comes_back_as_floats():
    network = relus(([[-3e-300, 0]], [1e-300]), ([[-1e300]], [2]))
    for region in plane_regions(network, *WINDOW):
        numbers = [*sum(region.vertices, ()), *region.affine.weights[0], *region.affine.biases]
        assert {type(value) for value in numbers} == {float}
    for piece in slice_pieces(network, [-1, 0], [1, 0]):
        assert {type(value) for values in piece[:4] for value in values} == {float}


def test_lines_through_a_point_leave_no_sliver_when_fractions_are_asked():
    # In floats 0.1 + 0.2 is not 0.3. The last unit, x − x, sends the question to fractions.
    lines = Dense([[1, 0], [0, 1], [1, 1], [1, 0], [1, 0]], [-0.1, -0.2, -0.3, 5, 5], "relu")
    assert len(areas(Network([lines, Dense([[0, 0, 0, 1, -1]], [0])]))) == 6


def test_fractions_have_no_such_limits():
    big = 10**200
    assert (
        list(areas(relus(([[big, 0]], [0]), ([[big]], [0])), (-big, big), (big, big + 1)).values())
        == [big] * 2
    )
    assert Region(((0, 0), (F(1, big), 0), (0, F(1, big))), (), None).area == F(1, 2 * big**2)


def test_ordinary_networks_never_wait_for_fractions(monkeypatch):
    monkeypatch.setattr(
        "lesson_core.numerics.rounding.in_fractions", lambda _: pytest.fail("fractions were used")
    )
    no_biases = relus(([[0.1, 0.3], [0.2, 0.4]], [0, 0]), ([[0.5, -0.5]], [0]), ([[2.0]], [0]))
    dead = relus(([[0.1, 0.3], [0.2, 0.4]], [-9, 0]), ([[1.0, 0], [0, 1]], [0, 0]))
    for network in (no_biases, dead, *(random_network([2, 5, 5, 5, 1], seed=seed) for seed in range(5))):
        plane_regions(network, (-2, 2), (-2, 2))
        slice_pieces(network, (-2, 1), (2, 0))


@pytest.mark.parametrize("seed", range(40))
def test_floats_give_what_the_same_numbers_give_as_fractions(seed):
    random = Random(seed)

    def values(count):
        scales = [1, 1, 1e8, 1e-8, 1e13, 1e-90, 1e90]
        return [(2 * random.random() - 1) * scales[int(7 * random.random())] for _ in range(count)]

    layers = [([values(2), values(2)], values(2)) for _ in range(3)]
    exact = relus(*(([map(F, row) for row in weights], map(F, biases)) for weights, biases in layers))
    found, expected = areas(relus(*layers)), areas(exact)
    assert min(found.values()) > 0
    for pattern in {*found, *expected}:
        assert found.get(pattern, 0) == pytest.approx(float(expected.get(pattern, 0)), abs=1e-8)
    for region in plane_regions(relus(*layers), *WINDOW):
        if region.area > 1e-6:
            centre = [sum(map(F, values)) / len(values) for values in zip(*region.vertices, strict=True)]
            assert region.affine(centre) == near(tuple(map(float, exact(centre))))
