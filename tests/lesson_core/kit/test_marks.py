"""Each mark lands where its numbers say."""

import inspect
import math
import re
from fractions import Fraction as F
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest

from lesson_core import kit
from lesson_core.kit import Cells, ColourScale, Maths, Plot, Readout, Slider, View, figure
from lesson_core.kit.sampling import level_lines
from lesson_core.kit.standalone import standalone_svg


def paths(plot):
    return [path.attrib for path in ElementTree.fromstring(f"<g>{plot.content()}</g>").iter("path")]


def pixels(path):
    return np.array(re.findall(r"(-?[\d.]+) (-?[\d.]+)", path["d"]), dtype=float)


def test_a_slider_takes_floats_as_they_are_written():
    assert Slider("g", 0, 20, step=0.1, default=9.8).default == F(49, 5)
    assert Slider("g", 98.1, 100.2, step=0.1 * 3).step == F(3, 10)


def test_a_curve_is_drawn_where_it_is_defined_and_up_to_its_edge():
    plot = Plot((0, 1), (0, 8), height=80)
    plot.curve(lambda p: -math.log(p))
    plot.curve(lambda x: (x - 0.505) ** 0.5)
    logarithm, root = map(pixels, paths(plot))
    assert logarithm[0, 1] < 0  # Above the frame, though −ln 0,01 is only 4,6.
    assert (tuple(logarithm[-1]), tuple(root[0])) == ((560, 80), (282.8, 80))


def test_a_function_that_fails_everywhere_is_not_hidden():
    with pytest.raises(ZeroDivisionError, match="division by zero"):
        Plot((0, 1), (0, 1)).curve(lambda x: x / 0)


@pytest.mark.parametrize(
    ("bounds", "log", "expected"),
    [
        ((0, 600_000), False, "0|100 000|200 000|300 000|400 000|500 000|600 000"),
        ((0, 1e-8), False, "0|2 × 10⁻⁹|4 × 10⁻⁹|6 × 10⁻⁹|8 × 10⁻⁹|10⁻⁸"),
        ((1, 1.00000002), False, "1|1,000000005|1,00000001|1,000000015|1,00000002"),
        ((0.01, 100), True, "0,01|0,1|1|10|100"),
        ((1e-9, 1e9), True, "10⁻⁹|10⁻⁶|10⁻³|1|10³|10⁶|10⁹"),
    ],
)
def test_ticks_can_be_read(bounds, log, expected):
    assert " ".join("|".join(Plot((0, 1), bounds, y_log=log).y.ticks.values()).split()) == expected


def test_the_margin_fits_the_ticks_and_wide_ticks_are_fewer():
    assert Plot((0, 1), (0, 600_000)).margin > 55 > 25 > Plot((0, 1), (0, 5)).margin - 10
    assert list(Plot((0, 600_000), (0, 1)).x.ticks) == [0, 200_000, 400_000, 600_000]


def test_a_logarithmic_axis():
    plot = Plot((1, 100), (0.001, 10), height=100, x_log=True, y_log=True)
    plot.line([(10, 1), (100, 0.01)])
    assert pixels(paths(plot)[0]).tolist() == [[280, 25], [560, 75]]
    with pytest.raises(ValueError, match="above 0"):
        Plot((0, 1), (1, 2), x_log=True)


def test_bars_and_arrows():
    plot = Plot((0, 4), (-5, 5), height=100)
    plot.bars([5, -2], width=1)
    assert paths(plot)[0]["d"].replace(".0", "") == "M70 50L70 0L210 0L210 50zM210 50L210 70L350 70L350 50z"
    plot.arrow((1, 0), (3, 5))
    assert 'x1="25.00%" y1="50.00%" x2="75.00%" y2="0.00%" marker-end' in plot.content()


def test_a_heat_map_has_its_first_row_on_top_and_0_as_paper():
    table, function = (Plot((0, 2), (0, 2), height=100) for _ in range(2))
    table.heatmap([[0, 4], [-2, 0]], ColourScale(-4, 4, "z"))
    function.heatmap(lambda x, y: 4 * (min(x, y) > 1) - 2 * (max(x, y) < 1), ColourScale(-4, 4), samples=2)
    negative, positive = paths(table)
    assert (negative["class"][-6:], negative["fill-opacity"], *pixels(negative)[0]) == (
        "orange",
        "0.425",
        0,
        50,
    )
    assert (positive["class"][-4:], positive["fill-opacity"], *pixels(positive)[0]) == (
        "blue",
        "0.85",
        280,
        0,
    )
    assert paths(function) == paths(table)
    assert re.findall(">([^<]+)</text>", table.legend["z"]) == ["−4", "4"]


def test_a_contour_is_one_closed_smooth_line_at_its_level():
    plot = Plot((-2, 2), (-2, 2), square=True)
    plot.contours(lambda x, y: x * x + y * y, [1.1])
    (path,) = paths(plot)
    assert (path["d"].count("M"), path["d"].count("L")) == (1, 0)
    points = pixels(path)
    assert tuple(points[0]) == tuple(points[-1])
    assert np.hypot(*(points - 280).T) == pytest.approx(140 * 1.1**0.5, abs=0.5)


@pytest.mark.parametrize(("level", "corner"), [(0.4, (1, 0)), (0.6, (0, 0))])
def test_at_a_saddle_the_middle_decides(level, corner):
    lines = level_lines([[1, 0], [0, 1]], level)
    assert any(all(math.dist(point, corner) < 0.41 for point in line) for line in lines)


def test_each_square_of_a_picture_is_at_its_row_and_column():
    plot = Plot((0, 28), (0, 10), height=100, axes=False)  # A unit is 20 pixels wide, and 10 high.
    plot.pictures({(1, 9): [[0, 0, 1], [0, 0, 0]], (10, 5): [[0], [0.5]]}, ColourScale(0, 1), pixel=2)
    half, full, frames = (path["d"] for path in paths(plot) if path["d"])
    assert (full, half) == ("M100.0 10.0H140.0V30.0H100.0z", "M200.0 70.0H240.0V90.0H200.0z")
    assert frames == "M20.0 10.0H140.0V50.0H20.0zM200.0 50.0H240.0V90.0H200.0z"


def test_cells_are_read_written_and_must_be_drawn():
    control = Cells("Noyau", [[-1, 0], [1, 1]], values=(-1, 0, 1))
    assert (control.write(control.default), control.read("2100")) == ("0122", ((1, 0), (-1, -1)))
    for text in ("210", "2103"):
        with pytest.raises(ValueError, match="4 digits from 0 to 2"):
            control.read(text)
    with pytest.raises(ValueError, match="each Cells control to be drawn"):
        figure("a", "A", {"k": control})(lambda k: View("Rien."))()


def test_a_handle_must_drive_sliders():
    plot = Plot((0, 1), (0, 1))
    plot.handle((0, 0), drag=("a", "b"))
    with pytest.raises(ValueError, match="got 'b'"):
        figure("a", "A", {"a": Slider("a", 0, 1)})(lambda a: View("Un point.", plot))()


def test_a_control_character_leaves_the_saved_svg_valid():
    plot = Plot((0, 1), (0, 1), "a\x0bb", Maths("$x_1\x01$"))
    plot.text((0, 0), "c\x00")
    assert "a\ufffdb" in "".join(
        ElementTree.fromstring(standalone_svg(View("\x1b", plot), "", "")).itertext()
    )


@pytest.mark.parametrize(
    ("source", "plain", "html"),
    [
        ("$x_1$", "x₁", "<i>x</i><sub>1</sub>"),
        ("$W^{(1)}_{12}$", "W⁽¹⁾₁₂", '<i>W</i><span class="scripts"><sup>(1)</sup><sub>12</sub></span>'),
        (r"$\frac{a+1}{2b}$", "(a+1)/(2b)", '"fraction"><span><i>a</i>+1</span><span>2<i>b</i></span>'),
        (r"$e^{-z} \ln\eta$", "e⁻ᶻ lnη", "<sup>−<i>z</i></sup> ln<i>η</i>"),
        (r"5 \$ <b> $a<b$", "5 $ <b> a<b", "5 $ &lt;b&gt; "),
    ],
)
def test_mathematics_is_set_and_still_reads_as_text(source, plain, html):
    assert Maths(source) == plain
    assert html in Readout("a", Maths(source), 1).html()


def test_plain_strings_stay_text_even_when_added_to_mathematics():
    html = Readout("a", "$x_1$", "$<i>" + Maths("$y$") + "$_2$").html()
    assert ">$x_1$<" in html
    assert '$&lt;i&gt;<span class="maths"><i>y</i></span>$_2$' in html


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("$x", "a $ is never closed"),
        ("$x_{1$", "a brace is never closed"),
        ("$x}$", "a brace closes nothing"),
        (r"$\binom{2}{1}$", r"\binom is unknown"),
        (r"$\mathbb{W}$", r"\mathbb has no W"),
        (r"$\frac12$", "an argument needs its braces"),
        ("$x^$", "an argument needs its braces"),
    ],
)
def test_mathematics_that_is_not_understood_is_refused(source, cause):
    with pytest.raises(ValueError, match=re.escape(f"Maths: {cause}")):
        Maths(source)


def test_the_manual_names_all_that_the_kit_exports_and_every_option():
    manual = Path(__file__).parents[3] / "docs/manual/figures.md"
    if not manual.exists():
        pytest.skip("Pyodide is given the package and its tests alone")
    words = set(re.findall(r"\w+", " ".join(re.findall("`([^`\n]+)`", manual.read_text(encoding="utf-8")))))
    marks = [name for name, value in inspect.getmembers(Plot, inspect.isfunction) if name[0] != "_"]
    documented = [Plot, View, figure, Cells, kit.Player, kit.TextArea, ColourScale]
    documented += [getattr(Plot, name) for name in marks if name not in ("html", "content")]
    options = {name for call in documented for name in inspect.signature(call).parameters}
    assert {*kit.__all__, *options} - words == {"self"}


@pytest.mark.parametrize(
    ("low", "high", "steps"),
    [(-6, 2, [-12, -4, 0, 4, 4]), (-2, 6, [-4, -4, 0, 4, 12]), (1, 5, [0, 0, 0, 3, 12])],
)
def test_opposite_values_are_equally_dark_and_the_further_end_is_darkest(low, high, steps):
    assert [ColourScale(low, high).step(value) for value in (-9, -2, 0, 2, 9)] == steps


@pytest.mark.parametrize(
    ("source", "plain"),
    [
        (r"$W^\top x$", "Wᵀ x"),
        (r"$\frac{QK^{\top}}{\sqrt{d_k}}$", "QKᵀ/√dₖ"),
        (r"$\sqrt{2/n}$", "√(2/n)"),
        (r"$\sqrt[3]{8}$", "³√8"),
        (r"$\left(\nabla L\right) \in \mathbb{R}^n$", "(∇ L) ∈ ℝⁿ"),
        (r"$\operatorname{ReLU}(\bar x)$", "ReLU(x\u0304)"),
    ],
)
def test_a_label_reads_as_its_formula_would(source, plain):
    assert Maths(source) == plain


def test_a_root_has_a_bar_in_the_page_and_brackets_in_a_drawing():
    _, html, svg = Maths(r"$\sqrt{1+2}$").spelled
    assert '√</span><span class="radicand">1+2</span>' in html
    assert "√(1+2)" in svg
