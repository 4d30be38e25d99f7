import re

import pytest

from lesson_core.figures.own_points import PointsError, read_points
from lesson_core.figures.workshop.reading import load

POINTS = ((1.5, -2.0, 1), (-0.25, 1200.0, -1))


@pytest.mark.parametrize(
    "text",
    [
        "1,5;-2;1\n-0,25;1200;0",
        "\ufeffx1;x2;classe\r\n1,5;-2;1\r\n-0,25;1200;0\r\n",
        "Mesures de 2026;;\n;;\nx1;x2;classe\n1,5;−2;+1\n\n−0,25;1\u202f200,00;-1\n;;\n",
        "2026 : mes mesures\nx1;x2;classe\n1,5;-2;1\n-0,25;1200;0",
        "sep=;\n1,5;-2;1,00\r-0,25;1,2E+03;0,00",
        "x,y,label\n1.5,-2,chien\n-.25,1200,Chat",
        '"1,5","-2","1"\n"-0,25","1200","0"',
        "1,5\t-2\tVRAI\n-0,25\t1 200\tFAUX",
        "1.5   -2  1\n-0.25 1200 0",
        ";1,5 ; -2 ; b;\n;-0,25 ; 1200 ; a;",
    ],
)
def test_as_spreadsheets_save_them(text):
    assert read_points(text).samples == load(text, "").samples == POINTS


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "Aucun point"),
        ("x;y;c\n1;2;a\n\n3;O,5;b", "Ligne 4 : « O,5 »"),
        ("l,5;2;a\n3;4;b\n5;6;a", "Ligne 1 : « l,5 »"),
        ("x;y;c\n#N/A;#N/A;a\n3;4;b\n5;6;a", "écartée, faute d’une valeur : 2"),
        (";;a\n3;4;b\n5;6;a", "Ligne 1 : « a » est écarté"),
        ("1 2 a\n3;4;b\n5;6;a", "Ligne 1 : ses colonnes sont séparées par des espaces"),
        ("1;2;a\n3;;b\n5;6;b", "écartée, faute d’une valeur : 2"),
        ("1;;3;a\n1;2;;b", "Aucun point|il faut deux classes"),
        ("1;2;a\n3;nan;b\n5;6;b", "écartée, faute d’une valeur : 2"),
        ("1;2;a\n3;1e999;b", "Ligne 2 : « 1e999 » dépasse"),
        ("1,5;2;a\n1.200;4;b", "Ligne 2 : « 1.200 » est ambigu"),
        ("1;2;a\n3;4;a", "il faut deux classes"),
        ("1;2;chat\n3;4;chien\n1;1;chat\n2;2;chien\n5;6;cht", "Ligne 5 : la classe « cht » n’a que ce point"),
        ("1\0;\0002\0", "CSV UTF-8"),
        ("1;2;b\ufffdb\ufffd\n3;4;b\ufffdb\ufffd", "CSV UTF-8"),
        ("1;2;a\n3;4;b\n" * 1000 + "5;6;a", "2\u202f001 lignes"),
    ],
)
def test_a_bad_row_in_an_old_link_is_named(text, message):
    loaded = load(text, "")
    assert re.search(message, " ".join([loaded.fault, *loaded.notes, *loaded.doubts]))


@pytest.mark.parametrize("text", ["id;x;y;c\n1;2;3;a\n2;3;4;b", "1,5,2,0,1\n3,5,4,0,0"])
def test_version_1_took_three_columns_only(text):
    with pytest.raises(PointsError, match="x₁ ; x₂ ; classe"):
        read_points(text)


@pytest.mark.parametrize(
    ("text", "samples"),
    [
        ("1;2;NA\n3;4;EU", ((1, 2, 1), (3, 4, -1))),  # Today, NA is a missing value.
        ("0;1;2\n3;4;5", ((0, 1, -1), (3, 4, 1))),  # Today, the first row is pandas' header.
        ("Essais 1, 2, 3\n5.e-01;2;-\n3;4;+", ((0.5, 2, 1), (3, 4, -1))),
    ],
)
def test_an_old_link_keeps_its_points_where_today_would_guess_otherwise(text, samples):
    assert load(text, "").samples == samples


def test_an_accent_is_one_class_however_it_is_composed():
    assert read_points("1;2;été\n3;4;e\u0301te\u0301\n5;6;hiver").classes == ("été", "hiver")


def test_two_thousand_points_are_accepted():
    assert len(read_points("1;2;a\n3;4;b\n" * 1000).samples) == 2000
