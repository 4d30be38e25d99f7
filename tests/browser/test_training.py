"""Lesson 2's players, and the workshop."""

import re

from playwright.sync_api import expect

from harness.reader import LESSON_2, PATIENCE_MS, WORKSHOP, Figure, all_live, her_points, hurry_players
from lesson_core.figures.workshop import exported, workshop_figure

CSV = "Mesures;;\r\ntaille;masse;espèce\r\n" + "".join(
    f"0,{i + 10};{i % 4},5;{'<b>chat' if i < 9 else 'chien'}\r\n" for i in range(18)
)


def test_stepping_backwards(visit):
    figure = Figure(visit(LESSON_2 + "figure-backward.html"), "backward")
    figure.button("Avancer").click()
    expect(figure.root.locator(".lesson-lines")).to_have_text("∂L∂ŷ = ŷ − y = −0,15 − 1 = −1,15")
    figure.button("Les deux éteints").click()
    column = figure.root.locator(".lesson-grid tbody td:nth-child(2)")
    expect(column).to_have_text(["0", "0", "−1", "0", "0", "0", "0", "0", "0"])


def test_the_fit_plays_and_rewinds(page, host):
    hurry_players(page)
    page.goto(host.url + LESSON_2 + "figure-fit.html")
    figure = Figure(page, "fit").becomes("live")
    first = figure.output("loss").text_content()
    figure.button("Lecture").click()
    figure.shows(loss=re.compile("^0,00"))
    figure.button("Début").click()
    figure.shows(loss=first)
    expect(figure.button("Lecture")).to_be_visible()
    assert page.errors == []


def test_the_workshop_solves_xor_pauses_and_exports_what_cpython_trains(visit):
    page = visit(WORKSHOP)
    figure = Figure(page, "workshop")
    figure.button("Lecture").click()
    expect(figure.output("train").locator("..")).to_contain_text(re.compile("100.%"))
    figure.button("Pause").click()
    epoch = int(figure.field("epoch").inner_text())
    with page.expect_download() as download:
        figure.button("Exporter en Python").click()
    expected = exported(**workshop_figure.read({"epoch": str(epoch)}))
    assert download.value.path().read_text(encoding="utf-8") == expected
    figure.button("Avancer").click()
    expect(figure.field("epoch")).to_have_text(str(epoch + 1))
    figure.type(seed="2")
    expect(figure.field("epoch")).to_have_text("0")


def test_a_hidden_tab_stops_training(visit):
    page = visit(WORKSHOP)
    figure = Figure(page, "workshop")
    figure.button("Lecture").click()
    expect(figure.field("epoch")).not_to_have_text("0")
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")  # Headless tabs never hide.
    expect(figure.button("Lecture")).to_be_visible()


def test_own_points_from_a_file_survive_in_a_link(visit, host):
    figure = Figure(visit(WORKSHOP), "workshop")

    def open_file(content):
        figure.root.locator("[type=file]").set_input_files(
            {"name": "a.csv", "mimeType": "", "buffer": content}
        )

    open_file(CSV.replace("0,12", "O,12").encode())
    expect(figure.root.locator(".warning")).to_contain_text("Ligne 5 : « O,12 » n’est pas un nombre")
    open_file(b"1;2;a\n" * 100_000)
    expect(figure.alert).to_contain_text("trop gros")
    open_file(CSV.encode())
    expect(figure.root).to_contain_text("12 points d’entraînement, 6 de validation")
    expect(figure.root.locator(".lesson-legend").first).to_contain_text("classe <b>chat")
    figure.type(layer2="0")
    figure.shows(parameters="33")
    loss = figure.output("train").inner_text()
    figure.button("Copier le lien").click()
    link = figure.root.get_by_label("Lien vers ces réglages").input_value()
    Figure(visit(link.removeprefix(host.url)), "workshop").shows(parameters="33", train=loss)


def test_own_points_are_kept_until_a_reset(visit):
    page = visit(WORKSHOP)
    figure, area = Figure(page, "workshop"), her_points(page)
    area.fill("1;2;a")
    expect(figure.root.locator(".warning")).to_contain_text("il faut deux classes")
    figure.button("Avancer").click()
    expect(figure.field("epoch")).to_have_text("0")
    area.fill(CSV)
    page.get_by_role("link", name="La spirale").click()
    expect(figure.root).to_contain_text("200 points d’entraînement")
    assert area.input_value().count("chat") == CSV.count("chat")
    page.reload()
    figure.root.get_by_label("mes points", exact=True).check()
    expect(figure.root).to_contain_text("12 points d’entraînement", timeout=PATIENCE_MS)
    figure.button("Réinitialiser").click()
    page.reload()
    all_live(page)
    expect(area).to_have_value("")
