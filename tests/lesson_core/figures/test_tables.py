"""Tables as people save them. Those in tables/ are one sheet of ours, saved by LibreOffice 7.4."""

from pathlib import Path

import pytest

from lesson_core.figures.workshop.reading import load


def said(loaded):
    return " ".join(" ".join([*loaded.notes, *loaded.doubts, loaded.fault]).split())


@pytest.mark.parametrize("name", ["en", "fr", "fr-comma", "fr-tab"])
def test_what_libreoffice_saves(name):
    loaded = load(
        (Path(__file__).with_name("tables") / f"libreoffice-{name}.csv").read_text("utf-8"), "guess"
    )
    assert loaded.samples == tuple((125_000.5 + 98_000 * k, 1.5 + k / 2, (-1) ** k) for k in (0, 1, 2, 3, 5))
    assert (loaded.names, loaded.classes) == (("Prix de vente", "Taux; annuel", "Vendu"), ("Été", "Hiver"))
    assert "1 ligne écartée, faute d’une valeur : 9. Titres ou notes : 2 lignes ignorées" in said(loaded)


@pytest.mark.parametrize(
    "text",
    [
        ",x,y,label\n0,0.5,1.5,a\n1,-0.5,2,b",
        '"","x","y","c"\n"1",0.5,1.5,"a"\n"2",-0.5,2,"b"',
        '"x" "y" "c"\n"1" 0.5 1.5 "a"\n"2" -0.5 2 "b"',
        "0,1,2\n0.5,1.5,0\n-0.5,2,1",
        "âge;tension;Malade\n0,5;1,5;Malade\n-0,5;2;Sain",
        "a;0,5;1,5\nb;-0,5;2",
        "NA;NA;NA\n0,5;1,5;a\n#N/A;3;a\n-0,5;2;b",
        "0,5 %;1,50 €;a\n-0,5 %;2,00 €;b",
        "\ufeffMes mesures;;;\r\n;x;y;c\r\n;cm;kg;\r\n;0,5;1,5;-\r\n;−0,5;2;+\r\n",
    ],
)
def test_they_load(text):
    assert load(text, "guess").samples == ((0.5, 1.5, -1), (-0.5, 2, 1))


FLOWERS = "espèce,île,a,b,c,année\n" + "".join(
    f"{'PQR'[i // 4]},{'uv'[i % 2]},{i},{2 * i},{i * i},{2007 + i % 3}\n" for i in range(3, 12)
)


def test_columns_are_preselected_and_she_can_pick_others():
    guess = load(FLOWERS, "guess")
    assert (guess.names, guess.classes, guess.samples[1]) == (
        ("a", "b", "espèce"),
        ("P", "Q", "R"),
        (4, 8, 1),
    )
    assert load(FLOWERS, guess.reading.text) == guess
    other = load(FLOWERS, "4_2_1_point_1_10")
    assert (other.names, other.classes, other.samples[0]) == (("c", "a", "île"), ("u", "v"), (9, 3, -1))
    assert (load(FLOWERS, "2_3_4_point_1_").classes, load(FLOWERS, "2_3_4_point_1_").samples[0]) == (
        (),
        (3, 6, 9),
    )


@pytest.mark.parametrize("wanted", ["guess", ""])
def test_a_number_that_reads_two_ways_is_named_and_she_can_settle_it(wanted):
    text = 'a,b,c\n"1,250",2,x\n"3,500",4,y'
    assert "Ligne 2 : « 1,250 » est ambigu, et a été lu 1,25." in said(load(text, wanted))
    assert load(text, "0_1_2_point_1_").samples[0][0] == 1250
    assert load("1,250;2,5;x\n3,500;4;y", wanted).doubts == ()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('a;b;c\n1;2;x\n3;4;"y\n5;6;x', "Ligne 3 : un guillemet est ouvert"),
        ('a;b;c\n1;2;"x\n3;4;y\n5;6;"x\n7;8;y', "Ligne 2 : un guillemet est ouvert"),
        ("1\t2\ta\n3\t4\tb\n5;6;a", "Ligne 3 : ses colonnes sont séparées par des points-virgules"),
        ("x,y,c\n1,5,2,5,a\n3,5,4,5,b", "Avec des virgules décimales"),
        ("l,5;2;a\n3;4;b\n5;6;a", "Ligne 1 : « l,5 » n’est pas un nombre"),
        ("1;2;a\n3;1.2.3;b", "Ligne 2 : « 1.2.3 » n’est pas un nombre"),
        ("1;2;Re\ufffdu\n3;4;b", "CSV UTF-8"),
        ("".join(f"1;{i};c{i}\n" for i in range(7)), "Ligne 6 : « c5 » serait une sixième classe"),
        ("1;2;chat\n3;4;chien\n1;1;chat\n2;2;chien\n5;6;cht", "Ligne 5 : la classe « cht » n’a que ce point"),
        ("x;y;c\n1;2;a\n0,4;;\n3;4;b", "Ligne 3 : « 0,4 » est écarté"),
        ("1;2;a\n3;4;b\n;;b", "Ligne 3 : « b » est écarté"),
        ("0,4 m;5 kg;chat\n1;2;chat\n3;4;chien", "Ligne 1 : « 0,4 m ; 5 kg ; chat » est pris pour les noms"),
        ("x;y;c\n0,4 m;5 kg;a\n1;2;a\n3;4;b", "Ligne 2 : « 0,4 m ; 5 kg ; a » est écarté"),
        ("1;2;a\n3;4;b\n" * 1000 + "5;6;a", "2 001 lignes"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named(text, message):
    assert message in said(load(text, "guess"))


def test_classes_are_shown_as_first_written_and_an_old_link_keeps_its_signs():
    assert load("1;2;OGM\n3;4;Bio\n5;6;ogm", "guess").classes == ("OGM", "Bio")
    assert (load("1;2;+\n3;4;-", "guess").classes, load("1;2;+\n3;4;-", "").classes) == (
        ("+", "-"),
        ("-", "+"),
    )
    assert "guillemet" in load('a;b;c\n1;2;x\n3;4;"y\n5;6;x', "").fault


def test_a_stray_row_is_not_counted_among_the_titles():
    assert "Titres ou notes : 1 ligne" in said(load("Mesures\n1;2;a\n0,4;;\n3;4;b", "guess"))


@pytest.mark.parametrize(("columns", "told"), [("2_3_2", "d’entrée et de cible"), ("2_2_0", "d’abscisse et")])
def test_one_column_in_two_roles_gets_a_word(columns, told):
    assert f"« a » sert {'à la fois ' * ('cible' in told)}{told}" in said(
        load(FLOWERS, f"{columns}_point_1_")
    )


def test_a_clean_table_of_three_classes_has_no_note():
    loaded = load("1;2;a\n3;4;b\n5;6;c\n", "guess")
    assert (loaded.classes, loaded.notes) == (("a", "b", "c"), ())
