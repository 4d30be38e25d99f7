"""She draws a digit, and types a name. The strokes are synthetic."""

import re
from random import Random

import pytest
from playwright.sync_api import expect

from harness.reader import LESSON_1, LESSON_7, LESSON_9, PHONE, Cell, Figure, swipe
from harness.strokes import draw, on_the_pad, written

READER, WRITER = LESSON_7 + "figure-reader.html", LESSON_9 + "figure-writer.html"


def data_fetched(host):
    return {path.split(".", 1)[1] for path, _ in host.served if "/lesson/data/" in path}


def test_each_digit_is_read_as_she_draws_it_and_her_drawing_is_kept(visit, host):
    figure, random = Figure(visit(READER), "reader"), Random(1)
    assert data_fetched(host) == {"digit_reader.json", "digits.csv"}
    draw(figure, written(2, random), lifts=False)  # Over the page's 7, which gives way.
    figure.shows(answer="2")
    figure.page.mouse.up()
    for digit, size in ((1, 25), (7, 80), (4, 30), (8, 60), (5, 40)):
        figure.button("Effacer").click()
        expect(figure.root).to_contain_text("image vide")
        draw(figure, written(digit, random, size))
        figure.shows(answer=str(digit))
    ink = figure.input("ink").input_value()
    figure.button("Effacer").click()
    figure.button("Annuler").click()
    figure.page.reload()
    figure.shows(answer="5")
    expect(figure.input("ink")).to_have_value(ink)
    expect(figure.root.locator(".lesson-pad path")).to_have_attribute(
        "d", re.compile(f"^M{ink[:2]} {ink[2:4]} ")
    )


def test_a_finger_draws_without_scrolling_and_before_python_is_there(new_page, without_python):
    page = new_page(**PHONE)
    page.goto(without_python.url + LESSON_7)
    figure = Figure(page, "reader")
    figure.root.locator(".lesson-pad").evaluate("pad => pad.scrollIntoView({ block: 'end' })")
    page.wait_for_timeout(300)
    scrolled = page.evaluate("scrollY")
    swipe(page, on_the_pad(figure, 50, 10), on_the_pad(figure, 50, 90))
    expect(figure.input("ink")).to_have_value(re.compile(r"^5010(50\d\d){5,}$"))
    assert page.evaluate("scrollY") == scrolled


def test_by_keyboard_she_picks_an_image_and_edits_it(visit):
    figure = Figure(visit(READER), "reader")
    figure.button("3").press("Enter")
    figure.shows(answer="3")
    expect(figure.root).to_contain_text("Un vrai 3")
    figure.root.locator(".lesson-cells > button").first.focus()
    for key in ("ArrowDown", "ArrowRight", "Space"):
        figure.page.keyboard.press(key)
    expect(figure.input("flips")).to_have_value("0" * 9 + "1" + "0" * 54)
    draw(figure, [[(50, 10), (50, 50), (50, 90)]])
    figure.shows(answer="1")
    expect(figure.input("flips")).to_have_value("0" * 64)


def test_the_transformer_follows_each_key_and_a_link_shows_the_same_names(visit, host):
    figure = Figure(visit(WRITER), "writer")
    assert data_fetched(host) == {"transformer.json", "communes.txt"}
    line, names = figure.root.get_by_label("Le début d’un nom"), figure.root.locator(".lesson-lines p")
    line.fill("")
    line.press_sequentially("VILLENEUVE-S")
    figure.shows(next=re.compile("u"))
    figure.button("Ajouter « u »").click()
    expect(line).to_have_value("VILLENEUVE-Su")
    expect(names).to_have_text([re.compile("^Villeneuve-[Ss]u")] * 4)
    invented = names.all_inner_texts()
    line.fill("Köln")
    expect(figure.root.locator(".warning")).to_contain_text("ö")
    other = Figure(visit(f"{WRITER}#writer?text=villeneuve-su"), "writer")
    expect(other.root.locator(".lesson-lines p")).to_have_text(invented)


@pytest.mark.parametrize("path", ["", LESSON_1])
def test_no_other_page_fetches_the_data_even_for_a_cell(visit, host, path):
    page = visit(path)
    if path:
        expect(
            Cell(page).run("from lesson_core.data.digits import all_digits; print('prêt')")
        ).to_contain_text("prêt")
    assert data_fetched(host) == set()
    if path:
        for _ in range(2):
            expect(
                Cell(page).run("from lesson_core.data.digits import *; print(len(all_digits()))")
            ).to_have_text("1797")
        assert data_fetched(host) == {"digits.csv"}


def test_data_that_fail_to_come_are_said_and_tried_again(page, host):
    host.faults["*digit_reader.json"] = lambda reply: setattr(reply, "body", b"<html>Proxy</html>")
    page.goto(host.url + READER)
    figure = Figure(page, "reader").becomes("error")
    host.faults.clear()
    figure.button("Réessayer").click()
    figure.becomes("live").shows(answer="7")
