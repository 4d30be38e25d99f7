"""What a figure writes agrees with what it draws, on the page and in a saved file."""

import re
from itertools import pairwise
from xml.etree import ElementTree

import pytest

from lesson_core import Dense, Network
from lesson_core.figures.backward import backward_figure
from lesson_core.figures.common import percent
from lesson_core.figures.descent import descent_figure
from lesson_core.figures.diagram import Diagram, blank
from lesson_core.figures.sharing.image import image_figure
from lesson_core.figures.workshop import workshop_figure
from lesson_core.kit import Plot, View
from lesson_core.kit.standalone import standalone_svg


@pytest.mark.parametrize(
    ("share", "text"), [(199 / 200, "99,5"), (1999 / 2000, "99,9"), (1, "100"), (1 / 4000, "0,1"), (0, "0")]
)
def test_a_score_is_100_percent_only_if_every_point_is_right(share, text):
    assert percent(share) == f"{text} %"


def test_the_descents_verdict_fits_its_path_at_every_rate():
    for hundredths in range(1, 181):
        # By hand: L = ((w + b − 0,65)² + b²) / 4, from (−0,5 ; 0).
        rate, w, b, losses = hundredths / 100, -0.5, 0, []
        for _ in range(21):
            losses.append(((w + b - 0.65) ** 2 + b * b) / 4)
            w, b = w - rate * (w + b - 0.65) / 2, b - rate * (w + 2 * b - 0.65) / 2
        said = descent_figure(**descent_figure.read({"rate": str(rate)})).summary
        assert ("diverge" in said) == (rate > 2 / ((3 + 5**0.5) / 4)), rate
        assert ("chaque pas" in said) == all(before < after for before, after in pairwise(losses)), rate
        assert "oscille" not in said or 0.001 < losses[-1] < losses[-2], rate
        assert "atteint le minimum" not in said or losses[-1] < 0.001, rate


@pytest.mark.parametrize(("pens", "classes"), [("02", "AC"), ("1", "AB"), ("3", "AD"), ("014", "ABE")])
def test_only_the_classes_that_she_has_drawn_count(pens, classes):
    view = workshop_figure(data="drawn", drawn="".join(f"1,{rank},{pen};" for rank, pen in enumerate(pens)))
    legend = view.plots[0].legend
    assert list(legend) == [f"classe {name}" for name in classes]
    assert "C" not in classes or "green" in legend["classe C"]


def test_years_on_an_axis_have_no_space():
    plot = Plot((1998, 2004), (0, 20_000))
    assert (plot.x.ticks[2000], plot.y.ticks[5000]) == ("2000", "5\u202f000")


def test_a_weight_of_zero_has_no_link():
    plot = blank(100)
    Diagram([3, 1], plot, (0, 100), 10).draw_weights(Network([Dense([[0, 1, -1]], [0])]))
    drawn = re.findall(r'class="line (\w+)[^>]* d="([^"]+)"', plot.content())
    assert [(tone, path.count("M")) for tone, path in drawn] == [("blue", 1), ("orange", 1)]


def saved(view):
    return ElementTree.fromstring(standalone_svg(view, "Titre", ""))


def test_a_saved_table_is_in_columns():
    texts = [
        (text.text, text.get("x"), text.get("y")) for text in saved(backward_figure()).findall("{*}text")
    ]
    _, column, row = next(text for text in texts if text[0] == "Différence finie")
    assert [text for text, x, _ in texts if x == column] == ["Différence finie", *"?" * 9]
    assert [text for text, _, y in texts if y == row] == [
        "Paramètre",
        "Règle de la chaîne",
        "Différence finie",
    ]


@pytest.mark.parametrize("figure", [image_figure, workshop_figure])
def test_a_saved_drawing_asks_for_no_click(figure):
    assert not re.search("cliquez|dessinez|copiez|[|]", "".join(saved(figure()).itertext()))


def test_a_saved_drawing_stretches_nothing():
    plot = Plot((0, 4), (0, 2), height=100, aspect=2, axes=False)
    plot.scatter([(1, 1)])
    svg = standalone_svg(View("", plot), "", "")
    assert ('d="M50.0 50.0h.01"' in svg, "preserveAspectRatio" in svg) == (True, False)
