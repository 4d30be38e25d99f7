from fractions import Fraction as F

import pytest

from lesson_core import (
    WORKED_NETWORK,
    Dense,
    Network,
    departure_from_affine,
    folded_tent,
    parameter_count,
    slice_pieces,
    zigzag,
)


@pytest.mark.parametrize(
    ("x2", "kinks", "slopes", "units", "departure"),
    [
        ("2", [("-6", "0"), ("-4", "0.1")], ["0", "0.05", "-0.05"], [[0], [1]], 0.225),
        ("-1.5", [("3", "0"), ("4.5", "-0.15")], ["0", "-0.1", "-0.05"], [[1], [0]], 0.2234375),
        ("0", [("0", "0")], ["0", "-0.05"], [[0, 1]], 0.2),
    ],
)
def test_the_lessons_slices(x2, kinks, slopes, units, departure):
    pieces = slice_pieces(WORKED_NETWORK, [-8, F(x2)], [8, F(x2)])
    assert [(p.end[0], p.end_output[0]) for p in pieces[:-1]] == [(F(x), F(y)) for x, y in kinks]
    assert [(p.end_output[0] - p.start_output[0]) / (p.end[0] - p.start[0]) for p in pieces] == [
        F(slope) for slope in slopes
    ]
    assert [[unit for _, unit in p.switches] for p in pieces[:-1]] == units
    assert departure_from_affine(WORKED_NETWORK, pieces) == pytest.approx(departure, abs=1e-12)


def test_without_relu_the_slice_is_straight_to_machine_precision():
    straight = WORKED_NETWORK.without_activations()
    pieces = slice_pieces(straight, [-8, 2], [8, 2])
    assert len(pieces) == 1
    assert departure_from_affine(straight, pieces) < 1e-15


def test_prince_problem_4_8():
    spread = Dense([[1], [1], [-1]], [F(-1, 6), F(-2, 6), F(4, 6)], "relu")
    gather = Dense([[-12, 9, -6]], [4])
    assert len(slice_pieces(Network([spread, gather]), [0], [1])) == 4
    assert len(slice_pieces(Network([spread, gather] * 2), [0], [1])) == 16


@pytest.mark.parametrize("k", range(1, 8))
@pytest.mark.parametrize("end", [1, 1.0])
def test_depth_doubles_where_width_adds(k, end):
    assert [p.end for p in slice_pieces(folded_tent(k), [0], [end])] == [
        (F(i + 1, 2**k),) for i in range(2**k)
    ]
    assert len(slice_pieces(zigzag(2 * k), [0], [end])) == 2 * k + 1
    assert parameter_count(folded_tent(k).sizes) == parameter_count(zigzag(2 * k).sizes) == 6 * k + 1


def test_a_switch_that_bends_nothing_is_no_kink():
    identity = Network([Dense([[1], [-1]], [0, 0], "relu"), Dense([[1, -1]], [0])])
    assert [(p.start_output, p.end_output) for p in slice_pieces(identity, [-1], [2])] == [((-1,), (2,))]


def test_a_piece_too_short_for_any_sampling_is_found():
    needle = Network([Dense([[1], [1]], [0, -F(1, 10**30)], "relu"), Dense([[1, -1]], [0])])
    assert [p.end for p in slice_pieces(needle, [-1], [1])] == [(0,), (F(1, 10**30),), (1,)]


@pytest.mark.parametrize(
    ("network", "start", "end", "message"),
    [
        (Network([Dense([[1]], [0], "tanh")]), [0], [1], "expected relu or identity, got tanh"),
        (WORKED_NETWORK, [1, 1], [1, 1], "two different ends"),
        (WORKED_NETWORK, [1], [1, 1], "start: expected 2 number.*got 1"),
        (WORKED_NETWORK, [1, 1], [1], "end: expected 2 number.*got 1"),
    ],
)
def test_refusals(network, start, end, message):
    with pytest.raises(ValueError, match=message):
        slice_pieces(network, start, end)


def test_too_many_pieces_are_refused_before_any_is_built(monkeypatch):
    monkeypatch.setattr("lesson_core.slices.through_relu", lambda *_: pytest.fail("pieces were built"))
    wide = Network([Dense([[1.0]] * 20_000, [-1.0 - t for t in range(20_000)], "relu")])
    with pytest.raises(ValueError, match="at most 20000 pieces"):
        slice_pieces(wide, [0], [20_001])


@pytest.mark.parametrize("end", [1, 1.0])
def test_the_limit_is_met_exactly_however_deep_the_network(end, monkeypatch):
    monkeypatch.setattr("lesson_core.patterns.MOST_CELLS", 32)
    assert len(slice_pieces(folded_tent(5), [0], [end])) == 32
    with pytest.raises(ValueError, match="at most 32 pieces"):
        slice_pieces(folded_tent(40), [0], [end])


def test_the_zigzag_swings_between_0_and_1():
    assert [p.end + p.end_output for p in slice_pieces(zigzag(3), [0], [1])] == [
        (F(1, 4), 0),
        (F(1, 2), 1),
        (F(3, 4), 0),
        (1, 1),
    ]


def test_the_departure_is_found_at_a_kink_along_any_axis():
    # ReLU(y − 1.13) from y = 1 to 3: the chord is at 0.13 × 1.87 / 2 above the kink.
    network = Network([Dense([[0, 1]], [F("-1.13")], "relu")])
    pieces = slice_pieces(network, [5, 1], [5, 3])
    assert departure_from_affine(network, pieces) == pytest.approx(0.13 * 1.87 / 2)


@pytest.mark.parametrize(("start", "end"), [(-1.0, 1), (-1, 1.0)])
def test_one_float_end_makes_every_number_a_float(start, end):
    (piece,) = slice_pieces(Network([Dense([[2]], [1])]), [start], [end])
    assert [type(value) for (value,) in piece[:4]] == [float] * 4


def test_float_weights_give_float_ends():
    (piece,) = slice_pieces(Network([Dense([[2.0]], [1])]), [0], [1])
    assert [type(value) for (value,) in piece[:4]] == [float] * 4


def test_a_slope_that_changes_by_rounding_alone_is_no_kink():
    network = Network([Dense([[0.1], [0.2], [-0.3]], [0, 0, 0], "relu"), Dense([[1, 1, -1]], [0])])
    assert len(slice_pieces(network, [-1], [1])) == 1
