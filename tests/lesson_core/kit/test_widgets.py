"""Each widget shows the state that it was given, and says what it sets."""

from fractions import Fraction as F
from xml.etree.ElementTree import fromstring

import pytest

from lesson_core.kit import Plot
from lesson_core.kit.widgets import Button, Field, Menu, Toolbar
from lesson_core.words import speaking


@pytest.mark.parametrize(("chosen", "selected"), [("a", ["a"]), ("b", ["b"]), ("c", ["c"]), ("z", [])])
def test_a_menu_selects_its_chosen_key_and_no_other(chosen, selected):
    options = {"a": "b", "b": "z", "c": "<c>"}  # A label may be another option's key.
    select = fromstring(Menu("Cible", options, chosen, {"target": "{value}"}).html()).find("select")
    assert select.attrib == {"aria-label": "Cible", "data-set-target": "{value}"}
    assert [(option.get("value"), option.text) for option in select] == list(options.items())
    assert [option.get("value") for option in select if "selected" in option.attrib] == selected


@pytest.mark.parametrize(("pressed", "shown"), [(None, None), (False, "false"), (True, "true")])
def test_a_button_is_a_switch_only_if_it_has_a_state(pressed, shown):
    button = fromstring(Button("Stylo", {"pen": 0, "note": '"<'}, pressed=pressed).html())
    assert (button.text, button.get("aria-pressed")) == ("Stylo", shown)
    assert (button.get("data-set-pen"), button.get("data-set-note")) == ("0", '"<')


@pytest.mark.parametrize(("language", "shown"), [("fr", "−0,667"), ("en", "−0.667")])
def test_a_field_shows_its_value_to_the_reader_and_its_limit_to_the_script(language, shown):
    with speaking(language):
        field = fromstring(Field("w", F(-2, 3), {"w": "{value}"}, limit=2.5).html()).find("input")
    assert [field.get(name) for name in ("value", "data-most", "data-set-w")] == [shown, "2.5", "{value}"]


@pytest.mark.parametrize(
    ("title", "role", "texts"), [("Outils", "group", ["Outils", "a", "b"]), ("", None, ["a", "b"])]
)
def test_a_toolbar_is_a_named_group_only_if_it_has_a_title(title, role, texts):
    toolbar = Toolbar(title, Button("a", {}), Button("b", {}))
    shown = fromstring(toolbar.html())
    assert (shown.get("role"), list(shown.itertext()), toolbar.lines()) == (role, texts, [])


@pytest.mark.parametrize(("label", "spoken"), [("", "+"), ("Ajouter", "Ajouter")])
def test_a_button_in_a_plot_keeps_a_click_apart_from_a_preview(label, spoken):
    plot = Plot((0, 4), (0, 10))
    plot.button((1, 8), "+", {"chosen": "1.0"}, label=label, size=30, previews={"pointed": "2.0"})
    button = fromstring(plot.html("")).find(".//button")
    assert (button.get("style"), button.get("aria-label")) == (
        "left:25.00%;bottom:80.00%;--size:30px",
        spoken,
    )
    data = {name: text for name, text in button.attrib.items() if name.startswith("data-")}
    assert data == {"data-set-chosen": "1.0", "data-preview-pointed": "2.0"}


def test_a_widget_cannot_set_what_is_no_name():
    with pytest.raises(ValueError, match="expected the name of a control, got 'a b'"):
        Button("a", {"a b": 1}).html()
