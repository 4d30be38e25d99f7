"""A sheet of exercises in the browser, on paper and as slides."""

import re

import pypdfium2
import pytest
from playwright.sync_api import expect

from harness.courses import config
from harness.reader import LESSON_1, LESSON_3, LESSONS, Figure
from harness.server import Host
from harness.sites import build, write_files

WIDE = " + ".join(rf"0{{,}}538 \times x_{{{rank}}}" for rank in range(14))
SHEET = rf"""# Feuille

Prose d’ouverture.

<!-- slide: show -->
Phrase montrée.

$$y = {WIDE} + 777 \label{{large}}$$

<!-- slide -->
$$z = {WIDE} + 888$$

<!-- slide: skip -->
- Liste sautée.

/// question | 10 * m
    draw: m in (1, 2, 3)

Dix fois <!--=> m --> ?
//// solution
Secret <!--=> 10 * m -->.
////
///

/// exercise | Carrés
    draw: n in (4, 5, 6)

Le côté vaut <!--=> n -->.

//// question | n * n
Aire ?
///// hint
Premier indice.
/////
///// hint
Second indice.
/////
///// solution
Secret <!--=> n * n -->.
/////
////

//// choice
Forme ?
///// wrong | Ronde
/////
///// right | Carrée
Quatre côtés.
/////
////

//// question
Montrer que.
///// solution
Secret démontré.
/////
////
///

/// python
```python
print("original")
```
///
"""
BAD_SLIDES = """() => Reveal.getSlides().flatMap((slide, rank) => {
  Reveal.slide(rank);
  const room = slide.querySelector(".lesson-room") ?? slide;
  const { top, bottom, left, right } = slide.getBoundingClientRect();
  const isOut = top < -1 || left < -1 || bottom > innerHeight + 1 || right > innerWidth + 1;
  const boxes = [room, ...room.querySelectorAll("mjx-container[display]")];
  const isCut = boxes.some((box) => box.scrollWidth > box.clientWidth + 1);
  const zoom = Number(slide.querySelector(".lesson-room > div")?.style.zoom ?? 2);
  return isOut || isCut || room.scrollHeight > room.clientHeight || zoom < 1.2 ? [{ rank, zoom }] : [];
})"""


def sheet_site(folder, *settings):
    return build(
        write_files(folder, {"mkdocs.yml": config("slides: true", *settings), "docs/index.md": SHEET})
    )


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return sheet_site(tmp_path_factory.mktemp("sheet"))


@pytest.fixture
def url(built):
    with Host(built) as server:
        yield server.url


def answer(page, anchor, text):
    question = page.locator(f"#lesson-exercise-{anchor}")
    question.get_by_role("textbox").fill(text)
    question.get_by_role("textbox").press("Enter")
    return question


def side(page):
    return page.locator("lesson-drawn > span").first


def pages_of(page, **choices):
    """The text of each page that is printed, with these choices made under « Imprimer »."""
    if choices:
        page.locator(".lesson-print").evaluate("menu => menu.open = true")
    for name, value in choices.items():
        control = page.locator(f'.lesson-print [name="{name}"]')
        if name == "versions":
            control.fill(value)
        else:
            (control.and_(page.locator(f'[value="{value}"]')) if name == "sheets" else control).check()
    pdf = pypdfium2.PdfDocument(page.pdf(format="A4", prefer_css_page_size=True))
    return [" ".join(sheet.get_textpage().get_text_bounded().split()) for sheet in pdf]


def test_one_draw_serves_every_step_and_can_be_undone(page, url):
    page.goto(url)
    expect(answer(page, "2-a", "16")).to_have_attribute("data-verdict", "right")
    page.locator("lesson-exercise").get_by_role("button", name="Autres valeurs").click()
    field = page.locator("#lesson-exercise-2-a").get_by_role("textbox")
    expect(field).to_have_value("")
    page.get_by_role("button", name="Annuler").click()
    expect(field).to_have_value("16")
    expect(side(page)).to_have_text("4")
    page.locator("lesson-exercise").get_by_role("button", name="Autres valeurs").click()
    drawn = int(side(page).inner_text())
    answer(page, "2-a", str(drawn * drawn))
    page.reload()
    expect(side(page)).to_have_text(str(drawn))
    expect(page.locator("#lesson-exercise-2-a")).to_have_attribute("data-verdict", "right")
    assert drawn != 4


def test_hints_open_one_at_a_time_by_keyboard(page, url):
    page.goto(url)
    expect(page.get_by_text("Indice 2")).to_be_hidden()
    page.get_by_text("Indice 1").press("Enter")
    expect(page.get_by_text("Second indice")).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Second indice")).to_be_visible()


def test_she_marks_an_open_question_herself(page, url):
    page.goto(url)
    question, row = page.locator("#lesson-exercise-2-c"), page.locator("lesson-progress tr", has_text="c)")
    question.get_by_role("textbox").fill("Ma\npreuve")
    expect(row).to_have_attribute("data-status", "written")
    question.get_by_text("Comparer avec la solution").click()
    question.get_by_role("button", name="Oui").click()
    page.reload()
    expect(question.get_by_role("textbox")).to_have_value("Ma\npreuve")
    expect(question).to_have_attribute("data-verdict", "right")
    expect(row).to_have_attribute("data-status", "right")


def test_a_link_sets_everyones_values_and_replaces_none_of_her_work(page, url):
    page.goto(url)
    answer(page, "1", "11")
    page.goto(url + "?variant=5")
    expect(side(page)).to_have_text("5")
    expect(page.get_by_role("button", name="Autres valeurs")).to_have_count(0)
    expect(page.locator("#lesson-exercise-1").get_by_role("textbox")).to_have_value("")
    for anchor, text in (("1", "20"), ("2-a", "25")):
        answer(page, anchor, text)
        page.reload()
        expect(page.locator(f"#lesson-exercise-{anchor}")).to_have_attribute("data-verdict", "right")
    page.goto(url + "?variant=deux")
    expect(page.get_by_text("ne désigne aucune version")).to_be_visible()
    expect(page.locator("#lesson-exercise-1").get_by_role("textbox")).to_have_value("11")
    expect(page.locator("lesson-progress [data-status=right]")).to_have_count(2)


def test_paper_is_blank_or_the_key_or_her_work_and_her_page_stays_as_it_was(page, url):
    page.goto(url)
    answer(page, "1", "4321")
    page.get_by_label("Ronde").check()
    page.locator("lesson-cell textarea").fill("le_mien = 1")
    kept = page.evaluate("JSON.stringify(localStorage)")
    blank, key, work = (" ".join(pages_of(page, sheets=kind)) for kind in ("blank", "key", "work"))
    assert not re.search("4321|le_mien|Secret|× Ronde|× Carrée|Quatre|indice", blank)
    assert all(text in blank for text in ('print("original")', "777", "888", "Montrer que"))
    assert re.search("Corrigé.*Secret 10.*Secret 16.*× Carrée Quatre côtés.*Secret démontré", key)
    assert not re.search("4321|le_mien|× Ronde", key)
    assert re.search("4321.*× Ronde.*le_mien", work)
    assert "Secret" not in work
    assert page.evaluate("JSON.stringify(localStorage)") == kept
    expect(page.locator("lesson-question")).to_have_count(4)


def test_each_version_is_named_and_starts_a_page_and_the_keys_follow(page, url):
    page.goto(url + "?variant=2")
    sheets = pages_of(page, sheets="blank key", exercises=True, versions="2")
    patterns = [
        "Version 2 Nom.*Dix fois 2.*vaut 5",
        "Version 3 Nom.*Dix fois 3.*vaut 6",
        "Version 2 · Corrigé.*Secret 20.*Secret 25",
        "Version 3 · Corrigé.*Secret 30.*Secret 36",
    ]
    assert [bool(re.match(pattern, text)) for pattern, text in zip(patterns, sheets, strict=True)] == [
        True
    ] * 4
    assert "Prose" not in "".join(sheets)


def test_a_wide_formula_shrinks_and_the_rest_of_the_page_does_not(page, url):
    def on_paper():
        text = pypdfium2.PdfDocument(page.pdf(format="A4"))[0].get_textpage()
        boxes = [text.get_charbox(text.search(word).get_next()[0]) for word in ("Prose", "777", "888")]
        return round(boxes[0][3] - boxes[0][1], 1), max(box[2] for box in boxes)

    page.goto(url)
    height, right = on_paper()
    page.evaluate("document.querySelectorAll('mjx-container').forEach((f) => f.replaceWith('777 888'))")
    assert (height, right < 595) == (on_paper()[0], True)


def test_a_run_that_has_not_started_prints_its_end(page, without_python):
    page.goto(without_python.url + LESSON_3)
    assert "Époque = 200" in " ".join(pages_of(page))
    expect(Figure(page, "overfitting").input("epoch")).to_have_value("0")


def test_a_deck_shows_all_but_the_prose_which_is_in_its_notes(page, url):
    page.goto(url)
    page.goto(page.locator('link[rel=alternate][data-format="slides"]').evaluate("link => link.href"))
    page.wait_for_function("Reveal.isReady()")
    assert "Prose d’ouverture" in page.evaluate("Reveal.getSlideNotes()")
    slides = pages_of(page)
    patterns = [
        "Feuille A$",
        "Phrase montrée.*777",
        "888",
        "Dix fois",
        "vaut 4.*Aire",
        "vaut 4.*Forme",
        "Montrer",
        "original",
    ]
    assert [bool(re.search(pattern, text)) for pattern, text in zip(patterns, slides, strict=True)] == [
        True
    ] * 8
    assert not re.search("Prose|sautée|Secret", " ".join(slides))
    page.evaluate("Reveal.slide(4)")
    page.locator("section.present").get_by_role("button", name="Autres valeurs").click()
    assert len({*page.locator("lesson-drawn > span").all_text_contents()} - {"4"}) == 1
    assert page.errors == []


def test_withheld_solutions_are_in_neither_the_deck_nor_the_menu_and_her_text_is_kept(page, tmp_path):
    site = sheet_site(tmp_path, "solutions: false")
    assert "Secret" not in (site / "slides.html").read_text(encoding="utf-8")
    with Host(site) as server:
        page.goto(server.url)
        question = page.locator("#lesson-exercise-2-c")
        question.get_by_role("textbox").fill("Ma preuve")
        page.reload()
        expect(question.get_by_role("textbox")).to_have_value("Ma preuve")
        expect(question.locator("button, summary")).to_have_count(0)
        expect(page.locator(".lesson-print [value*=key]")).to_have_count(0)


def test_material_asks_for_no_sitemap_beside_a_deck(page, instant_host):
    page.goto(instant_host.url + LESSON_1)
    page.locator(".md-footer__link--next").click()
    expect(page.locator("h1")).to_contain_text("Rétropropagation")
    expect(page.locator("head [rel=alternate][data-format=slides]")).to_have_count(1)
    page.get_by_role("link", name="Diapositives").click()
    expect(page).to_have_url(re.compile("retropropagation/slides.html"))
    assert page.errors == []


def test_a_clicker_turns_the_slides_unless_a_control_has_the_keys(page, host):
    page.goto(host.url + LESSON_1 + "slides.html")
    page.wait_for_function("Reveal.isReady()")
    for key in ("PageDown", "ArrowRight", "PageDown", "PageUp"):
        page.keyboard.press(key)
    assert page.evaluate("Reveal.getIndices().h") == 2
    page.locator("section", has_text="Calculez-la").first.evaluate(
        "s => Reveal.slide(Reveal.getIndices(s).h)"
    )
    page.get_by_role("link", name="vérifiez").click()
    figure = Figure(page, "forward").becomes("live")
    figure.shows(output="−0,5")
    here = page.evaluate("Reveal.getIndices().h")
    figure.input("b1").press("ArrowRight")
    expect(figure.input("b1")).not_to_have_value("-1")
    page.keyboard.press("Escape")
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == here + 1
    expect(page).to_have_url(re.compile(f"#/{here + 1}$"))
    page.reload()
    page.wait_for_function(f"Reveal.isReady() && Reveal.getIndices().h === {here + 1}")


@pytest.mark.parametrize("lesson", LESSONS)
def test_no_slide_overflows_or_is_in_small_type(page, without_python, lesson):
    page.goto(without_python.url + lesson + "slides.html")
    page.wait_for_function("Reveal.isReady()")
    page.evaluate("document.fonts.ready")
    for width, height in ((1280, 720), (1024, 768)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_function(f"Math.abs(Reveal.getScale() - {width / 1280}) < 0.01")
        assert page.evaluate(BAD_SLIDES) == [], width
    assert len(pages_of(page)) == page.evaluate("Reveal.getTotalSlides()")
