"""The figures of lessons 7 to 9 show what their text says."""

import json
from collections import Counter
from random import Random

import pytest

from lesson_core.data.communes import SIGNS
from lesson_core.figures.digits import dense, fooled, pooling, reader
from lesson_core.figures.digits.strokes import SCRIBBLE
from lesson_core.figures.names import pairs, sampling, spelling
from lesson_core.figures.transformer import anagram, query, writer
from lesson_core.kit import Lines, Note, Pad, Readout
from lesson_core.kit.host import handle
from lesson_core.models import language
from lesson_core.models.handwriting import normalised, resized


def view_of(figure, **state):
    return figure(**figure.read({name: str(value) for name, value in state.items()}))


def readouts(figure, **state):
    parts = view_of(figure, **state).parts
    return {part.name: " ".join(part.value.split()) for part in parts if isinstance(part, Readout)}


def names_in(view):
    return next(part.steps for part in view.parts if isinstance(part, Lines))


@pytest.mark.parametrize(
    ("figure", "state", "expected"),
    [
        (pooling.pooling_figure, {"column": 4}, {"place": "2"}),
        (pooling.pooling_figure, {"column": 5}, {"place": "3"}),
        (reader.reader_figure, {}, {"answer": "7"}),
        (reader.reader_figure, {"sample": 1}, {"answer": "4"}),
        (reader.reader_figure, {"ink": "", "flips": "00011000" * 8}, {"answer": "1"}),
        (reader.reader_figure, {"ink": "9070907990889097"}, {"answer": "1"}),
        (reader.reader_figure, {"ink": SCRIBBLE}, {"answer": "8"}),
        (fooled.fooled_figure, {"changes": 1}, {"truth": "7", "answer": "7"}),
        (fooled.fooled_figure, {}, {"truth": "7", "answer": "3"}),
        (sampling.temperature_figure, {"temperature": 0.5}, {"probabilities": "(0,867 ; 0,117 ; 0,016)"}),
        (sampling.temperature_figure, {"temperature": 2}, {"probabilities": "(0,506 ; 0,307 ; 0,186)"}),
        (query.query_figure, {}, {"weight1": "0,446", "weight2": "0,108", "output": "(1,783 ; 1,554)"}),
        (query.query_figure, {"q1": 0}, {"output": "(1,333 ; 1,667)"}),
        (anagram.anagram_figure, {}, {"gap": "0"}),
        (anagram.anagram_figure, {"causal": 1}, {"gap": "0"}),
        (writer.writer_figure, {}, {"next": "« t »"}),
        (writer.writer_figure, {"text": "La Chapelle"}, {"next": "le trait d’union"}),
        (writer.writer_figure, {"text": "Saint-Jean-la-Chapelle"}, {"next": "la fin"}),
        (writer.writer_figure, {"text": "VILLENEUVE-S"}, {"next": "« u »"}),
    ],
)
def test_readouts(figure, state, expected):
    shown = readouts(figure, **state)
    assert {name: shown[name] for name in expected} == expected


def number(text):
    return float(text.rstrip(" %").replace(",", "."))


def test_what_the_text_says_in_words():
    assert number(readouts(reader.reader_figure, ink=SCRIBBLE)["probability"]) > 90
    assert number(readouts(anagram.anagram_figure, positions=1)["gap"]) > 0.1
    assert (
        number(readouts(query.root_figure, divides=1)["largest"])
        < 0.5
        < 0.95
        < number(readouts(query.root_figure)["largest"])
    )
    assert "Saint-Martin-de-Champagne" in names_in(view_of(writer.writer_figure))
    assert "Villers (existe)" in names_in(view_of(sampling.invented_figure, model="window"))
    rambling = names_in(view_of(sampling.invented_figure, model="window", temperature=0.3, seed=3))
    assert any("Martin-de-Martin" in name for name in rambling)
    upright, flat = (
        [
            sum(map(sum, rows))
            for rows in reader.reader()([[p / 16 for p in row] for row in normalised([bar])]).first_maps
        ]
        for bar in ([(50, 10), (50, 90)], [(10, 50), (90, 50)])
    )
    assert (upright[0] - flat[0]) * (upright[7] - flat[7]) < 0
    surprises = language.surprises(pairs.counting.pairs(), "quimper")
    assert (surprises.index(max(surprises)), surprises.index(min(surprises))) == (0, 1)
    for rank in range(fooled.IMAGES):
        assert len({fooled.attempt(rank, changes).stages.answer for changes in range(6)}) > 1


def test_the_dense_networks():
    weights = dense.training(dense.ONE_LAYER).network(2).layers[0].weights
    assert max(weights[0][8 * row + column] for row in (3, 4) for column in (3, 4)) < 0
    assert number(readouts(dense.templates_figure, epoch=2)["right"]) > 90
    given = zip(dense.for_validation(), dense.on_validation(dense.HIDDEN_LAYER, 1), strict=True)
    errors = Counter((digit.label, answer) for digit, answer in given if digit.label != answer)
    assert 0.3 < errors[9, 3] / errors.total() < 1 / 3
    titles = [view_of(dense.confusion_figure, epoch=1, square=square).plots[1].title for square in ("", "39")]
    assert [" ".join(title.split()) for title in titles] == [
        "Des 9, lus 3 : 17 images",
        "Des 3, lus 9 : 0 image",
    ]


def test_a_pad_reads_and_writes_its_strokes():
    pad = Pad("")
    assert pad.read("00991005-4242") == (((0, 99), (10, 5)), ((42, 42),))
    assert pad.write(pad.read("00991005-4242")) == "00991005-4242"
    for wrong in ("123", "1234-", "12345", "abcd", "1234" * 501):
        with pytest.raises(ValueError, match="expected at most 2000 characters like"):
            pad.read(wrong)


@pytest.mark.parametrize(
    ("corner", "fitted"),
    [((10, 90), (3, 27)), ((90, 90), (17, 27)), ((68, 10), (17, 5))],
    ids=["narrow: it keeps its shape", "square: it is made narrower", "flat: at most twice as narrow"],
)
def test_a_drawing_is_brought_to_the_shape_of_the_data(corner, fitted):
    assert resized([[(0, 0), corner]])[0][1] == pytest.approx(fitted)


def test_a_drawing_is_normalised_whatever_its_size_and_place():
    small, large = (
        [[(x + k * dx, y + k * dy) for dx, dy in ((0, 0), (5, 0), (1, 9))]]
        for x, y, k in ((80, 2, 2), (3, 5, 10))
    )
    assert normalised(small) == normalised(large)
    assert 250 < sum(map(sum, normalised(large))) < 400
    for odd in ([[(5, 5)]], [[(0, 0), (99, 0)]], [[(0, 0)], [(99, 99)]]):
        assert 0 < max(map(max, normalised(odd))) <= 16


@pytest.mark.parametrize(
    ("typed", "read", "warning"),
    [
        (" L’Haÿ–lès\u00a0Roses", "l'haÿ-lès roses", ""),
        ("E\u0301TAMPES", "étampes", ""),
        ("Kraków", "krak", "« ó »"),
        ("St. Malo", "st", "« . »"),
        ("a" * 31, "a" * 31, ""),
        ("a" * 32, "a" * 31, "trop long"),
    ],
)
def test_what_she_types(typed, read, warning):
    assert spelling.readable_start(typed)[0] == read
    for figure in (writer.writer_figure, pairs.pairs_figure):
        notes = [
            part.text for part in view_of(figure, text=typed).parts if isinstance(part, Note) and part.warning
        ]
        assert [warning in note for note in notes] == [True] * bool(warning)


def test_a_name_gets_its_capitals_and_says_if_it_exists():
    assert spelling.presented("l'isle-sur-la-sorgue") == "L’Isle-sur-la-Sorgue (existe)"
    assert spelling.presented("le pont-d'évrette") == "Le Pont-d’Évrette"


def test_draws_follow_the_probabilities_at_their_temperature():
    random, three = Random(1), [0.6, 0.3, 0.1]
    assert language.heated(three, 0.5) == pytest.approx([36 / 46, 9 / 46, 1 / 46])
    counts = Counter(language.drawn(three, random) for _ in range(3000))
    assert [counts[rank] / 3000 for rank in range(3)] == pytest.approx(three, abs=0.02)
    never_ends = [float(sign == "a") for sign in SIGNS]
    assert language.invented(lambda start: never_ends, random, "b") == "b" + "a" * 30


def test_names_are_seeded_and_wait_while_she_types():
    first, again, other = (
        names_in(view_of(writer.writer_figure, text="Plou", seed=seed)) for seed in (1, 1, 2)
    )
    assert first == again != other
    request = {"source": f"{writer.__name__}:writer_figure", "state": {"text": "Plou"}}
    hurried, calm = (handle(json.dumps(request | {"playing": playing})) for playing in (True, False))
    for waiting in (first[0], "q · k"):
        assert (waiting in hurried, waiting in calm) == (False, True)
