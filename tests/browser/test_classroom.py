"""The home page, the projector, Moodle and the photocopier."""

import re

import pytest
from playwright.sync_api import expect

from harness.reader import (
    GALLERY,
    LESSON_1,
    LESSON_2,
    LESSON_4,
    PATIENCE_MS,
    PHONE,
    Figure,
    python_workers,
)
from harness.server import Host
from harness.sites import write_files


def test_the_home_page_moves_at_once_and_without_python(new_page, host):
    page = new_page(disposable=True)  # A profile keeps its false clock for good.
    page.clock.install()
    page.goto(host.url)
    figure = Figure(page, "learning")
    expect(figure.button("Pause")).to_be_visible()
    page.clock.run_for(10_000)
    expect(figure.button("Lecture")).to_be_visible()
    figure.shows(right=re.compile("100"))
    figure.type(epoch="0")
    expect(figure.output("right")).not_to_contain_text("100")
    expect(figure.status).to_be_hidden()
    assert (python_workers(page), [path for path, _ in host.served if path.endswith((".wasm", ".zip"))]) == (
        [],
        [],
    )
    page.locator(".cards .lesson-still").first.click()
    expect(page).to_have_url(host.url + LESSON_1)


def test_it_waits_for_a_reader_who_wants_no_motion_and_takes_python_if_its_frames_fail(new_page, host):
    host.faults["*/frames/*"] = lambda reply: setattr(reply, "body", b"")
    page = new_page(reduced_motion="reduce")
    page.goto(host.url)
    figure = Figure(page, "learning").becomes("live")
    expect(figure.button("Lecture")).to_be_visible()
    assert (figure.field("epoch").input_value(), len(python_workers(page))) == ("60", 1)


def test_full_screen_enlarges_the_type_and_still_drags(visit):
    page = visit(viewport={"width": 1920, "height": 1080})
    figure = Figure(page, "slice")
    figure.button("Plein écran").click()
    page.wait_for_function("document.fullscreenElement?.dataset.key === 'slice'")
    form, tick = (figure.root.locator(part).first.bounding_box() for part in ("form", "text"))
    assert (tick["height"] > 45, form["y"] >= 0, form["y"] + form["height"] <= 1080) == (True, True, True)
    frame = figure.root.locator(".lesson-frame").bounding_box()
    page.mouse.click(frame["x"] + frame["width"] / 4, frame["y"] + 50)
    expect(figure.field("x1")).to_have_value("−4")
    page.keyboard.press("Escape")
    expect(figure.button("Plein écran")).to_be_visible()
    assert figure.root.locator("text").first.bounding_box()["height"] < 35


def test_the_embed_code_shows_the_figure_alone_in_its_present_state(visit, new_page, host, tmp_path):
    figure = Figure(visit(), "slice")
    figure.type(x1="-5")
    figure.button("Intégrer").click()
    code = figure.root.get_by_label("Code d’intégration").input_value()
    assert f'src="{host.url}{LESSON_1}figure-slice.html#slice?x1=-5' in code
    moodle = new_page()
    with Host(
        write_files(tmp_path, {"index.html": f"<meta charset=utf-8><h1>Mon cours</h1>{code}"})
    ) as platform:
        moodle.goto(platform.url)
    inside = moodle.frame_locator("iframe")
    expect(inside.locator("output[name=output]")).to_have_text("0,05", timeout=PATIENCE_MS)
    inside.locator("[data-for=x2]").fill("0")
    expect(inside.locator("output[name=output]")).to_have_text("0", timeout=PATIENCE_MS)
    expect(inside.locator("lesson-figure")).to_have_count(1)


def test_on_a_phone_the_plot_stays_in_view_while_its_last_slider_moves(visit):
    page = visit(**PHONE)
    figure = Figure(page, "forward")
    figure.input("c").evaluate("slider => scrollBy(0, slider.getBoundingClientRect().top - 380)")
    plot, slider = figure.plot.bounding_box(), figure.input("c").bounding_box()
    assert 48 <= plot["y"] < plot["y"] + plot["height"] < slider["y"]


def test_each_point_drags_its_own_sliders(visit):
    figure = Figure(visit(GALLERY + "figure-gallery-arrows.html"), "gallery-arrows")
    frame = figure.root.locator(".lesson-frame")
    side = frame.bounding_box()["width"] / 7
    for rank, (x, y) in enumerate([(2, 0), (0, 3)]):
        figure.root.locator(".lesson-grip").nth(rank).drag_to(
            frame, target_position={"x": (x + 0.5) * side, "y": (6.5 - y) * side}
        )
    assert [figure.input(name).input_value() for name in "abcd"] == ["2", "0", "0", "3"]


def test_cells_are_painted_with_a_stroke_or_with_keys_and_kept(visit):
    page = visit(GALLERY + "figure-gallery-cells.html")
    figure = Figure(page, "gallery-cells")
    cells = figure.root.locator(".lesson-cells button")
    cells.nth(3).drag_to(cells.nth(4))
    figure.shows(lit="6")
    cells.first.focus()
    for key in ("ArrowDown", "Space", "ArrowRight", "Enter", "Enter", "Enter"):
        page.keyboard.press(key)
    expect(figure.input("grid")).to_have_value("0111101010")
    expect(cells.nth(6)).to_have_accessible_name(re.compile(r"ligne 2, colonne 2\s: 1"))
    page.reload()
    expect(figure.input("grid")).to_have_value("0111101010")


def test_the_counter_stops_where_the_descent_diverges(visit):
    figure = Figure(visit(LESSON_2 + "figure-fit.html#fit?rate=2&epoch=200"), "fit")
    warning = figure.root.locator(".lesson-note.warning")
    expect(warning).to_contain_text("diverge")
    last_sound = int(re.search(r"\d+", warning.inner_text())[0])
    expect(figure.field("epoch")).to_have_value(str(last_sound + 1))
    expect(warning).to_contain_text("diverge")


def test_what_she_has_unfolded_stays_so(visit):
    figure = Figure(visit(LESSON_1 + "figure-collapse.html"), "collapse")
    figure.root.get_by_text("Voir les matrices", exact=True).click()
    figure.root.get_by_label("1 neurone").check()
    figure.shows(deep=re.compile("0,25"))
    expect(figure.root.locator(".lesson-matrix").first).to_be_visible()


def test_from_the_disk_a_cell_shows_its_output_and_says_why_it_is_fixed(page, site):
    page.goto((site / LESSON_1 / "index.html").as_uri())
    cell = page.locator("lesson-cell").first
    expect(cell.get_by_role("log")).to_contain_text("sortie : -0.15")
    expect(cell.get_by_text("ne peut pas être exécuté")).to_be_visible()


@pytest.mark.parametrize(("path", "key"), [(LESSON_4, "recurrent"), (LESSON_2, "backward")])
def test_nothing_moves_as_a_projected_figure_steps(visit, path, key):
    figure = Figure(visit(path, viewport={"width": 1280, "height": 720}), key)
    figure.button("Plein écran").click()
    figure.page.wait_for_function("document.fullscreenElement")
    figure.page.wait_for_timeout(300)
    box = figure.button("Avancer").bounding_box()
    for step in "1234":
        figure.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(figure.input("step")).to_have_value(step)
        expect(figure.root).not_to_have_attribute("data-stale", "")
        assert figure.button("Avancer").bounding_box() == pytest.approx(box, abs=0.5)
        expect(figure.button("Quitter le plein écran")).to_be_in_viewport(ratio=0.99)


def test_on_a_phone_a_steps_calculation_is_in_view_with_its_button(visit):
    figure = Figure(visit(LESSON_2, **PHONE), "backward")
    figure.root.evaluate("figure => figure.scrollIntoView()")
    for _ in range(5):
        figure.button("Avancer").tap()
        expect(figure.root.locator(".lesson-lines p").first).to_be_in_viewport(ratio=1)


def test_a_fast_stroke_paints_every_cell_and_clearing_can_be_undone(visit):
    page = visit(LESSON_4 + "figure-image.html")
    figure = Figure(page, "image")
    cells = figure.root.locator("[data-paints=image] button")
    cells.first.hover()
    page.mouse.down()
    last = cells.nth(6).bounding_box()
    page.mouse.move(last["x"] + last["width"] / 2, last["y"] + last["height"] / 2, steps=1)
    page.mouse.up()
    expect(figure.input("image")).to_have_value(re.compile("^1{7}0"))
    figure.button("Effacer l’image").click()
    expect(figure.input("image")).to_have_value("0" * 49)
    figure.button("Annuler").click()
    expect(figure.input("image")).to_have_value(re.compile("^1{7}0"))
