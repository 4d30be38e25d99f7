from fractions import Fraction as F

import pytest

from lesson_core import WORKED_NETWORK, Dense, Network, backpropagate, descend, finite_difference, loss


def test_the_lessons_gradient_is_exact():
    value, (first, second) = backpropagate(WORKED_NETWORK, [1, 2], [1])
    assert value == F("0.66125")
    assert (second.weights, second.biases) == (((F("-0.805"), F("-1.15")),), (F("-1.15"),))
    assert first.biases == (F("-0.575"), F("0.575"))
    assert first.weights == ((F("-0.575"), F("-1.15")), (F("0.575"), F("1.15")))


def test_the_derivatives_for_each_layers_outputs():
    first, second = backpropagate(WORKED_NETWORK, [-5, 2], [1]).gradients
    assert (first.outputs, second.outputs) == ((F("-0.475"), F("0.475")), (F("-0.95"),))


def test_finite_differences_are_exact_on_a_quadratic():
    # L = ½ (2 × 3 + 5 − 1)², so ∂L/∂w = 10 × 3 and ∂L/∂b = 10. A step of 2 must not replace them.
    network = Network([Dense([[2]], [5])])
    assert finite_difference(network, [3], [1], 0, 0, source=0, step=2) == 30
    assert finite_difference(network, [3], [1], 0, 0) == 10


def test_with_both_units_off_only_the_output_bias_learns():
    first, second = backpropagate(WORKED_NETWORK, [2, F("-1.5")], [1]).gradients
    assert (first.weights, first.biases) == (((0, 0), (0, 0)), (0, 0))
    assert (second.weights, second.biases) == (((0, 0),), (-1,))


def test_one_step():
    moved = descend(WORKED_NETWORK, backpropagate(WORKED_NETWORK, [1, 2], [1]).gradients, F("0.1"))
    assert moved([1, 2]) == (F("0.4694475"),)
    assert [layer.activation for layer in moved.layers] == ["relu", "identity"]
    assert float(loss(moved, [1, 2], [1])) == pytest.approx(0.140743, abs=5e-7)


def test_on_a_kink_the_finite_difference_averages_two_slopes():
    x = [F("1.5"), F("-0.5")]
    assert backpropagate(WORKED_NETWORK, x, [1]).gradients[0].biases[0] == 0
    slope_when_on = (-0.05 - 1) * 0.5
    measured = finite_difference(WORKED_NETWORK, x, [1], 0, 0)
    assert float(measured) == pytest.approx(slope_when_on / 2, abs=1e-3)


def test_mazurs_worked_example():
    network = Network(
        [
            Dense([[0.15, 0.20], [0.25, 0.30]], [0.35, 0.35], "sigmoid"),
            Dense([[0.40, 0.45], [0.50, 0.55]], [0.60, 0.60], "sigmoid"),
        ]
    )
    value, (first, second) = backpropagate(network, [0.05, 0.10], [0.01, 0.99])
    found = (value, second.weights[0][0], first.weights[0][0])
    assert found == pytest.approx((0.298371109, 0.082167041, 0.000438568), abs=1e-9)


def test_a_target_of_the_wrong_size_is_refused():
    with pytest.raises(ValueError, match=r"target: expected 1 number.*got 2"):
        backpropagate(WORKED_NETWORK, [1, 2], [1, 0])


def test_gradients_of_another_network_are_refused():
    gradients = backpropagate(Network([Dense([[1]], [0])]), [1], [1]).gradients
    with pytest.raises(ValueError, match=r"gradients: expected 2 .*got 1"):
        descend(WORKED_NETWORK, gradients, 1)
    with pytest.raises(ValueError, match=r"gradient: expected 2 number.*got 1"):
        descend(WORKED_NETWORK, gradients * 2, 1)
