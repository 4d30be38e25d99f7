"""Questions and choices, which need no Python, and the summary of the reader's work."""

import csv
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from harness.reader import LESSON_1, ON_EXERCISES

pytestmark = pytest.mark.usefixtures("without_python")


def test_a_question_tells_right_named_and_other_answers_apart(page, host):
    page.goto(host.url + LESSON_1)
    for rank, answer, feedback in [
        (0, "18", "oublié les biais"),
        (0, "7", "Ce n’est pas cela"),
        (0, "vingt", "Entrez un nombre"),
        (0, " 23 ", "C’est juste"),
        (1, "−1", "C’est juste"),
        (3, "0,10", "C’est juste"),
        (3, ".1", "C’est juste"),
        (3, "1/10", "C’est juste"),
        (3, "1/0", "Entrez un nombre"),
    ]:
        question = page.locator("lesson-question").nth(rank)
        question.get_by_label("Votre réponse").fill(answer)
        page.keyboard.press("Enter")
        expect(question.get_by_role("status")).to_contain_text(feedback)


def opened(page, host, path=ON_EXERCISES):
    page.goto(host.url + path)
    return page.locator("lesson-question")


def submit(question, *texts):
    for rank, text in enumerate(texts):
        question.get_by_role("textbox").nth(rank).fill(text)
    question.get_by_role("button", name="Vérifier").click()
    return question.get_by_role("status")


def test_vectors_and_formulas_are_judged_with_no_python_and_kept(page, host):
    vector, formula = (opened(page, host).nth(rank) for rank in (1, 2))
    expect(submit(vector, "7/10", "2")).to_contain_text("Une valeur est fausse")
    assert [field.get_attribute("aria-invalid") for field in vector.get_by_role("textbox").all()] == [
        None,
        "true",
    ]
    expect(submit(vector, "7/10", "1")).to_contain_text("(0,7\u202f; 1)")
    for text, verdict, feedback in [
        ("6x-3", "wrong", "Le premier biais"),
        ("<b>6x", "unreadable", "<"),
        ("3(2x+1)-4", "right", "3 × (2 × x + 1) − 4"),
    ]:
        expect(submit(formula, text)).to_contain_text(feedback)
        expect(formula).to_have_attribute("data-verdict", verdict)
    page.reload()
    for question in (vector, formula):
        expect(question).to_have_attribute("data-verdict", "right")
    assert not [path for path, _ in host.served if re.search("worker.js|pyodide|editor|wheels", path)]


def test_a_choice_is_answered_by_keyboard_with_feedback_for_its_option(page, host):
    choice = opened(page, host).nth(3)
    choice.get_by_role("radio").first.focus()
    for key, verdict, why in [("ArrowDown", "wrong", "ne conserve que"), ("ArrowUp", "right", "devient 0")]:
        page.keyboard.press(key)
        page.keyboard.press("Enter")
        expect(choice).to_have_attribute("data-verdict", verdict)
        expect(choice.get_by_role("status")).to_contain_text(why)


def test_check_boxes_need_every_right_option(page, host):
    choice = opened(page, host, LESSON_1).filter(has=page.get_by_role("checkbox"))
    choice.get_by_label("Il est continu").check()
    expect(submit(choice)).to_contain_text("il manque au moins une réponse")
    choice.get_by_label("Il est affine").check()
    expect(submit(choice)).to_contain_text("Les mêmes neurones")
    expect(choice).to_have_attribute("data-verdict", "right")


def test_other_values_bring_their_own_answer_and_mistake_and_outlive_a_reload(page, host):
    question, seen = opened(page, host).nth(4), []
    for _ in range(4):
        question.get_by_role("button", name="Autres valeurs").click()
        expect(question.get_by_role("textbox")).to_have_value("")
        n, m = map(int, re.search(r"a (\d) entrées et (\d)", question.inner_text()).groups())
        seen.append((n, m))
        expect(submit(question, f"{n * m}")).to_contain_text(f"Il manque les {m} biais")
        expect(submit(question, f"{n * m + m}")).to_contain_text("C’est juste")
    assert len(set(seen)) == 4
    page.reload()
    expect(question).to_contain_text(f"a {n} entrées et {m}")
    expect(question).to_have_attribute("data-verdict", "right")


def test_the_page_and_the_course_sum_up_her_work(page, host):
    questions = opened(page, host, LESSON_1)
    submit(questions.nth(0), "23")
    submit(questions.nth(1), "-2")
    submit(questions.nth(2), '=HYPERLINK("a";"<b>")')
    total = page.locator("lesson-question, lesson-cell[data-exercise]").count()
    summary = re.compile(rf"faits\s: 2 · justes\s: 1 · à faire\s: {total - 2}")
    expect(page.locator("lesson-progress")).to_contain_text(summary)
    page.goto(host.url)
    expect(page.locator("lesson-progress summary")).to_contain_text([summary, re.compile(r"faits\s: 0")])
    with page.expect_download() as download:
        page.get_by_role("button", name="Télécharger mon bilan").click()
    with Path(download.value.path()).open(encoding="utf-8-sig", newline="") as file:
        rows = [row[1:4] for row in csv.reader(file, delimiter=";")]
    assert rows[1:4] == [
        ["Exercice 1", "juste", "23"],
        ["Exercice 2", "à revoir", "-2"],
        ["Exercice 3", "à faire", """'=HYPERLINK("a";"<b>")"""],
    ]
    page.evaluate("print = () => {}")
    page.get_by_role("button", name="Imprimer mon bilan").click()
    page.emulate_media(media="print")
    expect(page.get_by_role("cell", name="23", exact=True)).to_be_visible()
    expect(page.locator("h1")).to_be_hidden()
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Effacer mon travail").click()
    expect(page.locator("lesson-progress summary").first).to_contain_text(re.compile(r"faits\s: 0"))


def test_a_solution_that_she_has_unfolded_is_not_printed(page, host):
    question = opened(page, host).nth(1)
    question.get_by_text("Solution").click()
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(question.get_by_text("Elles valent")).to_be_hidden()
    expect(question.locator(".lesson-blank:visible")).to_have_count(2)


def test_the_lessons_refuse_a_copy_of_their_statement(page, host):
    page.goto(host.url + LESSON_1)
    for statement, copied, told, right in [
        ("sans ReLU", "2ReLU(x)-4ReLU(x-1/2)", "Écrivez votre réponse sans ReLU", "2-2x"),
        ("Que vaut", "ReLU(-3)+ReLU(2,5)", "Menez le calcul", "2,5"),
    ]:
        question = page.locator("lesson-question", has_text=statement).first
        for typed, feedback in ((copied, told), (right, "C’est juste")):
            question.get_by_label("Votre réponse").fill(typed)
            question.get_by_role("button", name="Vérifier").click()
            expect(question.locator(".lesson-feedback")).to_contain_text(feedback)
