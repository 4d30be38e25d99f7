"""The figures of lessons 3 and 4 show what their text says."""

import re
from fractions import Fraction

import pytest

from lesson_core.figures.classifying import losses, overfitting, softmax, start, xor
from lesson_core.figures.sharing import channels, convolution, image, recurrent, stacked, tensors
from lesson_core.kit import Readout


def readouts(figure, **state):
    view = figure(**figure.read({name: str(value) for name, value in state.items()}))
    return {p.name: " ".join(p.value.split()) for p in view.parts if isinstance(p, Readout)}


@pytest.mark.parametrize(
    ("figure", "state", "expected"),
    [
        (softmax.softmax_figure, {"c": 2}, {"p1": "0,665", "p2": "0,245", "p3": "0,090", "total": "1"}),
        (softmax.entropy_figure, {}, {"loss": "0,408", "gradient": "(−0,335 ; 0,245 ; 0,09)"}),
        (softmax.entropy_figure, {"right": 3}, {"p": "0,090", "loss": "2,408"}),
        (losses.losses_figure, {}, {"square": "−0,0066", "entropy": "−0,9933"}),
        (xor.xor_figure, {}, {"right": "4 sur 4"}),
        (xor.xor_figure, {"relu": 0}, {"right": "3 sur 4"}),  # ŷ = 2 − x₁ − x₂
        (start.start_figure, {"epoch": 60}, {"distinct": "1"}),
        (start.start_figure, {"epoch": 60, "start": "different"}, {"distinct": "3"}),
        (tensors.tensors_figure, {}, {"axes": "4", "first": "2 × 3 × 4 × 5", "last": "2 × 4 × 5 × 3"}),
        (convolution.convolution_figure, {}, {"length": "4", "shared": "4", "dense": "28"}),
        (convolution.convolution_figure, {"stride": 2, "padding": 1, "place": 6}, {"length": "3"}),
        (stacked.stacked_figure, {}, {"deep": "(16 ; 7)", "single": "(16 ; 7)"}),
        (stacked.stacked_figure, {"relu": 1}, {"deep": "(16 ; 11)", "verdict": "différentes"}),
        (image.image_figure, {"kernel": "1" * 9}, {"highest": "8", "lowest": "0"}),
        (image.image_figure, {"image": "0" * 21 + "1" * 7 + "0" * 21}, {"highest": "0", "lowest": "0"}),
        (channels.channels_figure, {}, {"shared": "320", "dense": "16 981 120"}),
        (channels.channels_figure, {"inputs": 32, "kernels": 64}, {"shared": "18 496"}),
        (recurrent.recurrent_figure, {"step": 2}, {"state": "2,5", "parameters": "3"}),
        (recurrent.recurrent_figure, {"step": 4, "u": -1, "v": 1}, {"state": "2"}),
        (recurrent.time_figure, {}, {"gain": "0,00515"}),
        (recurrent.time_figure, {"v": 1.1}, {"gain": "117"}),
    ],
)
def test_readouts(figure, state, expected):
    assert expected.items() <= readouts(figure, **state).items()


def both_losses(epoch=200, **state):
    shown = readouts(overfitting.overfitting_figure, epoch=epoch, **state)
    return [float(shown[name].replace(",", ".")) for name in ("train", "validation")]


def test_overfitting_and_each_of_its_remedies():
    (early_train, early), (train, late) = both_losses(40), both_losses()
    assert (train < early_train, late > 3 * early) == (True, True)
    best = int(readouts(overfitting.overfitting_figure, epoch=200)["best"])
    run = overfitting.overfitting_run(width=12, noise=Fraction("0.35"), count="30", penalty="0")
    validation = [run.score(epoch, "test").loss for epoch in range(201)]
    assert (best, validation[best]) == (38, min(validation))  # The lesson links to that epoch.
    more_train, more = both_losses(count=150)
    assert more < more_train + 0.15 < early
    assert both_losses(penalty=0.01)[1] < 1.05 * both_losses(40, penalty=0.01)[1] < late / 3
    assert min(*both_losses(width=1), *both_losses(penalty=0.3)) > 0.45


def test_from_zero_only_the_output_bias_moves():
    view = start.start_figure(epoch=60, start="zero")
    assert set(re.findall(r"\d,\d+", " ".join(view.parts[-1].lines()))) == {"0,000"}
    assert readouts(start.start_figure, epoch=60, start="zero")["bias"].startswith(
        "1,4"
    )  # The mean of x² is 22/15.
