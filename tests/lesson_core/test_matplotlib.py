"""The bridge to matplotlib, against this machine's real one. Pyodide's runs the same Python."""

import io
from base64 import b64decode

import matplotlib
import pytest
from PIL import Image

from lesson_core.cells.run import run

START = "import matplotlib.pyplot as plt\n"


@pytest.fixture(autouse=True)
def backend():
    matplotlib.use("module://lesson_core.cells.pyplot")


def shown(code, **options):
    result = run(START + code, **options)
    assert result.error is None
    return [piece.get("text", "picture").strip() for piece in result.pieces]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("plt.plot([1, 2])", ["picture"]),
        ("plt.plot([1, 2])\nplt.show()", ["picture"]),
        ("print(1); plt.plot([1]); plt.show(); print(2); plt.plot([2])", ["1", "picture", "2", "picture"]),
        ("plt.figure(); plt.plot([1]); plt.figure(); plt.plot([2]); plt.show()", ["picture", "picture"]),
        ("fig, ax = plt.subplots()\nfig.show()", ["picture"]),
        ("fig, ax = plt.subplots()\nfig", ["picture"]),
        ("plt.plot([1])\nplt.close()", []),
        ("6 * 7", ["42"]),
    ],
)
def test_each_figure_is_shown_once_and_in_its_place(code, expected):
    assert shown(code) == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("plt.plot([1]); 6 * 7", ["42", "picture"]),
        ("plt.plot([1]);  # Sans la liste.", ["picture"]),
        ("fig, ax = plt.subplots()\nfig", ["picture"]),
        ("fig, ax = plt.subplots()\nplt.close()\nfig", ["picture"]),
        ("display(1, 'é')", ["1\n'é'"]),
    ],
)
def test_a_notebook_also_shows_its_last_expression(code, expected):
    assert shown(code, in_notebook=True) == expected


def test_the_picture_is_the_figure_and_its_labels_describe_it():
    code = "plt.axes(facecolor='#ff0000', title='Chute', xlabel='t (s)')"
    (piece,) = run(START + code).pieces
    picture = Image.open(io.BytesIO(b64decode(piece["picture"].partition(",")[2]))).convert("RGB")
    assert picture.getpixel((picture.width // 2, picture.height // 2)) == (255, 0, 0)
    assert (int(piece["width"]), int(piece["height"])) == (picture.width // 2, picture.height // 2)
    assert piece["alt"].replace("\u202f", " ") == "Graphique tracé par le programme ; Chute ; t (s)"


def test_a_cell_that_fails_shows_what_it_drew_and_leaves_nothing_open():
    result = run(START + "plt.plot([1])\n1 / 0")
    assert (type(result.error), len(result.pieces), shown("pass")) == (ZeroDivisionError, 1, [])


def test_a_figure_that_cannot_be_drawn_is_the_cells_error():
    assert isinstance(run(START + r"plt.title(r'$\inconnue$')").error, ValueError)
    assert shown("pass") == []
