"""One table for checks, options and links. tests/scripts holds the browser's reader to it too."""

import json
import re
from fractions import Fraction
from urllib.parse import quote

import pytest

from harness.sites import ROOT
from lesson_core.kit import Slider

TABLE = json.loads((ROOT / "tests/numbers.json").read_bytes())
CALCULATIONS = json.loads((ROOT / "tests/calculations.json").read_bytes())
WIDE = Slider("x", -(10**7), 10**7, "0.00001")


@pytest.mark.parametrize(("text", "value"), (TABLE["anywhere"] | TABLE["alone"]).items())
def test_a_control_reads_it(text, value):
    assert WIDE.read(text) == Fraction(value)


@pytest.mark.parametrize("text", TABLE["refused"])
def test_a_control_refuses_it(text):
    with pytest.raises(ValueError, match="expected a number"):
        WIDE.read(text)


def test_a_check_reads_the_same(convert):
    cases = TABLE["anywhere"].items()
    assert convert("\n\n".join(f"Soit {text}<!--= {value} -->." for text, value in cases)).problems == []
    wrong = convert("\n\n".join(f"Soit {text}<!--= {value} + 1 -->." for text, value in cases))
    assert len(wrong.problems) == len(cases)
    assert all(re.match(r"\d+: written .*, computed .* \+ 1`", problem) for problem in wrong.problems)


@pytest.mark.parametrize(("text", "value"), CALCULATIONS["read"].items())
def test_an_authors_calculation_is_worth_what_a_students_is(convert, text, value):
    typed = text.replace("*", "\\*")
    right = convert(f"Soit {typed}<!--= {f'float({value})' if len(value) > 12 else value} --> ici.")
    assert (right.problems, right.notes) == ([], [])
    assert len(convert(f"Soit {typed}<!--= 77 --> ici.").problems) == 1


@pytest.mark.parametrize("text", CALCULATIONS["refused"])
def test_what_a_student_is_refused_is_left_unread(convert, text):
    assert convert(f"Soit {text} = 77.").notes == []


def test_options_and_links_go_through_it(convert):
    page = convert(f"/// figure | slice\n    x2: −3/2\n///\n\n[a](#slice?x1={quote('2,5 × 10⁻⁰')}&x2=50 %)")
    assert page.problems == []
    assert 'value="-1.5"' in page.html
    assert 'data-figure="slice?x1=2.5&amp;x2=0.5"' in page.html


def test_a_slider_keeps_to_decimals():
    with pytest.raises(ValueError, match="expected decimals"):
        Slider("x", 0, 1, "1/3")
