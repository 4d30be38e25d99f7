import re

from playwright.sync_api import expect

from harness.reader import LESSON_1, SLICE_ALONE, Figure


def test_the_lessons_points(visit):
    figure = Figure(visit(SLICE_ALONE), "slice")
    figure.shows(output="−0,15", collapsed="−0,15", gap="0,225")
    figure.type(x1="2", x2="-1,5")
    figure.shows(output="0", collapsed="−0,025")
    expect(figure.plot).to_have_accessible_name(re.compile("x₂ = −1,5.*2.coudes"))
    figure.type(x1="1.5", x2="−0,5")
    expect(figure.output("z1").locator("..")).to_contain_text("0 (éteint)")
    expect(figure.input("x2")).to_have_attribute("aria-valuetext", "−0,5")


def test_without_relu_the_slice_is_a_straight_line(visit):
    page = visit(SLICE_ALONE)
    figure, line = Figure(page, "slice"), page.locator("[name=slice] .lesson-frame path.blue")
    assert line.get_attribute("d").count("L") == 3
    figure.input("relu").uncheck()
    figure.shows(gap=re.compile("^0$|10⁻¹[³-⁹]"))
    assert line.get_attribute("d").count("L") == 1


def test_by_keyboard(visit):
    page = visit(SLICE_ALONE)
    figure = Figure(page, "slice")
    figure.input("x1").focus()
    for key in ["ArrowRight"] * 10 + ["Tab", "Tab", "Home", "Tab"] + ["ArrowUp"] * 15:
        page.keyboard.press(key)
    figure.shows(output="0", collapsed="−0,025")
    page.keyboard.press("Tab")
    page.keyboard.press("Space")
    figure.shows(output="−0,025")
    expect(figure.root.locator(".lesson-summary")).to_contain_text("sans ReLU, la coupe est une droite")


def test_by_mouse(visit):
    page = visit(SLICE_ALONE)
    figure = Figure(page, "slice")
    figure.input("x1").hover()
    page.mouse.down()
    page.mouse.move(0, figure.input("x1").bounding_box()["y"], steps=8)
    page.mouse.up()
    figure.shows(output="0", collapsed="0,3")
    expect(figure.field("x1")).to_have_value("−8")


def test_links_in_the_prose_set_the_figure(visit):
    page = visit()
    page.get_by_role("link", name=re.compile("au point .−5")).click()
    Figure(page, "slice").shows(output="0,05", collapsed="0,15")
    expect(Figure(page, "slice").plot).to_be_in_viewport(ratio=0.99)


def test_a_wrong_entry_is_explained_and_changes_nothing(visit):
    figure = Figure(visit(SLICE_ALONE), "slice")
    for text in ("9", "0,25", "abc"):
        figure.button("Réinitialiser").click()
        expect(figure.alert).to_be_empty()
        figure.type(x1=text)
        figure.field("x1").press("Enter")
        expect(figure.alert).to_contain_text("entre −8 et 8, par pas de 0,1. La figure garde la valeur 1.")
        figure.shows(output="−0,15")


def test_without_javascript(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.url + LESSON_1)
    figure = Figure(page, "slice")
    figure.shows(output="−0,15")
    expect(figure.plot).to_be_visible()
    expect(figure.input("x1")).to_be_hidden()
    assert page.locator("mjx-container mjx-math").first.bounding_box()["width"] > 5
    assert page.locator("mjx-container math").count() == page.locator("mjx-container").count() > 50
    page.get_by_text("Solution").first.click()
    expect(page.get_by_text("La première couche en a 15")).to_be_visible()


def test_a_page_without_figure_loads_no_runtime_and_no_page_loads_mathjax(page, host, site):
    page.goto(host.url + "licences/", wait_until="networkidle")
    assert [
        path for path, _ in host.served if "/lesson/" in path and not path.endswith((".css", ".woff2"))
    ] == []
    assert not [path for path in site.rglob("*.js") if b"MathJax" in path.read_bytes()]
