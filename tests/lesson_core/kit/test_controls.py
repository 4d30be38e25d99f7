from fractions import Fraction as F

import pytest

from lesson_core.kit import Checkbox, Choice, Control, Player, Slider, TextArea, figure

TENTHS = Slider("a", "-0.25", 0.75, F(1, 10), "0,05")
COLOURS = Choice("Couleur", {"r": "rouge", "0.5": "gris", "a,b": "deux"})


def test_a_slider_takes_its_bounds_as_text_floats_or_fractions():
    slider = Slider("a", "-0.25", 0.75, F(1, 10), "0,05")
    found = (slider.minimum, slider.maximum, slider.step, slider.default)
    assert found == (F(-1, 4), F(3, 4), F(1, 10), F(1, 20))


@pytest.mark.parametrize(
    ("make", "default"),
    [
        (lambda: Slider("a", 2, 5), 2),
        (lambda: Slider("a", -2, 5, default=0), 0),
        (lambda: Player("a", 9, speed=1), 0),
        (lambda: Checkbox("a"), False),
        (lambda: Checkbox("a", default=True), True),
        (lambda: Choice("a", {"r": "R", "b": "B"}), "r"),
        (lambda: Choice("a", {"r": "R", "b": "B"}, default="b"), "b"),
        (lambda: TextArea("a", limit=5, example="abc"), ""),
    ],
)
def test_defaults(make, default):
    control = make()
    assert (control.label, control.default, type(control.default)) == ("a", default, type(default))


@pytest.mark.parametrize(
    ("control", "text", "value", "written"),
    [
        (TENTHS, "−0,25", F(-1, 4), "-0.25"),
        (TENTHS, "0.75", F(3, 4), "0.75"),
        (Slider("n", 1, 7, 3), "4,0", 4, "4"),
        (Slider("n", 0, 2, "0.5"), "1", F(1), "1"),
        (Slider("n", "0.5", "2.5"), "1.5", F(3, 2), "1.5"),
        (Slider("n", "0.5", "2.5", "0.5"), "1.5", F(3, 2), "1.5"),
        *((Checkbox("c"), word, True, "1") for word in ("1", "true", "yes", "on", " Oui ", "VRAI")),
        *((Checkbox("c"), word, False, "0") for word in ("0", "false", "no", "off", "non", "faux")),
        (COLOURS, "0,5", "0.5", "0.5"),
        (COLOURS, "a,b", "a,b", "a,b"),
        (TextArea("t", limit=3), " é\n", " é\n", " é\n"),
    ],
)
def test_reading_and_writing_back(control, text, value, written):
    found = control.read(text)
    assert (found, type(found), control.write(found)) == (value, type(value), written)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: TENTHS.read("-0.35"), "-0.35 is out of range; use a value from -0.25 to 0.75"),
        (lambda: TENTHS.read("0.85"), "out of range"),
        (lambda: TENTHS.read("0.12"), "off the step of 0.1; use 0.05 or 0.15"),
        (lambda: Slider("a", 0, 1, 0), "got 0 to 1 in steps of 0"),
        (lambda: Slider("a", 0, 1, -1), "minimum < maximum"),
        (lambda: Slider("a", 1, 1), "minimum < maximum"),
        (lambda: Slider("a", 1, 5, 3), "whole number of steps"),
        (lambda: Slider("a", 0, 1, default=2), "out of range"),
        (lambda: Checkbox("c").read(""), "neither true nor false"),
        (lambda: COLOURS.read("rouge"), "use one of r, 0.5, a,b"),
        (lambda: Choice("c", {}), "'' is not a choice"),
        (lambda: Choice("c", {"a": "A"}, default="b"), "'b' is not a choice"),
        (lambda: TextArea("t", limit=3).read("abcd"), "at most 3 characters, got 4"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize(
    ("control", "value", "words"),
    [
        (TENTHS, F(-1, 4), "a\u00a0=\u00a0−0,25"),
        (Player("Étape", 9, speed=1), 3, "Étape\u00a0=\u00a03"),
        (Checkbox("ReLU"), True, "ReLU : oui"),
        (Checkbox("ReLU"), False, "ReLU : non"),
        (COLOURS, "0.5", "Couleur : gris"),
        (TextArea("t", limit=3), "abc", ""),
    ],
)
def test_in_words(control, value, words):
    assert control.describe(value) == words


def test_a_player_counts_from_zero_and_keeps_its_options():
    player = Player("t", 9, speed=2.5)
    assert (player.minimum, player.maximum, player.step) == (0, 9, 1)
    assert (player.speed, player.restarts, player.seekable) == (2.5, True, True)
    other = Player("t", 9, speed=1, restarts=False)
    assert (other.restarts, other.seekable) == (False, True)


def test_a_text_area_keeps_its_options():
    area = TextArea("Points", limit=3, example="1;2", selects={"data": "own"})
    assert (area.label, area.example, area.selects) == ("Points", "1;2", {"data": "own"})
    assert TextArea("Points", limit=3).example == ""


def test_an_author_extends_a_kind_of_control_and_not_control_itself():
    class Dial(Slider):
        pass

    class Knob(Control):
        pass

    assert figure("a", "A", {"x": Dial("x", 0, 2)})(lambda x: x).controls["x"].positions() == ["0", "1", "2"]
    with pytest.raises(
        TypeError, match="Slider, Player, Checkbox, Choice, Cells, TextArea, TextLine, Hidden, or a subclass"
    ):
        figure("a", "A", {"x": Knob()})
