"""Each inverse gives known values, and undoes its function. A round trip alone would pass two like faults."""

from fractions import Fraction as F

import numpy as np
import pytest

from lesson_core.kit import Cells, Checkbox, Choice, Player, Slider, TextArea, View, figure
from lesson_core.kit.controls import Changes, Hidden
from lesson_core.kit.french import french, scientific, write_decimal
from lesson_core.kit.numerals import read_number
from lesson_core.kit.scale import Scale


@pytest.mark.parametrize(
    ("bounds", "log", "spaced"),
    [((-2, 6), False, np.linspace), ((3, 4), False, np.linspace), ((0.02, 500), True, np.geomspace)],
)
def test_a_scale_goes_from_shares_to_values_and_back(bounds, log, spaced):
    scale, shares, values = Scale(bounds, log=log), np.linspace(0, 1, 9), spaced(*bounds, 9)
    assert [scale.value(share) for share in shares] == pytest.approx(values, rel=1e-13)
    assert [scale.share(value) for value in values] == pytest.approx(shares, abs=1e-13)


@pytest.mark.parametrize(("log", "below", "above"), [(False, -48.5, 149.5), (True, 0.1, 1000)])
def test_a_scale_goes_on_past_its_ends(log, below, above):
    scale, shares = Scale((1, 100), log=log), (-0.5, 1.5)
    assert [scale.value(share) for share in shares] == pytest.approx([below, above])
    assert [scale.share(value) for value in (below, above)] == pytest.approx(shares)


@pytest.mark.parametrize(
    ("write", "value", "text"),
    [
        (french, F(-12345678, 1000), "−12\u202f345,678"),
        (french, F(1, 20), "0,05"),
        (write_decimal, F(-12345678, 1000), "-12345.678"),
        (write_decimal, F(1, 10**15), "0.000000000000001"),
        (scientific, F(-56, 10**18), "−5,6\u00a0×\u00a010⁻¹⁷"),
        (scientific, F(3 * 10**12), "3\u00a0×\u00a010¹²"),
    ],
)
def test_a_written_number_is_read_back(write, value, text):
    assert (write(value), read_number(text)) == (text, value)


def test_a_state_with_every_kind_of_control_goes_to_a_link_and_back():
    rows = {
        "slider": (Slider("a", -1, 1, 0.25), "-0.75", F(-3, 4)),
        "player": (Player("t", 9, speed=1), "7", 7),
        "box": (Checkbox("b", default=True), "0", False),
        "choice": (Choice("c", {"r": "rouge", "v": "vert"}), "v", "v"),
        "cells": (Cells("k", [[5] * 3] * 2, values=(5, -1, 2)), "012100", ((5, -1, 2), (-1, 5, 5))),
        "text": (TextArea("p", limit=9), "1;2\n", "1;2\n"),
        "hidden": (Hidden(r"\d\.\d"), "1.0", "1.0"),
        "changes": (Changes(), "12:rate:0.1;30:w5:-2;", ((12, "rate", F(1, 10)), (30, "w5", -2))),
    }
    controls, texts, values = ({name: row[rank] for name, row in rows.items()} for rank in range(3))
    demo = figure("demo", "Essai", controls)(lambda **_: View("Rien."))
    assert (demo.read(texts), demo.write(values)) == (values, texts)
