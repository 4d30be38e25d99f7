from pathlib import Path

import pypdfium2
import pytest
from playwright.sync_api import expect

from harness.reader import (
    GALLERY,
    LESSON_2,
    LESSONS,
    ON_CELLS,
    ON_EXERCISES,
    WORKSHOP,
    Cell,
    Figure,
    all_live,
    lay_out_all,
)
from site_plugins.toolchain.deno import installed

WITH_FIGURES = [*LESSONS, WORKSHOP, "ecrire-une-lecon/", GALLERY]
AXE = """async (runOnly) => {
  const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
  return violations.flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html.slice(0, 150)}`));
}"""
WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
ABOUT_COLOUR = ["color-contrast", "link-in-text-block"]
SPILLING = "all => all.filter(e => e.getBoundingClientRect().right > 320).map(e => e.textContent)"
CUT_OR_SMALL = """() =>
  [...document.querySelectorAll("lesson-figure form :is(text, p, span, label, td, th, li)")]
  .filter(element => element.textContent.trim() && element.checkVisibility() && !element.closest("pre"))
  .filter(element => {
    const box = element.getBoundingClientRect(), form = element.closest("form").getBoundingClientRect();
    const cut = !element.closest(".lesson-table") && (box.left < form.left || box.right > form.right);
    return cut || parseFloat(getComputedStyle(element).fontSize) < 12;
  }).map(element => element.textContent)"""
BROKEN_WORDS = """() => {
  const broken = [], range = new Range();
  for (const block of document.querySelectorAll("h1, h2, lesson-figure, lesson-question, lesson-cell")) {
    const texts = document.createTreeWalker(block, NodeFilter.SHOW_TEXT);
    for (let text; text = texts.nextNode();) {
      if (text.parentElement.closest("pre, svg, math, .lesson-summary")) continue;
      for (const word of text.data.matchAll(/\\p{L}+/gu)) {
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (new Set([...range.getClientRects()].map(box => box.top)).size > 1) broken.push(word[0]);
      }
    }
  }
  return broken;
}"""


def resize(page, width):
    """Gives the width that the page then takes."""
    page.set_viewport_size({"width": width, "height": 800})
    return page.evaluate("document.documentElement.scrollWidth")


def check_the_handout(page):
    """It is white, and has no half-empty page."""
    sheets = pypdfium2.PdfDocument(page.pdf(format="A4", print_background=True))
    for rank, sheet in enumerate(sheets, start=1):
        grey = sheet.render(scale=0.5, grayscale=True).to_numpy().squeeze()
        assert min(grey[:8].min(), grey[-8:].min(), grey[:, :8].min(), grey[:, -8:].min()) == 255, rank
        assert grey.mean() > 225, rank
        (inked,) = (grey.min(axis=1) < 200).nonzero()
        assert rank == len(sheets) or inked[-1] > 0.6 * len(grey), rank
    text = "".join(sheet.get_textpage().get_text_range() for sheet in sheets)
    assert ("Exercice 1" in text, "Copier le lien" in text) == (True, False)


@pytest.mark.parametrize("path", [*WITH_FIGURES, ON_EXERCISES, ON_CELLS, "", "licences/"])
def test_a_page_is_whole_and_passes_axe_at_each_width_in_each_scheme_and_on_paper(new_page, host, path):
    page = new_page(color_scheme="dark", viewport={"width": 320, "height": 800}, reduced_motion="reduce")
    page.goto(host.url + path)
    lay_out_all(page)
    if path in WITH_FIGURES:
        all_live(page)
        assert page.evaluate(CUT_OR_SMALL) == []
        assert page.locator("mjx-container").evaluate_all(SPILLING) == []
        for width in (1280, 768, 360, 340, 320):
            assert resize(page, width) <= width
            assert page.evaluate(BROKEN_WORDS) == [], width
    if path in LESSONS:
        check_the_handout(page)
    if path == ON_EXERCISES:
        for question in page.locator("lesson-question").all():
            question.locator("input, textarea").first.click()
            page.keyboard.type("9\n")
        page.evaluate("scrollTo(0, 0)")  # At the page's foot, the header covers the menu's first links.
    if path == ON_CELLS:
        Cell(page, 1).run("def carre(x): return 'x' + 1  # Faux")

    page.evaluate("document.querySelectorAll('article details').forEach(details => details.open = true)")
    page.add_style_tag(content="*, ::before, ::after { transition: none !important; }")
    page.add_script_tag(path=installed(Path(__file__).with_name("axe")) / "node_modules/axe-core/axe.min.js")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    for width in (320, 1280):
        assert resize(page, width) <= width
        assert page.evaluate(AXE, WCAG) == [], width
    page.locator("label[title='Passer au thème clair']").click()
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "default")
    assert page.evaluate(AXE, ABOUT_COLOUR) == []
    assert page.errors == []


def test_the_tab_key_reaches_every_control(visit):
    page = visit(LESSON_2)
    page.evaluate("addEventListener('focusin', event => event.target.dataset.reached = '')")
    controls = "article :is(button:enabled, input:not([type=radio]), :checked, textarea, summary):visible"
    for _ in range(page.locator(controls).count() + 90):
        page.keyboard.press("Tab")
    expect(page.locator(controls + ":not([data-reached])")).to_have_count(0)


def test_on_paper_values_replace_controls(visit):
    page = visit(color_scheme="dark")
    figure = Figure(page, "slice")
    figure.type(x1="-5")
    figure.shows(output="0,05")
    page.emulate_media(media="print")
    expect(page.locator("article :is(input, button, textarea):visible")).to_have_count(0)
    expect(figure.root.get_by_text("x1 = −5 ; x2 = 2 ; ReLU : oui")).to_be_visible()
    expect(figure.plot).to_be_visible()
    expect(figure.output("output")).to_have_css("color", "rgb(29, 34, 42)")
