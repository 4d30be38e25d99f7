"""The workshop, by hand."""

import re

import numpy
from playwright.sync_api import expect

from harness.reader import PATIENCE_MS, PHONE, WORKSHOP, Figure, her_points


def link_of(figure):
    figure.button("Copier le lien").click()
    return figure.root.get_by_label("Lien vers ces réglages").input_value()


def step(figure, times):
    start = int(figure.field("epoch").inner_text())
    for _ in range(times):
        figure.button("Avancer").click()
    expect(figure.plot).to_have_attribute("aria-label", re.compile(f"Époque {start + times}\\."))


def test_it_fits_one_screen(visit):
    page = visit(WORKSHOP, viewport={"width": 1280, "height": 720})
    figure = Figure(page, "workshop")
    for part in (figure.button("Lecture"), figure.output("test"), *figure.root.locator(".lesson-plot").all()):
        expect(part).to_be_in_viewport(ratio=1)


def test_the_network_is_changed_and_looked_at_by_keyboard(visit):
    page = visit(WORKSHOP)
    figure = Figure(page, "workshop")
    figure.button("Ajouter un neurone à la couche 2").press("Enter")
    figure.shows(parameters="75")  # 2-8-5-1
    page.keyboard.press("Enter")
    figure.shows(parameters="85")
    figure.button("Ajouter une couche").press("Enter")
    figure.shows(parameters="111")  # 2-8-6-4-1
    page.keyboard.press("Enter")
    figure.shows(parameters="131")
    figure.button("Neurone 3 de la couche 1").focus()
    expect(figure.root.locator(".lesson-plot-title").first).to_have_text("Neurone 3 de la couche 1")
    figure.button("Lecture").focus()
    expect(figure.root.locator(".lesson-plot-title").first).to_have_text("La réponse du réseau")


def test_a_change_of_rate_or_of_a_weight_is_replayed_by_a_link_and_a_reload(visit, host):
    page = visit(WORKSHOP)
    figure = Figure(page, "workshop")
    step(figure, 2)
    figure.root.get_by_label("0,1", exact=True).first.check()
    step(figure, 1)
    figure.button("Neurone de sortie").click()
    loss, bias = figure.output("train").inner_text(), figure.root.get_by_label("biais", exact=True)
    bias.fill("trois")
    bias.press("Enter")
    expect(figure.alert).to_contain_text("Entrez un nombre")
    bias.fill("-2,5")
    bias.press("Enter")
    expect(figure.output("train")).not_to_have_text(loss)
    step(figure, 1)
    expect(bias).not_to_have_value("-2,5")
    loss, link = figure.output("train").inner_text(), link_of(figure)
    assert "changes=2%3Arate%3A0.03%3B3%3Aw3.0.4%3A-2.5%3B" in link
    assert "chosen" not in link
    page.reload()
    for again in (figure, Figure(visit(link.removeprefix(host.url)), "workshop")):
        expect(again.field("epoch")).to_have_text("4", timeout=PATIENCE_MS)
        again.shows(train=loss)
    figure.button("Début").click()
    assert "changes" not in link_of(figure)


def test_a_curve_is_kept_for_the_next_run(visit):
    figure = Figure(visit(WORKSHOP), "workshop")
    step(figure, 3)
    figure.button("Garder cette courbe pour comparer").click()
    expect(figure.field("epoch")).to_have_text("3")
    figure.root.get_by_label("tanh").check()
    figure.shows(regions="aucune")
    expect(figure.root.locator(".lesson-legend").last).to_contain_text("courbe gardée")


def test_points_are_drawn_with_a_finger(visit):
    figure = Figure(visit(WORKSHOP + "#workshop?data=drawn", **PHONE), "workshop")
    sheet = figure.root.locator(".lesson-sketch")
    side = sheet.bounding_box()["width"]
    sheet.tap(position={"x": side / 4, "y": side / 4})
    figure.button("classe C").tap()
    expect(figure.button("classe C")).to_have_attribute("aria-pressed", "true")
    sheet.tap(position={"x": side * 0.75, "y": side / 2})
    expect(figure.root).to_contain_text("2 points d’entraînement")
    dots = [float(number) for number in re.split("[,;]", figure.input("drawn").input_value())[:-1]]
    assert [round(number, 1) for number in dots] == [-1, 1, 0, 1, 0, 2]


def test_she_picks_her_columns_and_her_link_carries_them(visit, host):
    page = visit(WORKSHOP)
    figure = Figure(page, "workshop")
    her_points(page).fill(
        "Sorte,A,B,<i>C\n" + "".join(f"{'XYZ'[i % 3]},{i * i},{9 - i},{i % 4}.5\n" for i in range(9))
    )
    expect(figure.root.get_by_label("Cible", exact=True)).to_have_value("0")
    assert "reading=1_2_0_point_1_012" in link_of(figure)
    figure.root.get_by_label("Ordonnée").select_option(label="<i>C")
    expect(figure.plot).to_contain_text("<i>C")
    again = Figure(visit(link_of(figure).removeprefix(host.url)), "workshop")
    expect(again.root.get_by_label("Ordonnée")).to_have_value("3")
    again.shows(train=figure.output("train").inner_text())
    assert not [path for path, _ in host.served if "python_stdlib" in path]


def test_after_a_divergence_a_lower_rate_starts_again(visit):
    figure = Figure(visit(WORKSHOP + "#workshop?rate=1&activation=none&layer3=8&epoch=9"), "workshop")
    expect(figure.root.locator(".warning")).to_contain_text("diverge")
    figure.root.locator("[name=rate][value='0.01']").check()
    expect(figure.field("epoch")).to_have_text("0")
    step(figure, 3)


def test_a_teachers_link_hides_controls(visit, host):
    figure = Figure(visit(WORKSHOP), "workshop")
    figure.unfold("Préparer un lien")
    for name in ("taux", "couches", "entrées"):
        figure.button(name).click()
        expect(figure.button(name)).to_have_attribute("aria-pressed", "true")
    student = Figure(visit(link_of(figure).removeprefix(host.url)), "workshop")
    expect(student.root.get_by_label("tanh")).to_be_visible()
    for gone in (
        student.input("rate").first,
        student.button("Ajouter une couche"),
        student.root.get_by_text("Régler les couches").first,
    ):
        expect(gone).to_be_hidden()
    student.page.goto(host.url + WORKSHOP)
    expect(student.root.get_by_text("Un lien a masqué certains réglages")).to_be_visible()
    student.button("Tout afficher").click()
    expect(student.button("Ajouter une couche")).to_be_visible()
    expect(student.button("Tout afficher")).to_be_hidden()


def test_what_replaces_her_drawing_or_her_weights_can_be_undone(visit):
    figure = Figure(visit(WORKSHOP + "#workshop?data=drawn&drawn=1,1,0;-1,-1,1;"), "workshop")
    figure.button("Tout effacer").dblclick()
    expect(figure.input("drawn")).to_have_value("")
    figure.button("Annuler").click()
    expect(figure.input("drawn")).to_have_value("1,1,0;-1,-1,1;")
    figure.button("Neurone de sortie").click()
    figure.root.get_by_label("biais", exact=True).fill("2")
    step(figure, 1)
    for replace in (figure.button("Début").click, figure.root.get_by_label("tanh").check):
        replace()
        expect(figure.input("changes")).to_have_value("")
        figure.button("Annuler").click()
        expect(figure.input("changes")).to_have_value("0:w3.0.4:2;")
        expect(figure.field("epoch")).to_have_text("1")


def test_it_plays_after_a_refused_weight_and_a_good_one(visit):
    figure = Figure(visit(WORKSHOP, viewport={"width": 1280, "height": 1000}), "workshop")
    figure.button("Neurone de sortie").click()
    bias = figure.root.get_by_label("biais", exact=True)
    bias.fill("trois")
    bias.press("Enter")
    expect(figure.alert).to_contain_text("Entrez un nombre")
    bias.fill("3")
    figure.button("Lecture").click(delay=100)
    expect(figure.button("Pause")).to_be_visible()
    expect(figure.input("changes")).to_have_value("0:w3.0.4:3;")


def test_on_a_phone_each_tool_is_beside_what_it_acts_on(visit):
    figure = Figure(visit(WORKSHOP, **PHONE), "workshop")
    figure.root.get_by_label("mon dessin").check()
    figure.root.locator(".lesson-sketch").tap()
    expect(figure.button("classe C")).to_be_in_viewport(ratio=1)
    figure.button("Neurone 1 de la couche 2").or_(figure.button("Neurone 1 de la couche 2, mort")).tap()
    expect(figure.root.get_by_label("biais", exact=True)).to_be_in_viewport(ratio=1)
    figure.root.get_by_label("mes points", exact=True).check()
    expect(figure.root.locator("textarea")).to_be_in_viewport(ratio=1)


def open_table(figure, content):
    figure.root.locator("[type=file]").set_input_files({"name": "a.csv", "mimeType": "", "buffer": content})


def test_her_columns_outlast_a_mend_and_come_next_for_the_keyboard(visit):
    page = visit(WORKSHOP)
    figure, area = Figure(page, "workshop"), her_points(page)
    table = "a;b;c;sorte\n" + "".join(f"{i * i};{9 - i};{i % 4},5;{'XY'[i % 2]}\n" for i in range(9))
    area.fill(table.replace("1,5", "l,5", 1))
    figure.root.get_by_label("Ordonnée").select_option(label="c")
    expect(figure.root.locator(".warning")).to_contain_text("Ligne 3")
    area.fill(table)
    expect(figure.root).to_contain_text("9 points d’entraînement")
    expect(figure.root.get_by_label("Ordonnée")).to_have_value("2")
    figure.root.locator("[type=file]").press("Tab")
    expect(figure.root.get_by_label("Abscisse")).to_be_focused()
    open_table(figure, b"1;2;oui\n3;4;non\n")
    expect(figure.root.get_by_label("Ordonnée")).to_have_value("1")
    figure.button("Annuler").click()
    expect(area).to_have_value(table)


def test_a_file_from_pandas_loads_and_one_from_an_old_excel_is_told_how_to(visit):
    page = visit(WORKSHOP)
    figure, area = Figure(page, "workshop"), her_points(page)
    open_table(figure, "Durée;b;c\n1;2;oui\n3;4;non".encode("cp1252"))
    expect(figure.alert).to_contain_text("CSV UTF-8")
    expect(area).to_have_value("")
    rows = numpy.random.default_rng(1).normal(size=(2000, 5)).tolist()
    content = ",a,b,c,d,e\n" + "".join(
        f"{rank},{','.join(map(repr, row))}\n" for rank, row in enumerate(rows)
    )
    assert len(content) > 200_000
    open_table(figure, content.encode())
    expect(figure.root).to_contain_text(re.compile(r"1\s33[34].points d’entraînement"), timeout=PATIENCE_MS)
