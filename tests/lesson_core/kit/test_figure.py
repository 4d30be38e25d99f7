import json
import math
from fractions import Fraction as F
from xml.etree import ElementTree

import pytest

from lesson_core.kit import (
    Checkbox,
    Choice,
    Lines,
    Matrices,
    Note,
    Plot,
    Readout,
    Slider,
    Table,
    View,
    figure,
)
from lesson_core.kit.host import handle
from lesson_core.kit.scale import Scale
from lesson_core.kit.standalone import standalone_svg

CONTROLS = {"a": Slider("a", -1, 1, 0.1, 0.3), "on": Checkbox("On"), "c": Choice("C", {"0.1": "x", "b": "y"})}
demo = figure("demo", "Essai", CONTROLS)(lambda a, on, c: View("Un essai.", Readout("a", "a", a)))


def test_controls_are_read_exactly():
    assert demo.read({}) == {"a": F(3, 10), "on": False, "c": "0.1"}
    assert demo.read({"a": "−0,7", "on": "Oui", "c": "0,1"}) == {"a": F(-7, 10), "on": True, "c": "0.1"}


@pytest.mark.parametrize(
    ("state", "message"),
    [
        ({"a": "2"}, "out of range; use a value from -1 to 1"),
        ({"a": "0,25"}, "off the step of 0.1; use 0.2 or 0.3"),
        ({"on": "peut-être"}, "neither true nor false"),
        ({"c": "z"}, "use one of 0.1, b"),
        ({"z": "1"}, "its controls are a, on, c"),
    ],
)
def test_a_wrong_state_says_how_to_mend_it(state, message):
    with pytest.raises(ValueError, match=message):
        demo.read(state)


def test_a_slider_must_end_on_its_grid():
    with pytest.raises(ValueError, match="whole number of steps"):
        Slider("a", 0, 1, 0.3)


def test_marks_land_where_the_axes_say():
    plot = Plot((-2, 6), (0, 10), height=100)
    plot.line([(-2, 0), (0, 7.5)])
    plot.marker((4, 2.5), (7, 0))
    assert 'd="M0.0 100.0L140.0 25.0"' in plot.content()
    assert 'x="75.00%" y="75.00%" class="marker' in plot.content()
    assert plot.content().count('class="marker') == 1


def test_a_curve_is_not_joined_across_a_pole():
    plot = Plot((-3, 3), (-5, 5))
    plot.curve(math.tan)
    assert plot.content().count("M") == 3


@pytest.mark.parametrize(
    ("slip", "message"),
    [
        (lambda: Plot((0, 1), (0, 1)).line([], tone="bleu"), "one of blue, .* got 'bleu'"),
        (lambda: Plot((0, 1), (0, 1)).marker(shape="star"), "one of dot, .* got 'star'"),
        (lambda: Choice("C", {1: "un"}), "expected text keys"),
        (lambda: Choice("C", ["un", "deux"]), "expected text keys"),
    ],
)
def test_a_slip_says_what_was_expected(slip, message):
    with pytest.raises((ValueError, TypeError), match=message):
        slip()


def test_parts_show_what_was_meant():
    assert Lines("a = 12").lines() == ["a = 12"]
    assert [Readout("p", "p", p).value for p in (2**-30, 0, 0.25)] == ["9,3\u00a0×\u00a010⁻¹⁰", "0", "0,25"]


def test_ticks_are_round():
    assert list(Scale((-0.6, 0.6)).ticks.values()) == ["−0,6", "−0,4", "−0,2", "0", "0,2", "0,4", "0,6"]


def test_text_stays_text_in_the_page_and_in_a_saved_svg():
    text = '"><script>&'
    plot = Plot((0, 1), (0, 1), text, text, title=text, x_ticks={0: text}, drag=(text, None))
    plot.line([(0, 0), (1, 1)], label=text)
    plot.text((0, 0), text)
    parts = [Readout(text, text, text, text), Note(text), Lines([text]), Table(text, [text], [[text, text]])]
    view = View(text, plot, *parts, Matrices(text, {text: [[text]]}))
    page = view.render(text)
    for markup in (f"<p>{page['drawing']}{page['readouts']}</p>", standalone_svg(view, text, text)):
        tree = ElementTree.fromstring(markup)
        assert not [element for element in tree.iter() if element.tag.endswith("script")]
        assert text in "".join(tree.itertext())


def test_the_host_answers_a_failure_instead_of_raising():
    request = {"source": "lesson_core.figures.slice:slice_figure", "state": {"x1": "99"}}
    assert json.loads(handle(json.dumps(request)))["error"].startswith("ValueError: x1: 99 is out of range")
