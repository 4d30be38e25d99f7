"""Dragging, and what teachers use: reset, links, downloads, the code."""

from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from harness.reader import LESSON_1, PHONE, REGIONS_ALONE, SLICE_ALONE, Figure, swipe
from harness.sites import ROOT


def plane(figure):
    """From the plane's coordinates to the screen's."""
    frame = figure.root.locator(".lesson-frame").first
    frame.evaluate("element => element.scrollIntoView({ block: 'center' })")
    box = frame.bounding_box()
    return lambda x1, x2: (box["x"] + box["width"] * (x1 + 8) / 16, box["y"] + box["height"] * (3 - x2) / 6)


def test_dragging_the_point_moves_the_slice_and_each_kink_stays_under_its_boundary(visit):
    page = visit(REGIONS_ALONE)
    figure = Figure(page, "regions")
    at = plane(figure)
    page.mouse.move(*at(1, 2))
    page.mouse.down()
    page.mouse.move(*at(4, -1.5), steps=12)
    figure.shows(output="−0,1", pattern1="éteint, actif")
    for frame in figure.root.locator(".lesson-frame").all():
        boxes = [kink.bounding_box() for kink in frame.locator(".diamond path").all()]
        centres = [box["x"] + box["width"] / 2 for box in boxes]
        assert centres == pytest.approx([at(3, 0)[0], at(4.5, 0)[0]], abs=1)


def test_a_finger_drags_the_point_and_scrolls_anywhere_else(visit):
    page = visit(**PHONE)
    figure = Figure(page, "regions")
    at, top = plane(figure), page.evaluate("scrollY")
    swipe(page, at(1, 2), at(4, -1.5))
    figure.shows(output="−0,1")
    assert page.evaluate("scrollY") == top
    swipe(page, at(-5, -2), at(-5, 2))
    page.wait_for_function(f"scrollY > {top + 50}")
    figure.shows(output="−0,1")


def test_a_link_restores_the_state_and_reset_undoes_it(visit, host):
    figure = Figure(visit(), "slice")
    figure.type(x1="2", x2="-1,5")
    figure.input("relu").uncheck()
    figure.button("Copier le lien").click()
    link = figure.root.get_by_label("Lien vers ces réglages").input_value()
    assert link == host.url + LESSON_1 + "#slice?x1=2&x2=-1.5&relu=0"
    figure = Figure(visit(link.removeprefix(host.url)), "slice")
    figure.shows(output="−0,025")
    expect(figure.root.locator(".lesson-title")).to_be_in_viewport()
    figure.button("Réinitialiser").click()
    figure.shows(output="−0,15", gap="0,225")


def test_a_bad_link_falls_back_and_says_so(visit):
    page = visit(SLICE_ALONE + "#slice?x1=2&x2=99")
    figure = Figure(page, "slice")
    for query in ("x2=0.25", "x1=%", "x1=1&x1=2", "__proto__=1", "relu=<img src=x>", "x1=__import__('os')"):
        expect(figure.alert).to_contain_text("garde ses valeurs")
        figure.shows(output="−0,15")
        figure.button("Réinitialiser").click()
        expect(figure.alert).to_be_empty()
        page.evaluate("query => location.hash = 'slice?' + query", query)
    assert page.locator("img").count() == 0


def test_the_saved_svg_stands_alone_and_the_code_shown_is_the_code_run(visit):
    page = visit(SLICE_ALONE)
    figure = Figure(page, "slice")
    figure.type(x1="-5")
    with page.expect_download() as download:
        figure.button("Télécharger en SVG").click()
    svg = download.value.path().read_text(encoding="utf-8")
    assert "Sortie du réseau\u00a0: 0,05" in "".join(ElementTree.fromstring(svg).itertext())
    assert "var(" not in svg
    figure.root.get_by_text("Voir le code").click()
    source = (ROOT / "lesson_core/figures/slice.py").read_text(encoding="utf-8")
    assert figure.root.locator("pre").inner_text().strip() == source.strip()
