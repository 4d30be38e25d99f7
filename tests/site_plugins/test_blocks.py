import json
import re
from html import unescape

import pytest

QUESTION = (
    "/// question | {}\n{}Combien ?\n\n//// mistake | {}\nNon.\n////\n\n//// solution\nVoilà.\n////\n///"
)


def readout(html, name):
    return re.findall(f'<output name="{name}"[^>]*>(.*?)</output>', html)


@pytest.mark.parametrize(
    "options",
    [
        "    x1: 2\n    x2: -1,5\n",
        "x1: 2\nx2: −1.5\n",
        "\n    x1 : 2\n    x2: '-1,5'  # ici\n",
        "\tx1: 2\n\tx2: -1,5\n",
    ],
)
def test_a_figure_is_drawn_at_build_time(convert, options):
    page = convert(f"Avant\n/// figure | slice\n{options}\nLa *sortie* selon $x$.\n///\nAprès")
    assert page.problems == []
    assert readout(page.html, "collapsed") == ["−0,025"]
    assert re.search(r"(?s)<figcaption>\s*<p>La <em>sortie</em> selon .*mjx.*</figcaption>.*Après", page.html)


def test_the_same_figure_twice_has_its_own_ids_and_links(convert):
    page = convert("/// figure | depth\n///\n\n/// figure | depth\n    k: 5\n///\n\n[là](#depth-2?k=2,0)")
    ids = re.findall(' id="(.*?)"', page.html)
    assert (page.problems, len(set(ids))) == ([], len(ids))
    assert '<a data-figure="depth-2?k=2" href="#figure-depth-2">' in page.html


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("/// figure | slise\n///", "1: unknown figure 'slise'; did you mean 'slice'?"),
        ("/// figure | slise\n///\n\n[a](#slise?x1=1)", "1: unknown figure"),
        (QUESTION.format("0,5", "", "3"), "1: in Python, `0,5` is two numbers; write `0.5`"),
        ("/// figur | slice\n///", "1: unknown block 'figur'; did you mean 'figure'?"),
        ("/// figure slice\n///", "1: a bar is missing"),
        ("/// figure | slice\n    x2: 40\n///", "2: x2: 40 is out of range; use a value from -3 to 3"),
        ("/// figure | slice\n    x2: 0,25\n///", "2: x2: 0,25 is off the step of 0.1; use 0.2 or 0.3"),
        (
            "/// figure | slice\n    x3: 1\n///",
            "2: figure 'slice' has no control 'x3'; its controls are x1, x2",
        ),
        ("/// figure | slice\n    x1: 1\n    x1: 2\n///", "3: x1 is set twice"),
        ("/// figure | slice\n\nTexte\n\n/// figure | relu\n///", "1: this figure block is never closed"),
        ("Texte\n\n///", "3: `///` closes no block"),
        ("/// figure | slice\n///\n\n[a](#slice?x1=9)", "4: x1: 9 is out of range"),
        ("/// figure | slice\n///\n\n[a][b]\n\n[b]: #slice?y=1", "6: figure 'slice' has no control 'y'"),
        ("[a](#slice?x1=1)", "1: the link is to a figure 'slice' that its page does not show"),
        (QUESTION.format("15", "", "3 * 5"), "4: this mistake gives the right answer"),
        (
            QUESTION.format("math.sqrt(2)", "    without: calculation\n\n", "1"),
            "1: nobody can type 1,4142135623730951 as a plain number",
        ),
        (QUESTION.format("1, 2", "", "3"), "4: this mistake is one number, and the answer a vector of 2"),
        ("/// question | 1\nCombien ?\n///", "1: this question has no solution"),
        ("/// solution\nVoilà\n///", "1: a solution block is outside any question"),
        ("/// python\n```python\nx = 1\nprint(y)\n```\n///", "4: the cell fails with NameError"),
        ("/// python\nprint(1)\n///", "1: a python block holds one fenced code block"),
    ],
)
def test_messages(convert, text, expected):
    (problem,) = convert(text).problems
    assert problem.startswith(expected)


def test_a_question_holds_its_computed_answers(convert):
    page = convert(QUESTION.format("parameter_count([4, 3]) / 4", "    digits: 1\n\n", "12"))
    expected = [json.loads(unescape(text)) for text in re.findall('data-expected="(.*?)"', page.html)]
    assert expected == [{"values": ["15/4"], "margin": "1/20"}, {"values": ["12"], "margin": "1/20"}]
    assert re.search(r"(?s)<details.*Voilà\..*</details>", page.html)


def test_a_cells_first_output_is_computed_and_stays_text(convert):
    page = convert("/// python\n```python\nprint('</pre></textarea>$', 6 * 7)\n```\n///")
    assert page.problems == []
    assert "&lt;/pre&gt;&lt;/textarea&gt;$ 42\n</pre>" in page.html
    assert page.html.count("</textarea>") == 1
