"""The Moodle export, read back by the rules of Moodle's importer."""

import os
import re
import subprocess
import sys
from base64 import b64decode
from html import unescape
from xml.etree import ElementTree

import pytest

from harness.courses import config
from harness.sites import QUIET, write_files

AWKWARD = r"a} b# c~ {1:NM:=3} {#1} &amp; &lt;b&gt; \\"
SEEN = "a} b# c~ {1:NM:=3} {#1} & <b> \\"
PAGE = rf"""# Contrôle 1/2

$\newcommand{{\norme}}[2][2]{{\|#2\|_#1}}$

/// question | n / 8
    draw: n in (1, 3)

Que vaut $\norme{{\R}} < \num{{1,5e3}}$ pour <!--=> n --> ? ![Un rond](images/rond%20é.svg) <!-- secret -->

//// mistake | -n / 8
Le signe, [ici](index.md).
////
//// hint
Divisez.
////
//// solution
C’est <!--=> n / 8 -->.
////
///

/// question | 1 / 3
Un tiers ?
//// mistake | 0.333
Trop court.
////
//// solution
S
////
///

/// choice
Lesquels ?
//// right | un
Bien.
////
//// right | deux
////
//// right | trois
////
//// wrong | quatre
////
///

/// question | [[1, 2], [3, -0.5]]
    digits: 1

Matrice {AWKWARD} ?
//// mistake | [[1, 3], [2, -0.5]]
Transposée {AWKWARD} $\{{1\}}$
////
//// solution
S
////
///

/// exercise | Titre
    draw: k in (2, 5)

Soit $k = <!--=> k -->$.

//// question | k * k
Son carré ?
///// solution
<!--=> k * k -->
/////
////

Puis, avec <!--=> k + 1 --> :

//// choice
Signe ?
///// wrong | = {AWKWARD}
/////
///// right | $\{{\frac{{1}}{{2}}\}}$
/////
////

//// question | k * x
    variables: x

Formule ?
///// solution
S
/////
////

//// question
Montrer que.
///// solution
Preuve.
/////
////
///

/// python
```python
x = 0
```
//// tests
```python
assert x == 1
```
////
//// solution
```python
x = 1
```
////
///

/// question | 0
//// figure | relu
////
//// solution
S
////
///
"""
FILES = {
    "mkdocs.yml": config("solutions: false", r"macros: {R: '\mathbb{R}'}", more="draft_docs: controle.md\n"),
    "docs/index.md": "# Accueil\n\n/// question | 7\nSept ?\n//// solution\nS\n////\n///",
    "docs/controle.md": PAGE,
    "docs/images/rond é.svg": "<svg/>",
}
# After question/type/multianswer: a backslash or an ampersand protects the sign that follows it.
ALTERNATIVE = r"(=|%-?[\d.,]+%)?(.+?(?<![\\&])(?<!&amp;)(?=[~#}]|$))(?:#(.*?(?<!\\)(?=[~}]|$)))?"
FIELD = re.compile(rf"\{{\d*:([A-Z_]+):({ALTERNATIVE}(?:~{ALTERNATIVE})*)\}}", re.DOTALL)
MARKS_MOODLE_TAKES = [0, *(sign * 100 / n for n in range(1, 11) for sign in (1, -1))]


def export(folder, *arguments):
    command = [sys.executable, "-m", "site_plugins.cli", "moodle", *arguments]
    return subprocess.run(command, cwd=folder, env=os.environ | QUIET, capture_output=True, encoding="utf-8")


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    folder = write_files(tmp_path_factory.mktemp("moodle"), FILES)
    result = export(folder, "docs/controle.md", "-o", "banque.xml")
    assert result.returncode == 0, result.stderr
    questions, path = {}, ""
    for question in ElementTree.parse(folder / "banque.xml").getroot():
        if question.get("type") == "category":
            path = question.findtext("category/text")
        else:
            question.set("category", path)
            questions[question.findtext("name/text")] = question
    return questions, result.stdout, folder


def seen(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html or "")).split())


def cloze(question):
    """Its text with a ▢ for each field, and each field's kind and (mark, answer, feedback)."""

    def decoded(text):
        return seen(unescape(text).replace(r"\}", "}").replace(r"\#", "#"))

    text, fields = question.findtext("questiontext/text"), []
    for found in FIELD.finditer(text):
        alternatives = re.findall(f"(?s)~?{ALTERNATIVE}", found[2])
        fields.append(
            (found[1], [(mark, decoded(answer), decoded(why)) for mark, answer, why in alternatives])
        )
    assert "{#" not in FIELD.sub("", text)
    return seen(FIELD.sub("▢", text)), fields


def answers(question):
    return [
        (
            float(one.get("fraction")),
            seen(one.findtext("text")),
            one.findtext("tolerance"),
            seen(one.findtext("feedback/text")),
        )
        for one in question.iter("answer")
    ]


def test_a_number_has_its_mistakes_hints_solution_and_picture(exported):
    question = exported[0]["Exercice 1 (n = 3)"]
    assert question.get("type") == "numerical"
    assert answers(question) == [(100, "0.375", "0", ""), (0, "-0.375", "0", "Le signe, ici.")]
    html = question.findtext("questiontext/text")
    assert seen(html) == r"Que vaut \(\|\mathbb{R}\|_2 < 1{,}5\times10^{3}\) pour 3 ?"
    assert [seen(question.findtext(f"{tag}/text")) for tag in ("hint", "generalfeedback")] == [
        "Divisez.",
        "C’est 0,375.",
    ]
    file = question.find("questiontext/file")
    assert (f'src="@@PLUGINFILE@@/{file.get("name")}"' in html, b64decode(file.text)) == (True, b"<svg/>")
    assert "secret" not in html


def test_the_variants_of_an_exercise_have_a_category_to_themselves(exported):
    by_category = {}
    for name, question in exported[0].items():
        path = [
            part.strip().replace("//", "/") for part in re.split("(?<!/)/(?!/)", question.get("category"))
        ]
        assert path[:4] == ["$course$", "top", "A", "Contrôle 1/2"]
        by_category.setdefault("".join(path[4:]), []).append(name)
    assert by_category == {
        "Exercice 1": ["Exercice 1 (n = 1)", "Exercice 1 (n = 3)"],
        "": ["Exercice 2", "Exercice 3", "Exercice 4", "Exercice 7"],
        "Exercice 5": ["Exercice 5 (k = 2)", "Exercice 5 (k = 5)"],
        "Exercice 5 d)": ["Exercice 5 d) (k = 2)", "Exercice 5 d) (k = 5)"],
    }


def test_an_endless_decimal_is_asked_to_a_stated_digit(exported):
    question = exported[0]["Exercice 2"]
    assert seen(question.findtext("questiontext/text")).endswith("décimale (arrondie à 0,0001).")
    (_, right, tolerance, _), _ = answers(question)
    assert [abs(typed - float(right)) <= float(tolerance) for typed in (0.3333, 0.333, 0.3334)] == [
        True,
        False,
        False,
    ]


def test_a_choices_marks_are_among_moodles_and_ticking_everything_earns_nothing(exported):
    question = exported[0]["Exercice 3"]
    marks = [mark for mark, *_ in answers(question)]
    assert all(min(abs(mark - taken) for taken in MARKS_MOODLE_TAKES) < 0.001 for mark in marks)
    assert (round(sum(marks[:3])), round(sum(marks)), question.findtext("single")) == (100, 0, "false")
    assert answers(question)[0][1::2] == ("un", "Bien.")


def test_a_matrix_is_a_field_for_each_entry_and_her_text_stays_text(exported):
    text, fields = cloze(exported[0]["Exercice 4"])
    assert text == f"Matrice {SEEN} ? Donnez une valeur décimale (arrondie à 0,1). ▢ ▢ ▢ ▢"
    assert [alternatives[0][:2] for _, alternatives in fields] == [
        ("%100%", f"{n}:0.05") for n in (1, 2, 3, -0.5)
    ]
    assert fields[1][1][1:] == [("%0%", "3:0.05", rf"Transposée {SEEN} \(\{{1\}}\)")]


def test_several_steps_make_one_question_and_an_open_one_an_essay(exported):
    text, fields = cloze(exported[0]["Exercice 5 (k = 5)"])
    assert text == r"Titre Soit \(k = {5}\). a) Son carré ? ▢ Puis, avec 6 : b) Signe ? ▢"
    assert fields == [
        ("NUMERICAL", [("%100%", "25:0", "")]),
        ("MULTICHOICE_V", [("%0%", f"= {SEEN}", ""), ("%100%", r"\(\{\frac{1}{2}\}\)", "")]),
    ]
    essay = exported[0]["Exercice 5 d) (k = 5)"]
    assert (essay.get("type"), seen(essay.findtext("graderinfo/text"))) == ("essay", "Preuve.")
    assert re.search(r"k = \{5\}.*Montrer que", seen(essay.findtext("questiontext/text")))


def test_a_figure_goes_as_a_picture(exported):
    assert ElementTree.fromstring(
        b64decode(exported[0]["Exercice 7"].findtext("questiontext/file"))
    ).tag.endswith("svg")


def test_what_is_left_out_is_listed_with_its_line_and_nothing_is_published(exported):
    _, said, folder = exported
    lines = PAGE.split("\n")
    assert said.splitlines() == [
        f"docs/controle.md:{lines.index('//// question | k * x') + 1}: Exercice 5 c) is left out: "
        "Moodle's core cannot mark a formula",
        f"docs/controle.md:{lines.index('/// python') + 1}: Exercice 6 is left out: "
        "Moodle's core cannot mark a program",
        "Questions written to banque.xml: 10. Left out: 2.",
    ]
    assert not (folder / "site").exists()


def test_with_no_page_named_drafts_stay_out_and_a_problem_writes_nothing(tmp_path):
    assert export(write_files(tmp_path, FILES), "-o", "a.xml").stdout.startswith(
        "Questions written to a.xml: 1."
    )
    before = (tmp_path / "a.xml").read_bytes()
    result = export(write_files(tmp_path, {"docs/faux.md": "3<!--= 4 -->"}), "-o", "a.xml")
    assert (result.returncode, (tmp_path / "a.xml").read_bytes()) == (1, before)
    assert re.search("(?s)faux.md:1: written 3, computed 4.*Nothing was written", result.stderr)
    assert "did you mean 'controle.md'?" in export(tmp_path, "contrle.md", "-o", "a.xml").stderr
    assert "would be replaced" in export(tmp_path, "-o", "docs/index.md").stderr
