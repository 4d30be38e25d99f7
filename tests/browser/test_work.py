"""The reader never loses work."""

import re

import pytest
from playwright.sync_api import expect

from harness.reader import LESSON_1, LESSON_2, PATIENCE_MS, PHONE, WORKSHOP, Cell, Figure, her_points, swipe

POINTS = "".join(f"{i};{i % 4};{'ab'[i > 8]}\n" for i in range(18))
BLOCKED = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('SecurityError') } })"
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"


def answer(page, text):
    question = page.locator("lesson-question").first
    question.get_by_label("Votre réponse").fill(text)
    question.get_by_role("button", name="Vérifier").click()
    return question


def copied_link(figure):
    figure.button("Copier le lien").click()
    return figure.root.get_by_label("Lien vers ces réglages").input_value()


@pytest.mark.parametrize("which", ["host", "instant_host"])
def test_answers_and_settings_outlive_a_reload_a_search_and_back(page, request, which):
    host = request.getfixturevalue(which)
    page.goto(host.url + LESSON_1)
    question, figure = answer(page, "18"), Figure(page, "slice")
    figure.type(x1="-5", x2="1")

    def is_as_she_left_it():
        expect(question).to_have_attribute("data-verdict", "wrong")
        expect(question).to_contain_text("oublié les biais")
        expect(question.get_by_label("Votre réponse")).to_have_value("18")
        figure.shows(collapsed="0,2")

    page.reload()
    is_as_she_left_it()
    page.locator("article").get_by_role("link", name="Rétropropagation et descente").click()
    expect(Figure(page, "descent").root).to_be_attached()
    page.go_back()
    is_as_she_left_it()
    page.locator(".md-search__input").press_sequentially("goulot", delay=30)
    page.locator(".md-search-result__link").last.click()
    page.wait_for_url(re.compile("h=goulot"))
    is_as_she_left_it()


def test_a_run_is_trained_again_after_a_reload_and_by_its_link(visit, host):
    page = visit(WORKSHOP)
    figure = Figure(page, "workshop")
    her_points(page).fill(POINTS)
    figure.root.get_by_label("cercle").check()
    figure.button("Lecture").click()
    expect(figure.field("epoch")).to_have_text(re.compile(r"^[1-9]\d+$"), timeout=PATIENCE_MS)
    link = copied_link(figure)
    epoch, loss = figure.field("epoch").inner_text(), figure.output("train").inner_text()
    assert f"epoch={epoch}&" in link
    assert "points" not in link
    page.reload()
    for again in (figure, Figure(visit(link.removeprefix(host.url)), "workshop")):
        expect(again.field("epoch")).to_have_text(epoch, timeout=PATIENCE_MS)
        again.shows(train=loss)
        expect(again.button("Lecture")).to_be_visible()
    saved = page.evaluate("JSON.parse(localStorage['lesson /cours/atelier/ figure workshop'])")
    assert saved == {"settings": {"data": "circle", "reading": "guess"}, "epoch": int(epoch), "changes": []}


def test_a_long_replay_shows_its_progress_and_can_be_stopped(visit):
    figure = Figure(visit(WORKSHOP + "#workshop?epoch=2000"), "workshop")
    expect(figure.status).to_have_text(re.compile(r"Reprise du calcul.: [1-9]\d* sur 2000"))
    figure.button("Pause").click()
    expect(figure.status).to_be_hidden()
    assert 0 < int(figure.field("epoch").inner_text()) < 2000


def test_a_reset_really_removes_her_points_and_a_link_does_not_bring_back_old_ones(visit, host):
    page = visit(WORKSHOP)
    figure, area = Figure(page, "workshop"), her_points(page)
    area.fill(POINTS * 20)
    link = copied_link(figure)
    expect(figure.root).to_contain_text("une messagerie risque de le tronquer")
    page.goto(link)
    figure.type(seed="7")
    page.reload()
    expect(figure.field("seed")).to_have_value("7")
    figure.button("Réinitialiser").click()
    figure.button("Annuler").click()
    expect(area).to_have_value(POINTS * 20)
    figure.button("Réinitialiser").click()
    for move in (page.reload, page.go_back):
        move()
        expect(area).to_have_value("")
        expect(figure.field("seed")).to_have_value("1")
    assert "0;0;a" not in page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href])")


def test_her_points_go_with_the_tab(page, without_python):
    page.goto(without_python.url + WORKSHOP)
    her_points(page).fill(POINTS)
    Figure(page, "workshop").type(seed="7")
    page.goto(without_python.url)
    other = page.context.new_page()
    other.goto(without_python.url + WORKSHOP)
    expect(Figure(other, "workshop").field("seed")).to_have_value("7")
    expect(other.get_by_label("Mes points", exact=True)).to_have_value("")
    expect(other.get_by_label("XOR", exact=True)).to_be_checked()


def test_erasing_covers_the_whole_course_and_nothing_else(page, without_python):
    page.goto(without_python.url + LESSON_2)
    answer(page, "1")
    page.evaluate("localStorage['lesson /autre/ cell 1-a'] = 'x'")
    page.goto(without_python.url + LESSON_1)
    question, figure = answer(page, "23"), Figure(page, "slice")
    Cell(page).write("x = 1")
    figure.type(x1="-5")
    expect(page.locator("lesson-work")).to_contain_text("Safari le fait après sept jours")
    expect(page.locator("lesson-work details.lesson-solution")).to_be_hidden()
    page.wait_for_function("Object.keys(localStorage).some(key => key.endsWith('figure slice'))")
    page.get_by_role("button", name="Effacer mon travail").click()
    page.get_by_role("button", name="Annuler").click()
    expect(question).to_have_attribute("data-verdict", "right")
    page.get_by_role("button", name="Effacer mon travail").click()
    expect(question.get_by_label("Votre réponse")).to_have_value("")
    expect(figure.field("x1")).to_have_value("1")
    expect(Cell(page).editor).to_contain_text("from lesson_core")
    page.goto(without_python.url)
    assert page.evaluate("Object.keys(localStorage).filter(key => /^lesson/.test(key))") == [
        "lesson /autre/ cell 1-a"
    ]


def test_an_erasure_takes_her_points_from_another_tab_and_its_undoing_gives_them_back(page, without_python):
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(without_python.url + WORKSHOP)
    her_points(other).fill(POINTS)
    expect(page.locator("lesson-work")).to_be_visible()
    page.get_by_role("button", name="Effacer mon travail").click()
    expect(other.get_by_label("Mes points", exact=True)).to_have_value("")
    assert "0;0;a" not in other.evaluate("JSON.stringify(sessionStorage)")
    page.get_by_role("button", name="Annuler").click()
    expect(other.get_by_label("Mes points", exact=True)).to_have_value(POINTS)


def test_new_values_can_be_undone(page, without_python):
    page.goto(without_python.url + LESSON_1)
    question = page.locator("lesson-question", has_text="Autres valeurs")
    question.get_by_label("Votre réponse").fill("7")
    statement = question.locator(".lesson-variant > p").first.inner_text()
    question.get_by_role("button", name="Autres valeurs").dblclick()
    question.get_by_role("button", name="Annuler").click()
    expect(question.get_by_label("Votre réponse")).to_have_value("7")
    expect(question.locator(".lesson-variant > p").first).to_have_text(statement)


@pytest.mark.parametrize("fault", [BLOCKED, FULL], ids=["blocked", "full"])
def test_without_storage_the_page_works_and_says_so(page, without_python, fault):
    page.add_init_script(fault)
    page.goto(without_python.url + LESSON_1 + "#slice?x1=-5")
    expect(page.locator("lesson-work")).to_contain_text("rien n’est conservé")
    expect(answer(page, "23")).to_have_attribute("data-verdict", "right")
    Figure(page, "slice").shows(output="0,05")
    Cell(page).write("x = 1")
    Cell(page).press("Rétablir le code")
    Cell(page).press("Reprendre mon code précédent")
    Cell(page).holds("x = 1")


def test_a_comma_or_a_point_does_not_turn_the_page(page, without_python):
    page.goto(without_python.url + LESSON_1)
    answer(page, "2")
    page.keyboard.type(",.np", delay=100)
    assert page.url == without_python.url + LESSON_1


@pytest.mark.usefixtures("without_python")
@pytest.mark.parametrize("which", ["host", "instant_host"])
def test_back_after_a_link_to_a_figure_returns_to_the_sentence(page, request, which):
    host = request.getfixturevalue(which)
    page.goto(host.url + LESSON_1)
    page.locator("article").get_by_role("link", name="Rétropropagation et descente").click()
    page.locator("lesson-question", has_text="Voyez le calcul").get_by_text("Solution").click()
    link, figure = page.get_by_role("link", name="Voyez le calcul"), Figure(page, "backward")
    link.click()
    expect(figure.plot).to_be_in_viewport()
    expect(figure.root).to_be_focused()
    expect(link).not_to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()
    expect(figure.field("x1")).to_have_value("−5")
    page.go_forward()
    expect(figure.plot).to_be_in_viewport()


def test_a_reset_of_the_code_can_be_undone_even_after_a_reload(page, without_python):
    page.goto(without_python.url + LESSON_1)
    Cell(page).write("x = 1")
    Cell(page).press("Rétablir le code")
    page.reload()
    expect(Cell(page).editor).to_contain_text("from lesson_core")
    Cell(page).press("Reprendre mon code précédent")
    Cell(page).holds("x = 1")


def test_code_edited_in_two_tabs_is_kept_twice(page, without_python):
    other = page.context.new_page()
    for tab, code in ((page, "un = 1"), (other, "deux = 2")):
        tab.goto(without_python.url + LESSON_1)
        Cell(tab).write(code)
    expect(Cell(page).root).to_contain_text("modifié dans un autre onglet")
    Cell(page).holds("deux = 2")
    Cell(page).press("Reprendre mon code précédent")
    Cell(page).holds("un = 1")
    Cell(other).press("Reprendre mon code précédent")
    Cell(other).holds("deux = 2")


def test_code_is_kept_when_the_author_rewrites_or_removes_its_cell(page, without_python):
    page.goto(without_python.url)
    for key, code in (("1-000000000000", "x = 1"), ("9-111111111111", "y = 2")):
        page.evaluate(
            "([key, code]) => localStorage[key] = code", [f"lesson /cours/{LESSON_1} cell {key}", code]
        )
    page.goto(without_python.url + LESSON_1)
    Cell(page).holds("x = 1")
    expect(Cell(page).root).to_contain_text("Cette cellule a changé")
    page.get_by_text("une cellule qui n’est plus dans cette page").click()
    expect(page.locator("lesson-work pre")).to_have_text("y = 2")


def test_a_finger_that_scrolls_from_a_slider_changes_nothing(new_page, without_python):
    page = new_page(**PHONE)
    page.goto(without_python.url + LESSON_1)
    figure = Figure(page, "slice")

    def at(share):
        figure.input("x1").evaluate("slider => slider.scrollIntoView({ block: 'center' })")
        box = figure.input("x1").bounding_box()
        return box["x"] + share * box["width"], box["y"] + box["height"] / 2

    (x, y), top = at(0.15), page.evaluate("scrollY")
    swipe(page, (x, y), (x + 5, y - 200))
    page.wait_for_function(f"scrollY > {top + 50}")
    expect(figure.field("x1")).to_have_value("1")
    expect(figure.input("x1")).to_have_value("1")
    page.wait_for_timeout(1000)  # The page goes on gliding.
    swipe(page, at(0.56), at(1))
    expect(figure.field("x1")).to_have_value("8")
    page.touchscreen.tap(*at(0.01))
    expect(figure.field("x1")).to_have_value("−8")


def test_messages_come_into_view(visit):
    page = visit(WORKSHOP + "#workshop?rate=1&activation=none&layer3=8", **PHONE)
    figure = Figure(page, "workshop")
    figure.button("Lecture").click()
    expect(figure.alert).to_contain_text("La descente diverge")
    expect(figure.alert).to_be_in_viewport()
    her_points(page)
    figure.root.locator("[type=file]").evaluate("input => input.scrollIntoView()")
    figure.root.locator("[type=file]").set_input_files(
        {"name": "a.csv", "mimeType": "", "buffer": bytes(600_000)}
    )
    expect(figure.alert).to_contain_text("trop gros")
    expect(figure.alert).to_be_in_viewport()


def test_a_failed_download_is_tried_again_on_the_next_lesson(page, instant_host):
    instant_host.faults["*.wasm"] = lambda reply: setattr(reply, "status", 503)
    page.goto(instant_host.url + LESSON_1)
    Figure(page, "slice").becomes("error")
    del instant_host.faults["*.wasm"]
    page.locator("article").get_by_role("link", name="Rétropropagation et descente").click()
    Figure(page, "descent").becomes("live")


def test_questions_and_the_store_work_from_the_disk(page, site):
    page.goto((site / LESSON_1 / "index.html").as_uri())
    question = answer(page, "23")
    page.reload()
    expect(question).to_have_attribute("data-verdict", "right")
    expect(page.get_by_role("button", name="Effacer mon travail")).to_be_visible()
