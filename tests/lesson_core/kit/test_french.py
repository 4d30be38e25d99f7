from fractions import Fraction as F

import pytest

from lesson_core.kit import counted, factor, french, point, scientific
from lesson_core.kit.french import read_decimal


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (french(F("-0.15")), "−0,15"),
        (french(-0.0), "0"),
        (french(-1e-12), "0"),
        (french(-0.0001, 3, pad=True), "0,000"),
        (french(407050), "407\u202f050"),
        (french(F("0.125"), 2), "0,13"),
        (french(F("-0.999"), 2), "−1"),
        (scientific(5.55e-17, 2), "5,55\u00a0×\u00a010⁻¹⁷"),
        (factor(-2), "(−2)"),
        (point(2, F("-1.5")), "(2\u202f;\u00a0−1,5)"),
        (counted(0, "coude"), "0\u00a0coude"),
        (counted(2, "coude"), "2\u00a0coudes"),
    ],
)
def test_writing(found, expected):
    assert found == expected


def test_nan_is_never_written():
    with pytest.raises(ValueError, match="got nan"):
        french(float("nan"))


@pytest.mark.parametrize("text", ["-1,5", "−1.5", " –1,50 "])
def test_reading(text):
    assert read_decimal(text) == F(-3, 2)


@pytest.mark.parametrize("text", ["", "1,5,2", "1e999999999", "1/0", "nan", "1_0", "9" * 5000])
def test_what_is_no_decimal_is_refused(text):
    with pytest.raises(ValueError, match="expected a number"):
        read_decimal(text)
