"""Exercises of several steps, open questions, hints, predictions and polynomials."""

import re

import pytest

from harness.courses import block


def step(header, statement="?", *parts, solution="S"):
    inner = [f"///// {name}\n{text}\n/////" for name, text in (*parts, ("solution", solution))]
    return "\n".join([f"//// {header}", statement, *inner, "////\n"])


def exercise(*content, draw=""):
    return "\n".join(
        ["/// exercise | Titre", *([f"    draw: {draw}"] if draw else []), "", *content, "///\n"]
    )


ALONE = "/// question | 1\n?\n//// solution\nS\n////\n///\n"
CHOICE = "//// choice\n?\n///// right | oui\n/////\n///// wrong | non\n/////\n///// hint\nH\n/////\n////\n"
PROGRAM = (
    "//// python\n```python\nx = 0\n```\n///// hint\nH\n/////\n///// tests\n```python\nassert x == 1\n```\n"
)
PROGRAM += "/////\n///// solution\n```python\nx = 1\n```\n/////\n////\n"


def test_its_steps_of_every_kind_share_one_number(convert):
    steps = [step("question | n"), CHOICE, PROGRAM, step("question", "Montrer que…")]
    page = convert(ALONE + exercise("Soit <!--=> n -->.\n", *steps, draw="n in (3, 4)") + ALONE)
    assert (page.problems, page.notes) == ([], [])
    assert re.findall('id="lesson-exercise-([^"]*)', page.html) == ["1", "2", "2-a", "2-b", "2-c", "2-d", "3"]
    assert (page.html.count('data-action="draw"'), page.html.count("<lesson-cell")) == (1, 1)
    assert re.search(r"<lesson-drawn><span>3</span><template[^>]*>4</template>", page.html)


def test_each_variant_of_the_common_statement_is_checked(convert):
    text = "Le double de <!--=> n --> est 6<!--= 2 * n -->.\n"
    (problem,) = convert(exercise(text, step("question | n"), draw="n in (3, 4)")).problems
    assert problem.startswith("4: with n = 4: written 6, computed 8")
    formula = "$<!--=> n --> + 1 = 4$\n"
    (note,) = convert(exercise(formula, step("question | n"), draw="n in (3, 4)")).notes
    assert note.startswith("4: with n = 4: ")


def test_a_value_counts_as_stated_in_the_common_text_or_an_earlier_step_but_not_in_a_solution(convert):
    def problems(*steps):
        return convert(exercise(*steps, step("question | n"), draw="n in (3, 4)")).problems

    assert problems(step("question | 1", "Soit <!--=> n -->.")) == []
    (problem,) = problems(step("question | 1", solution="<!--=> n -->"))
    assert "the statement reads as with n = 3, and the answer differs" in problem


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (exercise("Rien."), "1: this exercise asks nothing"),
        (
            exercise(step("question | 1", "    draw: m in (1, 2)\n"), draw="n in (3, 4)"),
            "2: line 5 has a draw too",
        ),
        (exercise(step("question | n", "<!--=> n -->"), draw="n in 3..4"), "2: draw: its values are Python"),
        (
            exercise(step("question", "?", ("mistake | 1", "M"))),
            "5: a mistake needs an answer to differ from",
        ),
        (exercise(step("question", "    digits: 2\n?")), "3: the option `digits` needs an answer"),
        ("/// hint\nH\n///", "1: a hint block is outside any question"),
        ("/// prediction\n?\n///", "1: this prediction has no answer"),
        (
            "/// prediction\n    key: a\n\n?\n//// solution\nS\n////\n///",
            "2: this prediction block has no option 'key'; it takes none",
        ),
        (
            "/// prediction\n    label: a\n\n?\n//// solution\nS\n////\n///",
            "2: this prediction block has no option 'label'; it takes none",
        ),
        (
            "/// setup\n    label: a\n```python\nx = 1\n```\n///",
            "2: this setup block has no option 'label'; it takes none",
        ),
        (
            '<!--=> polynomial([1, 2], "\\theta") -->',
            '1: `polynomial([1, 2], "\\theta")` fails with ValueError',
        ),
        ("<!--=> polynomial([pi, 2]) -->", "1: `polynomial([pi, 2])` has the coefficient 3,14159"),
    ],
)
def test_a_fault_is_one_message(convert, text, said):
    (problem,) = convert(text).problems
    assert problem[: len(said)] == said


def test_an_open_questions_key_follows_its_statement_and_not_its_solution(convert):
    def key(statement, solution):
        return re.findall(
            'data-key="([^"]*)', convert(exercise(step("question", statement, solution=solution))).html
        )[1]

    assert key("Montrer\nque A.", "S") == key("Montrer que A.", "T") != key("Montrer que B.", "S")


def test_a_prediction_needs_no_extension(convert):
    page = convert("/// prediction\nCombien ?\n\n//// solution\n4<!--= 2 + 2 -->\n////\n///")
    assert (page.problems, page.notes) == ([], [])
    assert re.search("(?s)À votre avis.*Combien.*<details[^>]*><summary>Réponse</summary>.*4", page.html)


def test_an_authors_admonitions_keep_their_names(convert):
    configs = {"pymdownx.blocks.admonition": {"types": ["hint", "exercise", "prediction"]}}
    text = f"/// hint\nA\n///\n\n/// prediction\nB\n///\n\n//// exercise\n{ALONE}////\n"
    text += "/// question | 2\n?\n//// hint\nH\n////\n//// solution\nS\n////\n///\n"
    page = convert(text, "pymdownx.blocks.admonition", configs=configs)
    assert page.problems == []
    assert re.findall('class="admonition (\\w+)', page.html) == ["hint", "prediction", "exercise"]
    assert (page.html.count("lesson-clue"), "<lesson-exercise" in page.html) == (1, False)


@pytest.mark.parametrize(
    ("tex", "coefficients", "shown"),
    [
        ("P", '[1, 0, -3], "w"', "w²−3"),
        ("P", "[-1, 1, 0, 0]", "−x³+x²"),
        ("P", "[0, 2.5, -1]", "2,5x−1"),
        ("P", "[0, 0]", "0"),
        ("P", r'[1, 1], r"\theta"', "θ+1"),
        ("y = P = 0", "[-2, 1]", "y=−2x+1=0"),
        ("1 + P", "[1, 1]", "1+x+1"),
        ("1 + P", "[-1, 1]", "1+(−x+1)"),
        ("1 - P", "[1, 1]", "1−(x+1)"),
        ("2P", "[3, 0]", "2(3x)"),
        ("P y", "[1, 1]", "(x+1)y"),
        ("P^2", "[2, 0]", "(2x)²"),
        ("(P)^2", "[1, -1]", "(x−1)²"),
    ],
)
def test_a_polynomial_is_written_as_a_person_writes_it(convert, tex, coefficients, shown):
    page = convert("$" + tex.replace("P", f"<!--=> polynomial({coefficients}) -->") + "$")
    assert (page.problems, page.notes, "".join(page.tex[0].split())) == ([], [], shown)


def test_a_polynomial_in_prose_is_a_formula_and_her_own_function_of_that_name_wins(convert):
    assert convert("Soit <!--=> polynomial([1/3, 0]) -->.").html.count("<mfrac") == 1
    assert (
        "<p>7</p>" in convert(block("setup", "def polynomial(x): return 7") + "<!--=> polynomial(1) -->").html
    )
