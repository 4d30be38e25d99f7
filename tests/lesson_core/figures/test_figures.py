import re
from fractions import Fraction as F
from importlib import import_module
from itertools import product
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

from lesson_core.kit import Checkbox, Choice, Lines, Note, Player, Readout, Slider, Table
from lesson_core.kit.standalone import standalone_svg

NAMES = "slice regions parameters collapse relu forward depth backward descent fit workshop"
FIGURES = {n: getattr(import_module(f"lesson_core.figures.{n}"), f"{n}_figure") for n in NAMES.split()}


def plain(text):
    return re.sub("[\u00a0\u202f]", " ", text)


def shown(name, **state):
    figure = FIGURES[name]
    return figure(**figure.read(state))


def readouts(view):
    return {p.name: plain(f"{p.value} {p.remark}").strip() for p in view.parts if isinstance(p, Readout)}


def number(text):
    return F(text.replace("−", "-").replace(",", "."))


def labels(plot, tone):
    texts = ElementTree.fromstring(f"<g>{plot.content()}</g>").iter("text")
    return ["".join(text.itertext()) for text in texts if tone in text.get("class")]


def lines(view, kind):
    return [plain(line) for part in view.parts if isinstance(part, kind) for line in part.lines()]


@pytest.mark.parametrize(
    ("name", "state", "expected"),
    [
        ("slice", {}, {"output": "−0,15", "collapsed": "−0,15", "gap": "0,225", "row": "[−0,05 ; −0,05]"}),
        ("slice", {"x1": "2", "x2": "-1.5"}, {"output": "0", "collapsed": "−0,025", "gap": "0,2234375"}),
        ("slice", {"x1": "1.5", "x2": "-0.5"}, {"z1": "0 (éteint)", "z2": "0,1 (actif)"}),
        ("regions", {"x1": "-5"}, {"count": "4", "output": "0,05", "pattern1": "actif, éteint"}),
        ("parameters", {}, {"weights": "12 (3 × 4)", "biases": "3", "total": "15 (12 + 3)"}),
        ("relu", {"z": "0"}, {"relu_slope": "0 (par convention)", "sigmoid_slope": "0,250"}),
        ("relu", {}, {"relu": "2 (neurone actif)", "relu_slope": "1", "sigmoid": "0,881"}),
        # By hand: (−1 ; 2,5), then (−0,25 ; 3,5), then (−1,5 ; 2,375); with ReLU, (0 ; 2,5) and (0,75 ; 3).
        ("collapse", {}, {"deep": "(−1,5 ; 2,375)", "single": "(−1,5 ; 2,375)", "verdict": "identiques"}),
        ("collapse", {"relu": "1"}, {"deep": "(−0,25 ; 2,375)", "verdict": "différentes"}),
        ("forward", {"b1": "-1", "c": "0.2"}, {"output": "−0,3"}),
        ("descent", {}, {"first": "0,3306"}),
    ],
)
def test_readouts(name, state, expected):
    assert expected.items() <= readouts(shown(name, **state)).items()


def test_the_slice_names_the_unit_behind_each_kink():
    assert "en x₁ = −6 (neurone 1) et en x₁ = −4 (neurone 2)" in plain(shown("slice").summary)
    assert "1 coude, en x₁ = 0 (neurone 1 et neurone 2)" in plain(shown("slice", x2="0").summary)
    assert "une droite" in shown("slice", relu="0").summary


def test_the_regions_formula_gives_the_output_everywhere_boundaries_included():
    for network, x1, x2 in product(("lesson", "wide", "deep"), range(-8, 9, 2), ("-2", "0", "0.5", "1")):
        view = shown("regions", network=network, x1=str(x1), x2=x2)
        formula = lines(view, Note)[0].split("ŷ = ")[1].rstrip(".").replace("−", "-").replace(",", ".")
        terms = re.findall(r"([-+]?) ?([0-9.]+)(?: (x.))?", formula)
        value = sum(F(sign + factor) * {"x₁": x1, "x₂": F(x2), "": 1}[x] for sign, factor, x in terms)
        assert value == number(readouts(view)["output"])


def test_both_panels_of_the_regions_show_the_same_one():
    def yellow(plot):
        outline = re.search(r'class="area yellow"[^>]* d="M([^z]+)z', plot.content())[1]
        return np.array([vertex.split() for vertex in outline.split("L")], dtype=float)

    for x1, x2 in product(("-3", "0", "1.5", "4"), ("-1", "0", "0.5", "2")):
        plane, cut = shown("regions", network="deep", x1=x1, x2=x2).plots
        corners, band = yellow(plane), yellow(cut)[:, 0]
        edges, y = np.roll(corners, -1, axis=0) - corners, plane.height * (3 - float(x2)) / 6
        for x in (band.min(), band.max(), 560 * (float(x1) + 8) / 16):
            to_point = [x, y] - corners
            assert (
                edges[:, 0] * to_point[:, 1] - edges[:, 1] * to_point[:, 0] <= 0.2 * np.hypot(*edges.T)
            ).all()
        assert band.min() - 0.1 <= 560 * (float(x1) + 8) / 16 <= band.max() + 0.1


def test_what_a_picture_leaves_unexplained_is_said():
    assert "seuls les poids diffèrent" in lines(shown("depth", k="1"), Note)[0]
    assert lines(shown("depth", k="2"), Note) == []
    five_kinks = shown("fit", epoch="100")
    assert (readouts(five_kinks)["kinks"], readouts(five_kinks)["dead"]) == ("5", "0")
    assert "reste actif" in lines(five_kinks, Note)[0]
    assert "sort du cadre" in lines(shown("fit", curve="bump", rate="2", seed="13", epoch="200"), Note)[-1]


def test_the_forward_pass_is_written_out():
    assert lines(shown("forward"), Lines)[::4] == [
        "z₁ = 0,1 × 1 + 0,3 × 2 + 0 = 0,7",
        "ŷ = 0,5 × 0,7 + (−0,5) × 1 + 0 = −0,15",
    ]


def test_depth_against_width():
    assert lines(shown("depth", k="6"), Table)[2:] == ["Profond | 37 | 64", "Large | 37 | 13"]


# By hand, at x = (−3 ; 2): z = h = (0,3 ; 0,2) and ŷ = 0,05. At (−5 ; 2): z = (0,1 ; −0,2), and the same ŷ.
CHAIN_RULE = {
    ("-3", 0): ["ŷ = 0,05 et y = 1", "L = 1/2 × (0,05 − 1)² = 0,45125"],
    ("-3", 1): ["∂L/∂ŷ = ŷ − y = 0,05 − 1 = −0,95"],
    ("-3", 2): [
        "∂L/∂W⁽²⁾₁ = ∂L/∂ŷ × h₁ = −0,95 × 0,3 = −0,285",
        "∂L/∂W⁽²⁾₂ = ∂L/∂ŷ × h₂ = −0,95 × 0,2 = −0,19",
        "∂L/∂b⁽²⁾ = ∂L/∂ŷ = −0,95",
    ],
    ("-3", 3): [
        "∂L/∂h₁ = ∂L/∂ŷ × W⁽²⁾₁ = −0,95 × 0,5 = −0,475",
        "∂L/∂h₂ = ∂L/∂ŷ × W⁽²⁾₂ = −0,95 × (−0,5) = 0,475",
    ],
    ("-3", 5): [
        "∂L/∂W⁽¹⁾₁₁ = ∂L/∂z₁ × x₁ = −0,475 × (−3) = 1,425",
        "∂L/∂W⁽¹⁾₁₂ = ∂L/∂z₁ × x₂ = −0,475 × 2 = −0,95",
        "∂L/∂W⁽¹⁾₂₁ = ∂L/∂z₂ × x₁ = 0,475 × (−3) = −1,425",
        "∂L/∂W⁽¹⁾₂₂ = ∂L/∂z₂ × x₂ = 0,475 × 2 = 0,95",
    ],
    ("-5", 2): [
        "∂L/∂W⁽²⁾₁ = ∂L/∂ŷ × h₁ = −0,95 × 0,1 = −0,095",
        "∂L/∂W⁽²⁾₂ = ∂L/∂ŷ × h₂ = −0,95 × 0 = 0",
        "∂L/∂b⁽²⁾ = ∂L/∂ŷ = −0,95",
    ],
    ("-5", 4): [
        "∂L/∂z₁ = ∂L/∂h₁ × ReLU′(0,1) = −0,475 × 1 = −0,475",
        "∂L/∂z₂ = ∂L/∂h₂ × ReLU′(−0,2) = 0,475 × 0 = 0",
        "∂L/∂b⁽¹⁾₁ = ∂L/∂z₁ = −0,475",
        "∂L/∂b⁽¹⁾₂ = ∂L/∂z₂ = 0",
    ],
    ("-5", 5): [
        "∂L/∂W⁽¹⁾₁₁ = ∂L/∂z₁ × x₁ = −0,475 × (−5) = 2,375",
        "∂L/∂W⁽¹⁾₁₂ = ∂L/∂z₁ × x₂ = −0,475 × 2 = −0,95",
        "∂L/∂W⁽¹⁾₂₁ = ∂L/∂z₂ × x₁ = 0 × (−5) = 0",
        "∂L/∂W⁽¹⁾₂₂ = ∂L/∂z₂ × x₂ = 0 × 2 = 0",
    ],
    # On the second unit's kink: z = (0,2 ; 0) and ŷ = 0,1.
    ("-4", 4): [
        "∂L/∂z₁ = ∂L/∂h₁ × ReLU′(0,2) = −0,45 × 1 = −0,45",
        "∂L/∂z₂ = ∂L/∂h₂ × ReLU′(0) = 0,45 × 0 = 0",
        "∂L/∂b⁽¹⁾₁ = ∂L/∂z₁ = −0,45",
        "∂L/∂b⁽¹⁾₂ = ∂L/∂z₂ = 0",
    ],
}


@pytest.mark.parametrize(("x1", "step"), CHAIN_RULE)
def test_the_chain_rule_is_written_out(x1, step):
    assert lines(shown("backward", x1=x1, x2="2", step=str(step)), Lines) == CHAIN_RULE[x1, step]


@pytest.mark.parametrize(
    ("step", "derivatives"),
    [
        (0, []),
        (1, ["−0,95"]),
        (2, ["−0,095", "0", "−0,95"]),
        (3, ["−0,475", "0,475"]),
        (4, ["−0,475", "0"]),
        (5, ["2,375", "−0,95", "0", "0"]),
    ],
)
def test_the_diagram_carries_each_steps_derivatives(step, derivatives):
    (diagram,) = shown("backward", x1="-5", x2="2", step=str(step)).plots
    assert [text.split(" = ")[-1] for text in labels(diagram, "orange")] == derivatives


def test_the_backward_table_fills_in_and_agrees_with_finite_differences():
    assert all(row.endswith("| ? | ?") for row in lines(shown("backward"), Table)[2:])
    assert sum("?" in row for row in lines(shown("backward", step="2"), Table)) == 6
    rows = [row.split(" | ")[1:] for row in lines(shown("backward", step="5"), Table)[2:]]
    expected = ["−0,805", "−1,15", "−1,15", "−0,575", "0,575", "−0,575", "−1,15", "0,575", "1,15"]
    assert rows == [[value, value] for value in expected]


def test_rounding_never_sets_the_two_columns_apart_away_from_a_kink():
    for x1, x2 in [(a, b) for a in range(-80, 81, 7) for b in range(-25, 26, 3)]:
        if x1 not in (-3 * x2, -2 * x2):
            rows = lines(shown("backward", step="5", x1=str(x1 / 10), x2=str(x2 / 10)), Table)[2:]
            assert all(row.split(" | ")[1] == row.split(" | ")[2] for row in rows), (x1, x2)


# The Hessian is [[1/2, 1/2], [1/2, 1]]; its largest eigenvalue is (3 + √5) / 4, so the limit is 1,528.
@pytest.mark.parametrize(
    ("rate", "word"),
    [
        ("0.01", "traîne"),
        ("0.05", "traîne"),
        ("0.82", "converge"),
        ("1", "converge"),
        ("0.04", "traîne"),
        ("0.7", "converge"),
        ("1.5", "oscille"),
        ("1.52", "oscille"),
        ("1.54", "diverge"),
    ],
)
def test_the_descents_verdict(rate, word):
    assert word in shown("descent", rate=rate).summary


def test_the_descent_marks_the_minimum_and_rings_it():
    # h = (0,7 ; 1) for the target 1, and (0 ; 0) for the target 0: L = ((0,35 + w + b − 1)² + b²) / 4.
    drawing = shown("descent").plots[0].content()

    def parameters(across, down):
        return -1 + 2.5 * across, 1.25 - 2.5 * down

    (cross,) = re.findall(r'x="([\d.]+)%" y="([\d.]+)%" class="marker ink cross"', drawing)
    assert parameters(*(float(share) / 100 for share in cross)) == pytest.approx((0.65, 0), abs=1e-3)
    innermost = re.search(r'class="area[^>]* d="M([^z]+)z', drawing)[1]
    for curve in innermost.split("C"):
        w, b = parameters(*(float(pixels) / 560 for pixels in curve.split()[-2:]))
        assert ((w + b - 0.65) ** 2 + b**2) / 4 == pytest.approx(0.005, rel=0.02)


def test_a_good_rate_reaches_the_minimum():
    # The slow direction shrinks by 1 − 1,2 × (3 − √5) / 4 = 0,77 a step: under 0,006 is left after 20.
    w, b = readouts(shown("descent", rate="1.2"))["position"].strip("()").split(" ; ")
    assert (number(w), number(b)) == pytest.approx((0.65, 0), abs=0.011)


def test_the_fit_learns_kills_units_or_explains_its_divergence():
    first, last = (number(readouts(shown("fit", epoch=epoch))["loss"]) for epoch in ("0", "200"))
    assert last < 0.01 < first
    assert readouts(shown("fit"))["dead"] == "0"
    (preset,) = FIGURES["fit"].presets.values()
    assert int(readouts(shown("fit", **preset))["dead"].split()[0]) >= 2
    assert readouts(shown("fit", **preset | {"epoch": "0"}))["dead"] == "0"
    diverged = shown("fit", rate="2", epoch="200")
    assert diverged.halted
    assert "diverge" in lines(diverged, Note)[0]


def extremes(control):
    if isinstance(control, Player):
        return ["0", "5"]
    if isinstance(control, Slider):
        return [control.write(value) for value in (control.minimum, control.default, control.maximum)]
    if isinstance(control, Choice):
        return list(control.options)
    return ["0", "1"] if isinstance(control, Checkbox) else [""]


@pytest.mark.parametrize("name", FIGURES)
def test_extreme_states_give_sound_french_and_sound_svg(name):
    figure, random = FIGURES[name], Random(1)
    for _ in range(15):
        view = shown(name, **{key: random.choice(extremes(c)) for key, c in figure.controls.items()})
        tree = ElementTree.fromstring(standalone_svg(view, figure.title, ""))
        text = " ".join(e.text or "" for e in tree.iter() if not e.tag.endswith("style"))
        assert not re.search(r"(?i)\b(nan|inf|none)\b|−0(?!,0*[1-9])|[0-9]\.[0-9]| -[0-9]", text)
